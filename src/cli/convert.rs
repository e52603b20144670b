//! `ninefold convert`

use std::process::ExitCode;

use anyhow::Result;

use super::flags::EngineFlags;
use super::pipeline::{self, Errors};
use super::source::Positions;
use crate::game::Position;
use crate::notation::{Entry, MoveFormat, ParseError, link, one_line, ultimattt, utttai};

/// Prints each position or game in another notation
#[derive(clap::Args)]
pub(super) struct Convert {
    #[command(flatten)]
    positions: Positions,
    /// The notation to print
    #[arg(long, value_name = "NOTATION", ignore_case = true, default_value = "fen")]
    to: Notation,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
#[value(rename_all = "lower")]
enum Notation {
    /// The last position, as a FEN
    Fen,
    /// The last position, as an ultimattt string
    Ultimattt,
    /// The last position, as uttt.ai's 93 digits
    Utttai,
    /// The moves as squares: e5 d6 b8
    Moves,
    /// The moves as [40, 36, 4]
    Index,
    /// The moves as 4 4 3 3 1 1
    RowCol,
    /// The moves as 4, 4, 0, 4
    OpenSpiel,
    /// The moves as ee ea ae
    Letters,
    /// The moves as 1. 5-5 5-1 2. 1-5
    BoardCell,
    /// A link that opens the game on uttt.ai
    Link,
    /// The whole game, with its tags and comments
    Pgn,
    /// The whole game, with the input's other columns or fields
    Json,
}

impl Convert {
    pub fn run(self, flags: &EngineFlags) -> Result<ExitCode> {
        let errors =
            if self.to == Notation::Json { Errors::AlsoAsJson } else { Errors::OnlyStderr };
        pipeline::run(self.positions.read(flags)?, errors, |entry| self.to.write(entry))
    }
}

impl Notation {
    fn write(self, mut entry: Entry) -> Result<String, ParseError> {
        let record = &entry.record;
        let moves_in = |format: MoveFormat| {
            if record.start == Position::start() {
                Ok(format.write(record.squares()))
            } else {
                Err(ParseError::new(format!(
                    "{format} only has moves from the empty board, and these are not known; try --to moves"
                )))
            }
        };
        Ok(match self {
            Notation::Fen => record.end().to_string(),
            Notation::Ultimattt => ultimattt::write(&record.end()),
            Notation::Utttai => utttai::write(&record.end()),
            Notation::Moves => one_line::write(record),
            Notation::Index => moves_in(MoveFormat::Index)?,
            Notation::RowCol => moves_in(MoveFormat::RowCol)?,
            Notation::OpenSpiel => moves_in(MoveFormat::OpenSpiel)?,
            Notation::Letters => moves_in(MoveFormat::Letters)?,
            Notation::BoardCell => moves_in(MoveFormat::BoardCell)?,
            Notation::Link => link::write(record),
            Notation::Pgn => {
                entry.record.result = record.outcome()?;
                entry.record.to_string().trim_end().to_owned() + "\n"
            }
            Notation::Json => entry.to_json(),
        })
    }
}

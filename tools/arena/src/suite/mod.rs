//! `suite`: how often an engine finds a best move in solved positions.

mod make;
mod problem;
mod result;

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use ninefold::unstable::MoveFormat;
use ninefold::{Position, Square};
use ninefold_shared::{CommandLine, Progress, print};

pub use self::make::MakeSuite;
use self::problem::Problem;
use self::result::SuiteResult;
use crate::engines::{Entrant, EntrantFlags, Seat};
use crate::game::{Game, Stop};
use crate::{pool, signals};

/// Gives an engine solved positions, and counts how often it finds a best move.
#[derive(clap::Args)]
pub struct Suite {
    /// The engine's command line, in quotes
    command: CommandLine,
    /// Positions with their answers: EPD or a table with `bm` or `am`, or the JSON lines of
    /// `ninefold solve --all-moves` [default: 300 built-in ones]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// How the moves that lead to the file's positions are written [default: as squares]
    #[arg(long, value_name = "NOTATION", ignore_case = true, requires = "file")]
    from: Option<MoveFormat>,
    /// How many positions to give out at once
    #[arg(long, short = 'j', value_name = "N", default_value = "1")]
    concurrency: NonZeroU16,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    entrants: EntrantFlags,
}

/// The engine's move, or what it did instead.
type Reply = Result<Square, String>;

impl Suite {
    pub fn run(self) -> Result<()> {
        let entrant = self.entrants.entrants(std::slice::from_ref(&self.command))?.remove(0);
        let (rules, problems) = match &self.file {
            Some(path) => problem::read_file(path, self.from, self.entrants.rules, entrant.rules)?,
            None => (entrant.rules, problem::built_in(entrant.rules)?),
        };
        let entrant = Entrant { rules, ..entrant };
        if let Some(problem) = problems.iter().find(|it| it.record.start() != Position::start()) {
            ensure!(
                entrant.dialect.takes_positions(),
                "{} cannot be given line {}: a CodinGame bot needs a list of moves, not a position",
                entrant.name,
                problem.line
            );
        }

        let progress = Progress::new("positions", 0, problems.len() as u64);
        let (queue, replies) = (Mutex::new(problems.iter()), Mutex::new(Vec::new()));
        let step = |seat: &mut Seat| {
            let Some(problem) = queue.lock().expect("no worker panics").next() else {
                return Ok(false);
            };
            let reply = pose(seat, problem)?;
            replies.lock().expect("no worker panics").push((problem, reply));
            progress.advance(1, String::new());
            Ok(true)
        };
        let conclude = |replies: &Vec<(&Problem, Reply)>| {
            progress.clear();
            let result = SuiteResult::new(&entrant, replies);
            if self.json { print(serde_json::to_string(&result)?) } else { print(result) }
        };
        let seat = || Seat::new(entrant.clone());
        signals::on_interrupt(&replies, conclude, || pool::repeat(self.concurrency, seat, step))?;
        conclude(&replies.lock().expect("no worker panics"))
    }
}

/// Each problem is a new game. The outer error means that the engine cannot be tested at all.
fn pose(seat: &mut Seat, problem: &Problem) -> Result<Reply> {
    let side = problem.record.end().side_to_move();
    seat.begin_game(side)?;
    let mut game = Game::new(problem.record.start(), [&seat.entrant; 2], problem.line as u64);
    let mut seats = [None, None];
    seats[side.index()] = Some(&mut *seat);
    let stop = match game.open(seats, &problem.record).and_then(|()| game.take_turn(seat)) {
        Ok(square) => return Ok(Ok(square)),
        Err(stop) => stop,
    };
    signals::halt_if_interrupted();
    Ok(Err(match stop {
        Stop::Fault(fault) if !seat.entrant.has_started() => bail!(seat.no_start(side, &fault)),
        Stop::Fault(fault) => format!("{fault}{}", seat.post_mortem(&fault)),
        Stop::IllegalMove(what) => what,
        Stop::LeftBook | Stop::Proven(_) => bail!(
            "{} ignores the list of legal moves, so it cannot be led to a position",
            seat.entrant.name
        ),
    }))
}

//! `game`: one game, reported as psyleague expects.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::Result;
use ninefold::Player;
use ninefold_shared::{CommandLine, note, print};
use serde_json::{Value, json};

use crate::engines::{EntrantFlags, NoStart, Seat};
use crate::game::Referee;
use crate::openings::{BuiltIn, OpeningFlags};
use crate::records::{Journal, Played, tags};

/// Plays one game from a random opening, and prints the JSON that psyleague expects.
#[derive(clap::Args)]
pub struct OneGame {
    /// The command of the engine that plays X
    #[arg(value_name = "COMMAND")]
    x: CommandLine,
    /// The command of the engine that plays O
    #[arg(value_name = "COMMAND")]
    o: CommandLine,
    /// Adds the game to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    referee: Referee,
    #[command(flatten)]
    openings: OpeningFlags,
    #[command(flatten)]
    entrants: EntrantFlags,
}

impl OneGame {
    pub fn run(mut self) -> Result<()> {
        let entrants = self.entrants.entrants(&[self.x, self.o])?;
        let seed = *self.openings.seed.get_or_insert_with(|| RandomState::new().hash_one(()));
        let opening = self.openings.load(&entrants, BuiltIn::Balanced)?.pop().unwrap_or_default();
        let open = |path: PathBuf| Journal::open(&path, &self.referee.event, |_| Ok(()));
        let mut journal = self.pgn.map(open).transpose()?;
        let mut seats = [0, 1].map(|index| Seat::new(entrants[index].clone()));
        let record = match self.referee.play(seats.each_mut(), &opening, seed) {
            Ok(record) => record,
            Err(error) => return report_no_start(error.downcast()?, &mut seats),
        };
        if let Some(journal) = &mut journal {
            journal.append(&record)?;
        }
        record.tag(tags::REASON).inspect(|reason| note(reason));
        let played = Played::read(&record)?;
        let lost = played.half_points.map(|half_points| half_points == 0);
        let data = [0, 1].map(|side| match entrants[side].dialect.has_handshake() {
            true => json!({}),
            false => json!({ "late_moves": played.late_moves[side] }),
        });
        report(lost, lost.map(|lost| lost && played.forfeit.is_some()), record.moves().len(), data)
    }
}

/// psyleague shuts down if we fail, so an engine that does not start is an error in the result.
/// It loses only to one that does start.
fn report_no_start(first: NoStart, seats: &mut [Seat; 2]) -> Result<()> {
    note(&first);
    let second = Referee::check_start(&mut seats[(!first.side).index()]).err();
    let both_failed = second.is_some();
    if let Some(error) = second {
        note(error.downcast::<NoStart>()?);
    }
    let errors = Player::BOTH.map(|side| side == first.side || both_failed);
    report(errors.map(|failed| failed && !both_failed), errors, 0, [json!({}), json!({})])
}

fn report(lost: [bool; 2], errors: [bool; 2], plies: usize, data: [Value; 2]) -> Result<()> {
    print(json!({
        "ranks": lost.map(u8::from),
        "errors": errors.map(u8::from),
        "test_data": { "plies": plies },
        "player_data": data,
    }))
}

//! Deciding what a game's end means, and writing it down.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use ninefold::{Outcome, Player, Position, Record};
use ninefold_shared::{Fault, note};

use super::adjudicator::Adjudicator;
use super::play::{Game, Stop};
use crate::engines::{Entrant, Seat};
use crate::records::tags;
use crate::signals::{self, Suspension};

#[derive(clap::Args)]
pub struct Referee {
    /// The Event tag of the games
    #[arg(long, value_name = "NAME", default_value = tags::DEFAULT_EVENT)]
    pub event: String,
    /// Ends a game as soon as the solver proves its result
    #[arg(long)]
    pub adjudicate: bool,
}

impl Referee {
    /// Plays a game from `opening`. The seats are X's and O's, and `seed` shuffles move lists.
    ///
    /// If Ctrl-Z may have cost a player time, the game is played again.
    pub fn play(&self, mut seats: [&mut Seat; 2], opening: &Record, seed: u64) -> Result<Record> {
        let is_timed = seats.iter().any(|seat| seat.entrant.limits.is_timed());
        loop {
            let suspension = Suspension::watch()?;
            let game = self.play_once(&mut seats, opening, seed);
            // They are never told that a game is over, and some spin while they wait.
            for seat in seats.iter_mut().filter(|seat| !seat.entrant.dialect.has_handshake()) {
                seat.dismiss();
            }
            let is_spoilt = match game.as_ref().map(|record| record.tag(tags::TERMINATION)) {
                Err(_) | Ok(Some(tags::STALL | tags::TIME_FORFEIT)) => {
                    suspension.has_just_happened()
                }
                Ok(_) => is_timed && suspension.happened(),
            };
            if !is_spoilt {
                return game;
            }
        }
    }

    /// Fails if the engine cannot begin a game.
    pub fn check_start(seat: &mut Seat) -> Result<()> {
        if !seat.entrant.has_started() {
            seat.begin_game(Player::X)?;
        }
        // With no handshake, only a move shows that it runs.
        if !seat.entrant.has_started() {
            let start = Position::start();
            let mut game = Game::new(start, [&seat.entrant; 2], 0);
            if let Err(fault) = game.ask(seat, start.legal_moves().collect()) {
                return Err(seat.no_start(Player::X, &fault).into());
            }
        }
        Ok(())
    }

    fn play_once(&self, seats: &mut [&mut Seat; 2], opening: &Record, seed: u64) -> Result<Record> {
        let no_opening = Record::default();
        let takes_opening = seats.iter().all(|seat| seat.entrant.takes_openings());
        let opening = if takes_opening { opening } else { &no_opening };
        for side in Player::BOTH {
            seats[side.index()].begin_game(side)?;
        }
        let rules = seats[0].entrant.rules;
        let adjudicator = self.adjudicate.then(|| Adjudicator::new(rules)).transpose()?;
        let mut game = Game::new(opening.start(), entrants(seats), seed);
        let stop = game.play(seats, opening, adjudicator).err();

        if let Some(Stop::Fault(_)) = stop {
            signals::halt_if_interrupted();
        }
        let side = game.side_to_move();
        let (seat, loss) = (&mut *seats[side.index()], Some(Outcome::Win(!side)));
        let (result, termination, reason) = match stop {
            None => (game.position.outcome(rules), tags::NORMAL, None),
            Some(Stop::Proven(outcome)) => (Some(outcome), tags::ADJUDICATION, None),
            Some(Stop::LeftBook) => {
                give_up_openings(&seat.entrant);
                return self.play_once(seats, opening, seed);
            }
            Some(Stop::Fault(fault)) if !seat.entrant.has_started() => {
                return Err(seat.no_start(side, &fault).into());
            }
            Some(Stop::Fault(fault)) => {
                let (termination, what) = forfeit(&fault, &seat.entrant);
                (loss, termination, Some(what + &seat.post_mortem(&fault)))
            }
            Some(Stop::IllegalMove(what)) => {
                seat.dismiss();
                (loss, tags::ILLEGAL_MOVE, Some(what))
            }
        };
        let reason = reason.map(|what| format!("{} {what}", seat.entrant.name));

        let mut record = game.record;
        record.result = result;
        self.describe_players(&mut record, entrants(seats));
        record.set_tag("PlyCount", record.moves().len().to_string());
        record.set_tag(tags::TERMINATION, termination.to_owned());
        record.tags.extend(reason.map(|reason| (tags::REASON.to_owned(), reason)));
        for (tag, count) in tags::LATE_MOVES.into_iter().zip(game.late_moves) {
            record.tags.extend((count > 0).then(|| (tag.to_owned(), count.to_string())));
        }
        Ok(record)
    }

    fn describe_players(&self, record: &mut Record, [x, o]: [&Entrant; 2]) {
        record.set_tag("Event", self.event.clone());
        record.set_tag("Date", jiff::Timestamp::now().strftime("%Y.%m.%d").to_string());
        record.set_tag("Variant", "Ultimate Tic-Tac-Toe".to_owned());
        record.set_tag("Rules", x.rules.to_string());
        record.set_tag(tags::FORMAT, tags::FORMAT_VERSION.to_owned());
        for (side, entrant) in [x, o].into_iter().enumerate() {
            record.set_tag(tags::NAMES[side], entrant.name.clone());
            record.set_tag(tags::COMMANDS[side], entrant.command.to_string());
            record.set_tag(tags::IDS[side], entrant.fingerprint.to_string());
            let colour = if x.limits == o.limits { "" } else { tags::NAMES[side] };
            record.set_tag(&format!("{colour}TimeControl"), entrant.limits.to_string());
        }
    }
}

fn entrants<'a>(seats: &'a [&mut Seat; 2]) -> [&'a Entrant; 2] {
    seats.each_ref().map(|seat| &seat.entrant)
}

/// The termination for a fault, and what the engine did.
fn forfeit(fault: &Fault, entrant: &Entrant) -> (&'static str, String) {
    match fault {
        Fault::Stall if entrant.limits.is_timed() => {
            (tags::TIME_FORFEIT, "ran out of time".to_owned())
        }
        Fault::Stall => (tags::STALL, fault.to_string()),
        Fault::Crash => (tags::CRASH, fault.to_string()),
        Fault::Flood => (tags::FLOOD, fault.to_string()),
    }
}

fn give_up_openings(entrant: &Entrant) {
    if !entrant.conduct.ignores_list.swap(true, Relaxed) {
        note(format_args!(
            "{} ignores the list of legal moves, so it cannot be given an opening; its games start from the empty board",
            entrant.name
        ));
    }
}

//! `match`: a match, a round robin or a gauntlet.

mod config;
mod ledger;
mod resume;
mod schedule;

use std::env;
use std::ffi::OsString;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{CommandFactory, Parser};
use ninefold::{Record, Rules};
use ninefold_shared::{CommandLine, Progress, Shard, note};

use self::ledger::Ledger;
use self::resume::Field;
use self::schedule::{Schedule, Slot};
use crate::engines::{Entrant, EntrantFlags, Seat};
use crate::game::Referee;
use crate::openings::{BuiltIn, OpeningFlags};
use crate::records::{Journal, tags};
use crate::stats::{Sprt, Summary};
use crate::{pool, signals};

/// Plays a match, or a round robin among more than two. Run it again to go on after a kill.
#[derive(Parser)]
#[command(args_override_self = true)]
pub struct Tournament {
    /// Each engine's command line, in quotes
    #[arg(required_unless_present = "config", value_name = "COMMAND")]
    commands: Vec<CommandLine>,
    /// Reads engines and flags from this TOML file. Those given here come after its own
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// How many games to play in all [default: 100, or until the SPRT ends]
    #[arg(long, value_name = "N", overrides_with = "rounds")]
    games: Option<NonZeroU32>,
    /// How many pairs of games each pairing plays, in place of --games
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroU32>,
    /// Records the games here, and resumes from the ones that it holds
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// How many games to play at once
    #[arg(long, short = 'j', value_name = "N", default_value = "1")]
    concurrency: NonZeroU16,
    /// Has the first engine meet each other one, and the others not meet
    #[arg(long)]
    gauntlet: bool,
    /// Stops once the first engine is shown to lead by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Plays only part I of N, for one of N machines
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    referee: Referee,
    #[command(flatten)]
    openings: OpeningFlags,
    #[command(flatten)]
    entrants: EntrantFlags,
}

/// What the workers share.
struct MatchState<Games> {
    games: Games,
    ledger: Ledger,
    journal: Option<Journal>,
}

impl Tournament {
    /// Reads the command line again, with the contents of `--config` in front of it.
    pub fn with_config(self) -> Result<Tournament> {
        let Some(path) = &self.config else { return Ok(self) };
        let read = || {
            let from_file = config::arguments(path, &Tournament::command())?;
            let from_file = from_file.into_iter().map(OsString::from);
            let all = ["match".into()].into_iter().chain(from_file).chain(env::args_os().skip(2));
            Tournament::try_parse_from(all).map_err(|error| {
                let text = error.to_string();
                anyhow!("{}", text.lines().next().unwrap_or_default().trim_start_matches("error: "))
            })
        };
        read().with_context(|| format!("cannot use {}", path.display()))
    }

    pub fn run(self) -> Result<()> {
        ensure!(self.commands.len() >= 2, "a match needs at least two engines");
        let entrants = self.entrants.entrants(&self.commands)?;
        ensure!(self.sprt.is_none() || entrants.len() == 2, "--sprt compares exactly two engines");
        let (ledger, journal) = self.open(&entrants)?;
        let schedule = Arc::clone(&ledger.schedule);
        let entrants = ledger.field.entrants.clone();

        let games = (0..self.total_games(&schedule)).filter(|game| self.shard.owns(game / 2));
        let planned = games.clone().count() as u64;
        let done = games.clone().filter(|&game| ledger.has_played(game)).count() as u64;
        if done > 0 {
            note(format_args!("resuming: {done} of {planned} games are recorded already"));
        }
        let progress = Progress::new("games", done, planned);
        let state = Mutex::new(MatchState { games, ledger, journal });
        let lock = || state.lock().expect("no worker panics");
        let seats = || entrants.iter().cloned().map(Seat::new).collect::<Vec<Seat>>();
        let play_next = |seats: &mut Vec<Seat>| {
            let Some(game) = lock().next_game() else { return Ok(false) };
            let slot = schedule.pairings.slot(game);
            let record = self.referee.play(seat(seats, slot), schedule.opening(slot), game)?;
            lock().enter(game, slot, record, &progress).map(|()| true)
        };
        let print = |state: &MatchState<_>, stopped: Option<&'static str>| {
            progress.clear();
            let summary = state.ledger.summary();
            Summary { stopped: stopped.or(summary.stopped), ..summary }.print(self.json)
        };
        let outcome = signals::on_interrupt(
            &state,
            |state| print(state, Some("interrupted")),
            || pool::repeat(self.concurrency, seats, play_next),
        );
        let state = lock();
        if outcome.is_err() && state.ledger.standings.games == 0 {
            return outcome;
        }
        // Even after an error the standings are printed, since no PGN file may hold the games.
        let printed = print(&state, outcome.is_err().then_some("an error"));
        outcome.and(printed)
    }

    /// Opens the PGN file, and counts the games of this match that it holds.
    fn open(&self, entrants: &[Entrant]) -> Result<(Ledger, Option<Journal>)> {
        let ledger_for = |rules: Rules, openings: BuiltIn| -> Result<Ledger> {
            let openings = self.openings.load(entrants, openings)?;
            let schedule = Schedule::new(entrants.len(), self.gauntlet, openings);
            let entrants = entrants.iter().map(|it| Entrant { rules, ..it.clone() }).collect();
            let field = Field::new(entrants, &schedule, self.referee.adjudicate);
            Ok(Ledger::new(field, schedule, self.sprt))
        };
        let rules = entrants[0].rules;
        let mut ledger = ledger_for(rules, BuiltIn::for_pairs(rules))?;
        // Defaults that have changed apply to a new match only.
        let old_default = match rules {
            Rules::Standard => (!self.openings.are_given()).then_some("the balanced openings"),
            _ => self.entrants.rules.is_none().then_some("the standard rules"),
        };
        let old_ledger = old_default.map(|_| ledger_for(Rules::Standard, BuiltIn::Balanced));
        let mut as_begun = old_ledger.transpose()?;
        let mut recorded = 0;
        let resume = |record: &Record| {
            recorded += 1;
            as_begun.iter_mut().chain([&mut ledger]).try_for_each(|ledger| ledger.resume(record))
        };
        let open = |path| Journal::open(path, &self.referee.event, resume);
        let journal = self.pgn.as_deref().map(open).transpose()?;
        if let Some((begun, terms)) = as_begun.zip(old_default)
            && begun.standings.games > ledger.standings.games
        {
            note(format_args!("this match began under {terms}, and goes on under them"));
            ledger = begun;
        }
        if let others @ 1.. = recorded - ledger.standings.games {
            note(format_args!(
                "the PGN file holds {others} games with other settings, which are kept and not counted"
            ));
        }
        Ok((ledger, journal))
    }

    fn total_games(&self, schedule: &Schedule) -> u64 {
        let round = 2 * schedule.pairings.count();
        let default = if self.sprt.is_some() { 1_000_000 } else { 100 };
        let total = match (self.rounds, self.games) {
            (Some(rounds), _) => round * u64::from(rounds.get()),
            (None, games) => games.map_or(default, |games| games.get().into()),
        };
        if round > 2 && total % round != 0 {
            note(format_args!(
                "{total} games are uneven: a round of all pairings has {round}. For an even tournament, use --rounds {}",
                total.div_ceil(round)
            ));
        }
        total
    }
}

impl<Games: Iterator<Item = u64>> MatchState<Games> {
    fn next_game(&mut self) -> Option<u64> {
        self.ledger.next_game(&mut self.games)
    }

    fn enter(&mut self, game: u64, slot: Slot, mut record: Record, bar: &Progress) -> Result<()> {
        self.ledger.field.stamp(&mut record, game, slot);
        if let Some(journal) = &mut self.journal {
            journal.append(&record)?;
        }
        self.ledger.enter(slot, &record)?;
        if let Some(reason) = record.tag(tags::REASON) {
            bar.note(&format!("game {}: {reason}", game + 1));
        }
        let first = &self.ledger.field.entrants[0].name;
        bar.advance(1, format!("{first} {}", self.ledger.standings.brief()));
        Ok(())
    }
}

/// The seats of X and O. In a large tournament the others would hold too much memory, so they end.
fn seat(seats: &mut [Seat], Slot { players, .. }: Slot) -> [&mut Seat; 2] {
    for (_, seat) in seats.iter_mut().enumerate().filter(|(index, _)| !players.contains(index)) {
        seat.dismiss();
    }
    seats.get_disjoint_mut(players).expect("the players differ")
}

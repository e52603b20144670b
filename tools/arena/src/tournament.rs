//! `match`: a match, a round robin or a gauntlet.

use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use ninefold::unstable::Record;
use ninefold_shared::{CommandLine, Progress, Shard};

use crate::entrants::EntrantFlags;
use crate::journal::Journal;
use crate::openings::OpeningFlags;
use crate::players::Seat;
use crate::schedule::Schedule;
use crate::stats::{MATCH_TAG, Sprt, Standings, Summary};
use crate::{pool, referee};

/// Plays a match, or a round robin among more than two. Run it again to go on after a kill.
#[derive(clap::Args)]
pub struct Tournament {
    /// Each engine's command line, in quotes
    #[arg(required = true, num_args = 2.., value_name = "COMMAND")]
    commands: Vec<CommandLine>,
    /// How many games to play in all [default: 100, or until the SPRT ends]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU32>,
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
    openings: OpeningFlags,
    #[command(flatten)]
    entrants: EntrantFlags,
}

/// What the workers share.
struct Desk<Games> {
    games: Games,
    standings: Standings,
    journal: Option<Journal>,
}

impl Tournament {
    pub fn run(self) -> Result<()> {
        let entrants = self.entrants.entrants(&self.commands)?;
        ensure!(self.sprt.is_none() || entrants.len() == 2, "--sprt compares exactly two engines");
        let openings = self.openings.load(&entrants)?;
        let mut standings = Standings::new(
            entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            self.sprt,
        );
        let schedule = Schedule::new(entrants, self.gauntlet, openings);
        let (id, total) = (schedule.id(), self.total_games(&schedule));

        let mut others = 0;
        let count_own = |record: &Record| {
            others += u64::from(record.tag(MATCH_TAG) != Some(&id));
            if record.tag(MATCH_TAG) == Some(&id) { standings.add(record) } else { Ok(()) }
        };
        let journal = self.pgn.as_deref().map(|path| Journal::open(path, count_own)).transpose()?;
        let games = (0..total).filter(|game| self.shard.owns(game / 2));
        let planned = games.clone().count() as u64;
        let done = games.clone().filter(|game| standings.has(&id, game + 1)).count() as u64;
        if others > 0 {
            eprintln!(
                "the PGN file holds {others} games with other settings, which are kept and not counted"
            );
        }
        if done > 0 {
            eprintln!("resuming: {done} of {planned} games are recorded already");
        }

        let progress = Progress::new("games", done, planned);
        let desk = Mutex::new(Desk { games, standings, journal });
        let desk = || desk.lock().expect("no worker panics");
        let seats = || schedule.entrants.iter().cloned().map(Seat::new).collect::<Vec<Seat>>();
        pool::repeat(self.concurrency, seats, |seats| {
            let Some(game) = desk().next_game(&id) else { return Ok(false) };
            let mut record = play(&schedule, game, seats)?;
            record.tags.extend([
                ("Round".to_owned(), (game + 1).to_string()),
                (MATCH_TAG.to_owned(), id.clone()),
            ]);
            desk().enter(&record, &progress).map(|()| true)
        })?;
        drop(progress);
        Summary::new(&desk().standings).print(self.json)
    }

    fn total_games(&self, schedule: &Schedule) -> u64 {
        let default = if self.sprt.is_some() { 1_000_000 } else { 100 };
        let total = self.games.map_or(default, |games| games.get().into());
        let is_timed = schedule
            .entrants
            .iter()
            .any(|entrant| entrant.limits.clock.is_some() || entrant.limits.move_time.is_some());
        if !is_timed && total > schedule.distinct_games() {
            eprintln!(
                "the openings come round again after {} games; without a time limit those games may repeat, and count for more than they show",
                schedule.distinct_games()
            );
        }
        total
    }
}

impl<Games: Iterator<Item = u64>> Desk<Games> {
    fn next_game(&mut self, id: &str) -> Option<u64> {
        let standings = &self.standings;
        self.games.find(|game| !standings.has(id, game + 1)).filter(|_| standings.verdict.is_none())
    }

    fn enter(&mut self, record: &Record, progress: &Progress) -> Result<()> {
        if let Some(journal) = &mut self.journal {
            journal.append(record)?;
        }
        self.standings.add(record)?;
        if let Some((round, reason)) = record.tag("Round").zip(record.tag("Reason")) {
            progress.note(&format!("game {round}: {reason}"));
        }
        progress.advance(1, Summary::new(&self.standings).brief());
        Ok(())
    }
}

fn play(schedule: &Schedule, game: u64, seats: &mut [Seat]) -> Result<Record> {
    let (players, opening) = schedule.game(game);
    // In a large tournament, idle engines would hold too much memory.
    for (_, seat) in seats.iter_mut().enumerate().filter(|(index, _)| !players.contains(index)) {
        seat.dismiss();
    }
    referee::play(seats.get_disjoint_mut(players).expect("the players differ"), opening)
}

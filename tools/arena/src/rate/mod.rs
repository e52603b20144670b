//! `rate`: a bot's rating, from games against the levels that are nearest to it.

mod ladder;
mod mistakes;
mod verdict;

use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ninefold::{Player, Record, Rules};
use ninefold_shared::{CommandLine, Progress, print};

use self::ladder::LEVELS;
pub use self::ladder::{Ladder, Opponent};
use self::mistakes::{Game, Mistake};
use self::verdict::{Level, Verdict};
use crate::engines::{Assignment, Entrant, EntrantFlags, Limits, Seat};
use crate::game::Referee;
use crate::records::{Journal, Played, tags};
use crate::stats::{Elo, Rating, Row, Standings, Summary, performance};
use crate::{pool, signals};

/// In the standings the bot is engine 0, and each level has its own number.
const BOT: usize = 0;
const FIRST_LEVEL: usize = 5;
/// Any limit but a time would do, since the levels have their own.
const LADDER_LIMITS: Limits = Limits { clock: None, move_time: None, nodes: None, depth: Some(9) };

/// Rates a bot against a ladder of fixed opponents, and names its costliest mistakes.
#[derive(clap::Args)]
pub struct Rate {
    /// The bot's command line, in quotes
    command: CommandLine,
    /// Starts no pair of games after this time
    #[arg(long, value_name = "SECONDS", default_value = "280", value_parser = seconds)]
    time: Duration,
    /// Stops sooner, after this many games
    #[arg(long, value_name = "N", default_value = "1000")]
    games: NonZeroU32,
    /// Other seeds give other games against the same opponents
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u16,
    /// Adds the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// How many games to play at once
    #[arg(long, short = 'j', value_name = "N", default_value = "1")]
    concurrency: NonZeroU16,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    entrants: EntrantFlags,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// What the workers share.
struct RatingState {
    bot: Entrant,
    pairs_begun: u32,
    standings: Standings,
    /// The games that the bot did not win.
    setbacks: Vec<Game>,
    journal: Option<Journal>,
}

impl Rate {
    pub fn run(self) -> Result<()> {
        let bot = self.entrants.entrants(std::slice::from_ref(&self.command))?.remove(0);
        let arena = std::env::current_exe().context("cannot find the arena's own program")?;
        let command = CommandLine::program(arena).with_argument("ladder");
        let ladder = Entrant::plain(command, LADDER_LIMITS, bot.rules);
        let referee = Referee { event: "Ninefold rating".to_owned(), adjudicate: false };
        let open = |path| Journal::open(path, &referee.event, |_| Ok(()));
        let journal = self.pgn.as_deref().map(open).transpose()?;

        let seats = || [bot.clone(), ladder.clone()].map(Seat::new);
        let (standings, setbacks) = Default::default();
        let state = Mutex::new(RatingState {
            bot: bot.clone(),
            pairs_begun: 0,
            standings,
            setbacks,
            journal,
        });
        let lock = || state.lock().expect("no worker panics");
        let (start, progress) = (Instant::now(), Progress::new("seconds", 0, self.time.as_secs()));
        let play_pair = |seats: &mut [Seat; 2]| {
            let Some((pair, level)) = lock().next_pair(&self, start) else { return Ok(false) };
            for side in Player::BOTH {
                let game = 2 * u64::from(pair) + side.index() as u64;
                let seed = (u64::from(self.seed) << 16) + game % (1 << 16);
                seats[1].entrant.name = format!("Ladder level {level}");
                seats[1].entrant.options = [("Level", level as u64), ("Seed", seed)]
                    .map(|(name, value)| Assignment::for_one_game(name, value))
                    .into();
                let mut players = seats.each_mut();
                players.rotate_left(side.index());
                // Not every bot can be given an opening, and all must be measured alike.
                let record = referee.play(players, &Record::default(), seed)?;
                lock().enter(Game { number: game + 1, side, record }, level, &progress)?;
            }
            let rating = lock().rating().map(|rating| format!("{rating:.0}")).unwrap_or_default();
            progress.reach(start.elapsed().min(self.time).as_secs(), rating);
            Ok(true)
        };
        let conclude = |state: &RatingState| {
            progress.clear();
            let verdict = state.verdict(mistakes::costliest(&state.setbacks, bot.rules)?);
            if self.json { print(serde_json::to_string(&verdict)?) } else { print(verdict) }
        };
        signals::on_interrupt(&state, conclude, || {
            pool::repeat(self.concurrency, seats, play_pair)
        })?;
        conclude(&lock())
    }
}

impl RatingState {
    /// The number of the next pair and the level that plays it, while time and games remain.
    fn next_pair(&mut self, flags: &Rate, start: Instant) -> Option<(u32, usize)> {
        let pair = self.pairs_begun;
        if pair > 0 && (start.elapsed() >= flags.time || pair >= flags.games.get().div_ceil(2)) {
            return None;
        }
        self.pairs_begun += 1;
        let level = self.rating().map(|rating| nearest_level(rating.estimate, self.bot.rules));
        Some((pair, level.unwrap_or(FIRST_LEVEL)))
    }

    fn enter(&mut self, mut game: Game, level: usize, progress: &Progress) -> Result<()> {
        game.record.set_tag("Round", game.number.to_string());
        if let Some(journal) = &mut self.journal {
            journal.append(&game.record)?;
        }
        if let Some(reason) = game.record.tag(tags::REASON) {
            progress.note(&format!("game {}: {reason}", game.number));
        }
        let played = Played::read(&game.record)?;
        let players = if game.side == Player::X { [BOT, level] } else { [level, BOT] };
        if self.standings.add(players, &played) && played.half_points[game.side.index()] < 2 {
            self.setbacks.push(game);
        }
        Ok(())
    }

    fn rating(&self) -> Option<Elo> {
        let levels = (1..).zip(ladder::ratings(self.bot.rules));
        let results = levels.map(|(level, rating)| (rating, self.standings.pairs(BOT, level)));
        performance(&results.collect::<Vec<_>>())
    }

    fn verdict(&self, mistakes: Vec<Mistake>) -> Verdict {
        let names = vec![self.bot.name.clone(); 1 + LEVELS];
        let row = Summary::new(&self.standings, &names).engines.into_iter().next();
        let levels = (1..).zip(ladder::ratings(self.bot.rules)).filter_map(|(level, rating)| {
            let [losses, draws, wins] = self.standings.tallies.get(&(BOT, Some(level)))?.games;
            Some(Level { level, rating, wins, draws, losses })
        });
        Verdict {
            rating: self.rating().map(Rating),
            rules: self.bot.rules.to_string(),
            bot: row.map(Row::unrated),
            levels: levels.collect(),
            mistakes,
        }
    }
}

/// The level whose games tell the most.
fn nearest_level(rating: f64, rules: Rules) -> usize {
    let ratings = ladder::ratings(rules);
    1 + ratings.windows(2).filter(|pair| (pair[0] + pair[1]) / 2.0 < rating).count()
}

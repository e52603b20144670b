//! Playing games against ourselves, with enough variety to learn from.

use std::fs::File;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result, ensure};
use ninefold::unstable::training;
use ninefold::{Limits, Network, Position, Record, Records, Rules, Searcher, Square};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::descent::fraction;
use crate::games::{self, Game, Move, RULE_SETS};
use crate::storage;
use ninefold_shared::Progress;
use ninefold_shared::Shard;

/// Games in one file. A kill loses at most this many a thread.
const GAMES_PER_FILE: u64 = 500;
const LONGEST_OPENING: usize = 20;
pub const TRUE_STARTS: f32 = 0.2;
/// Games from the true start explore more up to this ply, or most would be the same game.
const TRUE_START_PLIES: usize = 14;

/// The chances of playing another move than the search's choice.
#[derive(Clone, Copy)]
struct Exploration {
    second_best: f64,
    random: f64,
}

impl Exploration {
    const USUAL: Exploration = Exploration { second_best: 0.08, random: 0.02 };
    const WIDE: Exploration = Exploration { second_best: 0.3, random: 0.12 };
}

/// Plays games of self-play. Run it again to go on after a kill.
#[derive(clap::Args)]
pub struct Selfplay {
    /// The folder for the games
    #[arg(long, value_name = "FOLDER")]
    pub out: PathBuf,
    /// How many games to play, over all shards
    #[arg(long, value_name = "N")]
    pub games: u64,
    /// The search finishes the iteration during which it passes this many nodes
    #[arg(long, value_name = "N", default_value = "2000")]
    pub nodes: NonZeroU64,
    /// The network that plays [default: the engine's own]
    #[arg(long, value_name = "FILE")]
    pub network: Option<PathBuf>,
    /// The only rule set to play [default: both in turn]
    #[arg(long)]
    pub rules: Option<Rules>,
    /// Plays as a match does, with no exploring and a table for each side, as `calibrate` wants
    #[arg(long)]
    pub no_exploring: bool,
    /// The share of games that have no random opening, as real games have none
    #[arg(long, value_name = "SHARE", value_parser = fraction, default_value_t = TRUE_STARTS)]
    pub true_starts: f32,
    /// Move lists, one of which begins each game that has no random opening
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// Games with the same seed and settings are the same
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Plays only part I of N, for one of N machines
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    pub shard: Shard,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

impl Selfplay {
    pub fn run(&self) -> Result<()> {
        let network = match &self.network {
            Some(path) => training::network(&storage::load_player(path)?.weights)?,
            None => Network::default(),
        };
        let read = |path: &PathBuf| {
            read_openings(path).with_context(|| format!("cannot use {}", path.display()))
        };
        let openings = self.openings.as_ref().map(read).transpose()?.unwrap_or_default();
        let files =
            || (0..self.games.div_ceil(GAMES_PER_FILE)).filter(|&file| self.shard.owns(file));
        let missing: Vec<u64> = files().filter(|&file| !self.path(file).exists()).collect();
        let total: u64 = files().map(|file| self.games_in(file)).sum();
        let to_play: u64 = missing.iter().map(|&file| self.games_in(file)).sum();
        let progress = Progress::new("games", total - to_play, total);

        let threads = self.threads.or(thread::available_parallelism().ok()).map_or(1, usize::from);
        let threads = threads.min(missing.len());
        let queue = Mutex::new(missing.into_iter());
        let next_file = || queue.lock().expect("no thread panics").next();
        let work = || -> Result<()> {
            let hash = (self.nodes.get() / 20_000).clamp(1, 256) as usize;
            // A defender that shares the attacker's table is never surprised, and draws far more than in real games.
            let players = if self.no_exploring { 2 } else { 1 };
            let searchers = (0..players).map(|_| training::searcher(hash, network.clone()));
            let mut searchers = searchers.collect::<Result<Vec<Searcher>, _>>()?;
            while let Some(file) = next_file() {
                self.fill_file(file, &openings, &mut searchers, &progress)?;
            }
            Ok(())
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("no thread panics"))
        })
    }

    fn games_in(&self, file: u64) -> u64 {
        (self.games - file * GAMES_PER_FILE).min(GAMES_PER_FILE)
    }

    fn path(&self, file: u64) -> PathBuf {
        self.out.join(format!("seed{}-{file:06}.{}", self.seed, games::EXTENSION))
    }

    fn fill_file(
        &self,
        file: u64,
        openings: &[Record],
        searchers: &mut [Searcher],
        progress: &Progress,
    ) -> Result<()> {
        let mut rng =
            Pcg64::from_seed(bytemuck::cast([self.seed, file, self.seed, file].map(u64::to_le)));
        let mut played = Vec::new();
        for index in 0..self.games_in(file) {
            let rules = self.rules.unwrap_or(RULE_SETS[index as usize % 2]);
            played.push(self.play(searchers, rules, openings, &mut rng)?);
            progress.advance(1, String::new());
        }
        ninefold_shared::write_whole(&self.path(file), &games::encode(&played))
    }

    /// One game, up to where the rules alone give its result.
    fn play(
        &self,
        searchers: &mut [Searcher],
        rules: Rules,
        openings: &[Record],
        rng: &mut Pcg64,
    ) -> Result<Game> {
        for searcher in searchers.iter_mut() {
            searcher.set_rules(rules);
            searcher.new_game();
        }
        let is_true_start = rng.random_bool(self.true_starts.into());
        let given = openings.choose(rng).filter(|_| is_true_start).map_or(&[][..], Record::moves);
        let opening = if !given.is_empty() {
            given.len()
        } else if self.no_exploring {
            rng.random_range(3..=6)
        } else if is_true_start {
            0
        } else {
            // Short openings are the likelier, since long ones are mostly lopsided.
            rng.random_range(1..=LONGEST_OPENING).min(rng.random_range(2..=LONGEST_OPENING))
        };
        let mut position = Position::start();
        let mut moves = Vec::new();
        while training::settled_outcome(&position, rules).is_none() {
            let played = if let Some(given) = given.get(position.ply()) {
                Move { square: given.square, score: None, exploring: true }
            } else if position.ply() < opening {
                Move { square: random_move(&position, rng), score: None, exploring: true }
            } else {
                let searcher = &mut searchers[position.ply() % searchers.len()];
                let nodes = self.nodes.get();
                match position.ply() {
                    _ if self.no_exploring => best_move(searcher, &position, &Limits::nodes(nodes)),
                    1..TRUE_START_PLIES if opening == 0 => {
                        choose(searcher, &position, nodes, Exploration::WIDE, rng)
                    }
                    _ => choose(searcher, &position, nodes, Exploration::USUAL, rng),
                }
            };
            position.play(played.square)?;
            moves.push(played);
        }
        Ok(Game { rules, moves })
    }
}

fn read_openings(path: &Path) -> Result<Vec<Record>> {
    let openings = Records::new(File::open(path)?).collect::<Result<Vec<Record>, _>>()?;
    ensure!(!openings.is_empty(), "it holds no opening");
    let is_moves = |opening: &Record| opening.start() == Position::start();
    ensure!(
        openings.iter().all(is_moves),
        "an opening must be a list of moves, and not a position"
    );
    Ok(openings)
}

fn choose(
    searcher: &mut Searcher,
    position: &Position,
    nodes: u64,
    exploration: Exploration,
    rng: &mut Pcg64,
) -> Move {
    let Move { square: best, score, .. } =
        best_move(searcher, position, &training::soft_node_limit(nodes));
    let chance: f64 = rng.random();
    let square = if chance < exploration.random {
        random_move(position, rng)
    } else if chance < exploration.random + exploration.second_best {
        let mut limits = training::soft_node_limit(nodes.div_ceil(4));
        limits.search_moves = position.legal_moves().filter(|&other| other != best).collect();
        searcher.search(position, &limits).best_move().unwrap_or(best)
    } else {
        best
    };
    Move { square, score, exploring: square != best }
}

fn best_move(searcher: &mut Searcher, position: &Position, limits: &Limits) -> Move {
    let line = &searcher.search(position, limits).lines[0];
    Move { square: line.moves[0], score: Some(training::raw_score(line)), exploring: false }
}

fn random_move(position: &Position, rng: &mut Pcg64) -> Square {
    position.legal_moves().choose(rng).expect("a game that is not settled has a move")
}

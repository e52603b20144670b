//! The search as a blocking call, and what it keeps between calls.

mod solving;

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use super::contempt::{Contempt, DEFAULT_CONTEMPT};
use super::levels::{FULL_STRENGTH, Level};
use super::node::Node;
use super::report::judge;
use super::score::Score;
use super::table::Table;
use super::time::Deadlines;
use super::worker::{Memory, Shared};
use super::{Evaluation, Limits, Report, Signals, threads};
use crate::eval::{Evaluator, Forecast, Network, SimdPath, Wdl};
use crate::game::{Position, Rules};
use crate::memory::{self, OutOfMemory};

/// Searches positions, and keeps what it learnt for the next search of the same game.
///
/// With one thread and no time limit, the same calls give the same results on every machine.
pub struct Searcher {
    table: Table,
    /// One for each thread.
    memories: Vec<Memory>,
    network: Network,
    rules: Rules,
    lines: usize,
    simd: SimdPath,
    level: u8,
    contempt: u8,
    /// The seed that the user fixed, if any.
    seed: Option<u64>,
    /// The seed of this game otherwise.
    game_seed: u64,
}

impl Searcher {
    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;

    /// A searcher with one thread, the standard rules, the built-in network, and a transposition
    /// table of `hash_megabytes`.
    pub fn new(hash_megabytes: usize) -> Result<Searcher, OutOfMemory> {
        Searcher::with_network(hash_megabytes, Network::default())
    }

    pub(crate) fn with_network(
        hash_megabytes: usize,
        network: Network,
    ) -> Result<Searcher, OutOfMemory> {
        Ok(Searcher {
            table: Table::new(hash_megabytes)?,
            memories: bytemuck::zeroed_vec(1),
            network,
            rules: Rules::default(),
            lines: 1,
            simd: SimdPath::fastest(),
            level: FULL_STRENGTH,
            contempt: DEFAULT_CONTEMPT,
            seed: None,
            game_seed: random_seed(),
        })
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.table.clear();
        bytemuck::fill_zeroes(&mut self.memories);
        self.game_seed = random_seed();
    }

    /// Replaces the transposition table with an empty one. On failure the old one stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        let table = Table::new(megabytes)?;
        if table.size() > self.table.size() {
            memory::check_room_for(self.memories.len())?;
        }
        self.table = table;
        Ok(())
    }

    /// Sets how many threads search, from 1 to [`Searcher::MAX_THREADS`], if there is room for them.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), OutOfMemory> {
        let threads = threads.clamp(1, Searcher::MAX_THREADS);
        if threads > self.memories.len() {
            memory::check_room_for(threads)?;
        }
        self.memories.resize_with(threads, bytemuck::Zeroable::zeroed);
        Ok(())
    }

    /// Sets how many of the best moves get a line of their own.
    pub fn set_multi_pv(&mut self, lines: usize) {
        self.lines = lines.max(1);
    }

    /// Sets the rules. Changing them starts a new game.
    pub fn set_rules(&mut self, rules: Rules) {
        if std::mem::replace(&mut self.rules, rules) != rules {
            self.new_game();
        }
    }

    /// Sets the network, and starts a new game.
    pub fn set_network(&mut self, network: Network) {
        self.network = network;
        self.new_game();
    }

    /// Sets the strength, from 1 to 10. Below 10, the default, a search gives one line, takes a few
    /// milliseconds at most, and varies from game to game.
    pub fn set_level(&mut self, level: u8) {
        self.level = level;
    }

    /// Makes the levels below 10 play the same in every game, or with `None` vary again.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
    }

    /// Sets how hard it plays for a win under `standard`, from 0 to 200. The default is 75.
    ///
    /// It applies only to searches that play: those with a time limit and one line.
    pub fn set_contempt(&mut self, percent: u8) {
        self.contempt = percent.min(200);
    }

    pub(crate) fn set_simd(&mut self, path: SimdPath) {
        self.simd = path;
    }

    pub(crate) fn simd(&self) -> SimdPath {
        self.simd
    }

    pub(crate) fn network(&self) -> &Network {
        &self.network
    }

    /// Searches `position` until one of `limits` is reached.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Report {
        self.run(position, limits, &Signals::default(), None)
    }

    /// Like [`Searcher::search`], but it obeys `signals` and reports each depth before the last.
    pub fn search_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        signals: &Signals,
        mut on_progress: impl FnMut(Report),
    ) -> Report {
        self.run(position, limits, signals, Some(&mut on_progress))
    }

    fn run(
        &mut self,
        position: &Position,
        limits: &Limits,
        signals: &Signals,
        on_progress: Option<&mut dyn FnMut(Report)>,
    ) -> Report {
        let level = Level::numbered(self.level);
        let plays = limits.is_timed() && self.lines == 1 && level.is_none();
        let percent = if plays && self.rules == Rules::Standard { self.contempt } else { 0 };
        let contempt = Contempt::of(!position.side_to_move(), percent);
        self.table.begin_search(contempt.salt());
        let shared = &Shared {
            root: *position,
            rules: self.rules,
            limits,
            signals,
            table: &self.table,
            network: &self.network,
            simd: self.simd,
            lines: self.lines,
            contempt,
            has_helpers: self.memories.len() > 1,
            start: Instant::now(),
            deadlines: Deadlines::new(limits, position.ply()),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        };
        if let Some(level) = level {
            let (chosen, nodes) = level.choose(shared, self.seed.unwrap_or(self.game_seed));
            return Report::new(shared, chosen.as_slice(), nodes, position.ply());
        }
        threads::search(shared, &mut self.memories, on_progress)
    }

    /// What the network and the rules say of `position`, with no search.
    pub(crate) fn evaluate(&self, position: &Position) -> (Evaluation, Wdl) {
        judge(position, self.rules, &self.network, self.static_score(position))
    }

    fn static_score(&self, position: &Position) -> Score {
        let mut node = Node::new(*position, self.rules);
        node.set_eval(Score::guess(self.forecast(position).score));
        node.eval
    }

    pub(crate) fn forecast(&self, position: &Position) -> Forecast {
        let mut evaluator = Evaluator::new(&self.network, self.rules, self.simd);
        evaluator.refresh(position);
        evaluator.evaluate(position)
    }
}

fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}

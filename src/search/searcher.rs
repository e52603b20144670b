//! The search as a blocking call, and what it keeps between calls.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use super::contempt::{Contempt, DEFAULT_CONTEMPT};
use super::levels::{FULL_STRENGTH, Level};
use super::node::Node;
use super::report::judge;
use super::root::RootMove;
use super::score::Score;
use super::table::Table;
use super::time::Deadlines;
use super::worker::{Memory, Shared, Worker};
use super::{Evaluation, Limits, Line, Report, Signals};
use crate::eval::{Evaluator, Forecast, Network, SimdPath, Wdl};
use crate::game::{Position, Rules, Square};
use crate::memory::{self, OutOfMemory};
use crate::solver::{Budget, Solution, Solver, Value};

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
        mut on_progress: Option<&mut dyn FnMut(Report)>,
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
        let (own, others) = self.memories.split_at_mut(1);
        let mut main = Worker::new(shared, &mut own[0]);
        let moves = thread::scope(|scope| {
            let helpers: Vec<thread::ScopedJoinHandle<'_, Vec<RootMove>>> = (others.iter_mut())
                .take_while(|_| !shared.is_cut_short())
                .map_while(|memory| {
                    let help = move || Worker::new(shared, memory).deepen(true, |_, _| {});
                    let spawned = thread::Builder::new().spawn_scoped(scope, help);
                    spawned
                        .inspect_err(|error| log::warn!("searching with fewer threads: {error}"))
                        .ok()
                })
                .collect();
            let moves = main.deepen(false, |worker, moves| {
                if let Some(on_progress) = &mut on_progress {
                    on_progress(Report::new(
                        shared,
                        moves,
                        worker.hand_in_nodes(),
                        worker.furthest_ply,
                    ));
                }
            });
            shared.finished.store(true, Relaxed);
            let results = helpers.into_iter().filter_map(|helper| helper.join().ok());
            results.fold(moves, |best, other| {
                if shared.lines == 1 && outranks(&other, &best) { other } else { best }
            })
        });
        Report::new(shared, &moves, shared.nodes.load(Relaxed), main.furthest_ply)
    }

    /// Proves `position` a win, draw or loss, unless one of `limits` comes first.
    ///
    /// The limits on depth and mate do not apply. The solver borrows the transposition table, so
    /// the next search starts with an empty one.
    pub fn solve(&mut self, position: &Position, limits: &Limits) -> Solution {
        self.solve_with(position, limits, &Signals::default(), |_, _| {})
    }

    /// Like [`Searcher::solve`], but it obeys `signals` and gives its nodes and time each second.
    pub fn solve_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        signals: &Signals,
        mut on_progress: impl FnMut(u64, Duration),
    ) -> Solution {
        let (start, deadlines) = (Instant::now(), Deadlines::new(limits, position.ply()));
        let is_spent = |nodes: u64| {
            limits.nodes.is_some_and(|most| nodes >= most) || deadlines.is_cut_short(signals, start)
        };
        let budget = Budget { is_spent: &is_spent, on_progress: &mut on_progress };
        let moves: Vec<Square> =
            position.legal_moves().filter(|square| limits.search_moves.contains(square)).collect();
        Solver::new(
            self.table.lend(),
            &self.network,
            self.simd,
            self.rules,
            self.memories.len(),
            budget,
        )
        .solve(position, &moves)
    }

    /// A solution in the form of a search's result. Without a proof, the evaluation picks from `moves`.
    pub(crate) fn report_of(
        &self,
        position: &Position,
        solution: &Solution,
        moves: &[Square],
    ) -> Report {
        let score_after = |square: Square| -self.static_score(&position.after(square));
        let candidates =
            position.legal_moves().filter(|square| moves.is_empty() || moves.contains(square));
        let best =
            solution.best_move.or_else(|| candidates.max_by_key(|&square| score_after(square)));
        let line = best.map(|square| {
            let (guess, latest) =
                (score_after(square), position.ply() + position.most_plies_left());
            let score = match solution.value {
                Some(Value::Win) => guess.max(Score::win_at(latest)),
                Some(Value::Loss) => guess.min(Score::loss_at(latest)),
                _ => guess,
            };
            let (evaluation, wdl) = match solution.value {
                Some(Value::Draw) => (Evaluation::Centipawns(0), Wdl::DRAW),
                _ => judge(position, self.rules, &self.network, score),
            };
            Line { moves: vec![square], evaluation, wdl, depth: 0, score }
        });
        Report {
            lines: line.into_iter().collect(),
            nodes: solution.nodes,
            time: solution.time,
            selective_depth: 1,
            per_mille_full: 0,
        }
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

/// Whether one thread's result should replace another's.
fn outranks(challenger: &[RootMove], holder: &[RootMove]) -> bool {
    let (Some(challenger), Some(holder)) = (challenger.first(), holder.first()) else {
        return false;
    };
    if challenger.score.is_win() || holder.score.is_win() {
        challenger.score > holder.score
    } else {
        challenger.depth > holder.depth
    }
}

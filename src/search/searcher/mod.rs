//! The search as a blocking call.

mod every_move;
mod options;
mod seed;
mod settings;
mod solving;
mod tables;

use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use web_time::Instant;

use self::seed::GameSeed;
use self::settings::Settings;
use self::tables::Tables;
use super::progress::{Listener, Update};
use super::report::judge;
use super::shared::Shared;
use super::time::Deadlines;
use super::{Evaluation, Limits, Report, Signals, book, threads};
use crate::eval::{Network, Wdl};
use crate::game::{Position, Symmetry};
use crate::hash_table::HashTable;
use crate::memory::OutOfMemory;

/// Searches positions, and keeps what it learnt for the next search of the same game.
///
/// With one thread and no time limit, the same calls give the same results on every machine.
pub struct Searcher {
    settings: Settings,
    tables: Tables,
    game_seed: GameSeed,
    /// A game's first search turns its position to a canonical image, so that mirror images get
    /// the same answer. The later ones keep that turn, so that they can use the table.
    orientation: Option<Symmetry>,
}

impl Searcher {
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
            settings: Settings::new(network),
            tables: Tables::new(hash_megabytes)?,
            game_seed: GameSeed::default(),
            orientation: None,
        })
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.tables.clear();
        self.game_seed = GameSeed::default();
        self.orientation = None;
    }

    /// Searches `position` until one of `limits` is reached.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Report {
        self.run(position, limits, &Signals::default(), None)
    }

    /// Like [`Searcher::search`], but it obeys `signals` and reports its lines as they change.
    pub fn search_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        signals: &Signals,
        mut on_progress: impl FnMut(Report),
    ) -> Report {
        let mut listener = |update: Update| {
            if let Update::Lines(report) = update {
                on_progress(report);
            }
        };
        self.run(position, limits, signals, Some(&mut listener))
    }

    pub(crate) fn run(
        &mut self,
        position: &Position,
        limits: &Limits,
        signals: &Signals,
        listener: Option<Listener<'_>>,
    ) -> Report {
        let Searcher { settings, tables, game_seed, orientation } = self;
        settings.network.prepare(settings.rules);
        tables.begin_search();
        let Tables { hash, thread_data, recent_proofs, .. } = tables;
        let request = Request { settings, hash, position, signals, start: Instant::now() };
        let seed = settings.seed.unwrap_or_else(|| game_seed.at(position.ply()));

        let mut weakened = None;
        if let Some(level) = settings.level(position, limits, seed) {
            let shared = request.shared(limits, Symmetry::IDENTITY, 1);
            let (chosen, nodes) = level.choose(&shared, seed);
            let shared = Shared { lines: 1, ..shared };
            let report = Report::new(&shared, chosen.as_slice(), nodes, position.ply());
            if settings.lines == 1 {
                return report;
            }
            weakened = Some(report.line_to_play().to_vec());
        }

        let orientation = *orientation.get_or_insert_with(|| position.canonical_symmetry());
        let (mut shared, pondered) =
            (request.shared(limits, orientation, thread_data.len()), &mut Limits::default());
        if let Some(tree) = settings.book(limits)
            && let Some(chosen) = book::choose(&shared, &tree, thread_data.len(), seed)
        {
            if !signals.is_pondering() {
                return book::report(shared, &tree, chosen);
            }
            // The opponent's time goes into what follows the book's move, which then costs none.
            *pondered = Limits::move_time(Duration::ZERO);
            pondered.search_moves.push(orientation.inverse().square(chosen.square));
            shared = request.shared(pondered, orientation, thread_data.len());
        }
        let listener = listener.map(|listener| listener as Listener<'_>);
        Report { weakened, ..threads::search(&shared, thread_data, recent_proofs, listener) }
    }

    /// What the network and the rules say of `position`, with no search, for the side to move.
    ///
    /// ```
    /// use ninefold::{Position, Searcher};
    ///
    /// let (_, chances) = Searcher::new(1)?.evaluate(&Position::start());
    /// assert!(chances.win > chances.loss);
    /// # Ok::<(), ninefold::OutOfMemory>(())
    /// ```
    pub fn evaluate(&self, position: &Position) -> (Evaluation, Wdl) {
        let settings = &self.settings;
        judge(position, settings.rules, &settings.network, settings.static_score(position))
    }

    #[cfg(feature = "unstable")]
    pub(crate) fn output(&self, position: &Position) -> crate::eval::PlayerOutput {
        self.settings.output(position)
    }
}

/// One call to search, whichever of the level, the book and the search answers it.
struct Request<'a> {
    settings: &'a Settings,
    hash: &'a HashTable,
    position: &'a Position,
    signals: &'a Signals,
    start: Instant,
}

impl<'a> Request<'a> {
    fn shared(&self, limits: &'a Limits, orientation: Symmetry, threads: usize) -> Shared<'a> {
        let Request { settings, hash, position, signals, start } = *self;
        Shared {
            root: orientation.position(position),
            orientation,
            rules: settings.rules,
            limits,
            signals,
            table: hash,
            network: &settings.network,
            simd: settings.simd,
            lines: settings.lines,
            distinct_moves: settings.distinct_moves,
            contempt: settings.contempt(position, limits),
            has_helpers: threads > 1,
            start,
            deadlines: Deadlines::new(limits, position.ply()),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        }
    }
}

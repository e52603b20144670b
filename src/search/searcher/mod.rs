//! The search as a blocking call.

mod every_move;
mod options;
mod settings;
mod solving;
mod tables;

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, AtomicU64};

use web_time::{Instant, SystemTime};

use self::settings::Settings;
use self::tables::Tables;
use super::contempt::Contempt;
use super::levels::Level;
use super::report::judge;
use super::shared::Shared;
use super::table::Table;
use super::time::Deadlines;
use super::{Evaluation, Limits, Report, Signals, book, threads};
use crate::eval::{Network, Wdl};
use crate::game::{Position, Symmetry};
use crate::memory::OutOfMemory;

/// Searches positions, and keeps what it learnt for the next search of the same game.
///
/// With one thread and no time limit, the same calls give the same results on every machine.
pub struct Searcher {
    settings: Settings,
    tables: Tables,
    /// The seed of this game, unless the user fixed one.
    game_seed: u64,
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
            game_seed: random_seed(),
            orientation: None,
        })
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.tables.clear();
        self.game_seed = random_seed();
        self.orientation = None;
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
        let Searcher { settings, tables, game_seed, orientation } = self;
        let (start, level) = (Instant::now(), Level::numbered(settings.level));
        let (orientation, lines) = match level {
            Some(_) => (Symmetry::IDENTITY, 1),
            None => {
                (*orientation.get_or_insert_with(|| position.canonical_symmetry()), settings.lines)
            }
        };
        let contempt = settings.contempt(position, limits);
        tables.begin_search();
        let shared = Shared {
            root: orientation.position(position),
            orientation,
            rules: settings.rules,
            limits,
            signals,
            table: Table::new(&tables.hash, contempt.salt()),
            network: &settings.network,
            simd: settings.simd,
            lines,
            plays: settings.plays(limits),
            contempt,
            has_helpers: tables.threads() > 1,
            start,
            deadlines: Deadlines::new(limits, position.ply()),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        };
        let seed = settings.seed.unwrap_or(*game_seed);
        if let Some(level) = level {
            let (chosen, nodes) = level.choose(&shared, seed);
            return Report::new(&shared, chosen.as_slice(), nodes, position.ply());
        }
        if settings.uses_book(limits)
            && let Some(chosen) = book::choose(&shared, tables.threads(), seed)
        {
            // A book's score has no contempt to take out.
            let shared = Shared { contempt: Contempt::default(), ..shared };
            return Report::new(&shared, &[chosen], 0, position.ply());
        }
        threads::search(&shared, &mut tables.thread_data, on_progress)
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
    pub(crate) fn forecast(&self, position: &Position) -> crate::eval::Forecast {
        self.settings.forecast(position)
    }
}

fn random_seed() -> u64 {
    // In WebAssembly, `RandomState` is the same at every start.
    RandomState::new().hash_one(SystemTime::now())
}

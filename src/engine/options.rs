//! The options in force, and changing them.

use std::path::PathBuf;
use std::time::Duration;

use crate::eval::{Network, NetworkError, SimdPath};
use crate::game::Rules;
use crate::memory::OutOfMemory;
use crate::notation::quote;
use crate::openings::{OpeningTree, OpeningTreeError};
use crate::search::{DEFAULT_CONTEMPT, FULL_STRENGTH, Searcher};

/// A change to one option.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Hash(usize),
    Threads(usize),
    MultiPv(usize),
    Ponder(bool),
    MoveOverhead(usize),
    Rules(Rules),
    ShowWdl(bool),
    EvalFile(Option<PathBuf>),
    ClearHash,
    Contempt(u8),
    OwnBook(bool),
    BookFile(Option<PathBuf>),
    Level(u8),
    LimitStrength(bool),
    Elo(u16),
    DistinctMoves(bool),
    /// 0 leaves the seed to chance.
    Seed(usize),
    Simd(SimdPath),
    #[cfg(feature = "tune")]
    Tunable(&'static crate::search::tunables::Tunable, i32),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SettingError {
    #[error("Hash: {1} for {0} MB")]
    Hash(usize, OutOfMemory),
    #[error("Threads: {1} for {0} threads")]
    Threads(usize, OutOfMemory),
    #[error("EvalFile: cannot use {}: {}", quote(&.0.to_string_lossy()), .1)]
    EvalFile(PathBuf, NetworkError),
    #[error("BookFile: cannot use {}: {}", quote(&.0.to_string_lossy()), .1)]
    BookFile(PathBuf, OpeningTreeError),
}

/// The options in force.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub hash: usize,
    pub threads: usize,
    pub multi_pv: usize,
    pub ponder: bool,
    pub move_overhead: Duration,
    pub rules: Rules,
    pub show_wdl: bool,
    pub eval_file: Option<PathBuf>,
    pub contempt: u8,
    pub own_book: bool,
    pub book_file: Option<(PathBuf, OpeningTree)>,
    pub level: u8,
    /// Whether `elo` stands in place of `level`.
    pub limit_strength: bool,
    pub elo: u16,
    pub distinct_moves: bool,
    pub seed: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            hash: 16,
            threads: 1,
            multi_pv: 1,
            ponder: false,
            move_overhead: Duration::from_millis(10),
            rules: Rules::default(),
            show_wdl: false,
            eval_file: None,
            contempt: DEFAULT_CONTEMPT,
            own_book: true,
            book_file: None,
            level: FULL_STRENGTH,
            limit_strength: false,
            elo: 1_500,
            distinct_moves: false,
            seed: 0,
        }
    }
}

impl Options {
    pub fn opening_tree(&self) -> OpeningTree {
        OpeningTree::for_rules(self.book_file.as_ref().map(|(_, tree)| tree), self.rules)
    }

    /// Makes one change, here and in `searcher`. A refused change leaves both as they were.
    pub fn apply(&mut self, setting: Setting, searcher: &mut Searcher) -> Result<(), SettingError> {
        match setting {
            Setting::Hash(megabytes) => {
                searcher
                    .set_hash(megabytes)
                    .map_err(|cause| SettingError::Hash(megabytes, cause))?;
                self.hash = megabytes;
            }
            Setting::Threads(threads) => {
                searcher
                    .set_threads(threads)
                    .map_err(|cause| SettingError::Threads(threads, cause))?;
                self.threads = threads;
            }
            Setting::MultiPv(lines) => {
                searcher.set_multi_pv(lines);
                self.multi_pv = lines;
            }
            Setting::Rules(rules) => {
                searcher.set_rules(rules);
                self.rules = rules;
            }
            Setting::EvalFile(file) => {
                let load = |path: &PathBuf| {
                    Network::load(path).map_err(|cause| SettingError::EvalFile(path.clone(), cause))
                };
                searcher.set_network(file.as_ref().map(load).transpose()?.unwrap_or_default());
                self.eval_file = file;
            }
            Setting::Contempt(percent) => {
                searcher.set_contempt(percent);
                self.contempt = percent;
            }
            Setting::OwnBook(on) => {
                searcher.set_own_book(on);
                self.own_book = on;
            }
            Setting::BookFile(file) => {
                let load = |path: PathBuf| match OpeningTree::load(&path) {
                    Ok(tree) => Ok((path, tree)),
                    Err(cause) => Err(SettingError::BookFile(path, cause)),
                };
                self.book_file = file.map(load).transpose()?;
                searcher.set_opening_tree(self.book_file.clone().map(|(_, tree)| tree));
            }
            Setting::DistinctMoves(on) => {
                searcher.set_distinct_moves(on);
                self.distinct_moves = on;
            }
            Setting::Level(level) => self.level = level,
            Setting::LimitStrength(on) => self.limit_strength = on,
            Setting::Elo(rating) => self.elo = rating,
            Setting::Seed(seed) => {
                searcher.set_seed((seed != 0).then_some(seed as u64));
                self.seed = seed;
            }
            Setting::Ponder(on) => self.ponder = on,
            Setting::ShowWdl(on) => self.show_wdl = on,
            Setting::MoveOverhead(millis) => {
                self.move_overhead = Duration::from_millis(millis as u64)
            }
            Setting::ClearHash => searcher.new_game(),
            Setting::Simd(path) => searcher.set_simd(path),
            #[cfg(feature = "tune")]
            Setting::Tunable(tunable, value) => tunable.set(value),
        }
        if self.limit_strength {
            searcher.set_elo(self.elo)
        } else {
            searcher.set_level(self.level)
        }
        Ok(())
    }
}

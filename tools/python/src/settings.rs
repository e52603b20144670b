//! An engine's options and a call's limits. Python has checked the ranges of their numbers.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ninefold::{
    Clock, Network, NetworkError, OpeningTree, OpeningTreeError, OutOfMemory, Rules, Searcher,
};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::game::file_error;
use crate::text::{parse, value_error};

#[pyclass(module = "ninefold._native", frozen)]
#[derive(Clone)]
pub struct Settings {
    pub rules: Rules,
    pub hash: usize,
    pub threads: usize,
    level: u8,
    elo: Option<u16>,
    seed: Option<u64>,
    contempt: u8,
    own_book: bool,
    network: Network,
    pub book: Option<OpeningTree>,
}

#[pymethods]
impl Settings {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "Python passes them by name")]
    fn new(
        rules: &str,
        hash: usize,
        threads: usize,
        level: u8,
        elo: Option<u16>,
        seed: Option<u64>,
        contempt: u8,
        own_book: bool,
        network: Option<PathBuf>,
        book: Option<PathBuf>,
    ) -> PyResult<Settings> {
        let network = network.map_or_else(|| Ok(Network::default()), load)?;
        let rules = parse(rules)?;
        let book = book.map(|path| load_book(&path, rules)).transpose()?;
        Ok(Settings { rules, hash, threads, level, elo, seed, contempt, own_book, network, book })
    }

    #[getter]
    fn rules(&self) -> String {
        self.rules.to_string()
    }
}

impl Settings {
    pub fn searcher(&self, hash: usize, threads: usize) -> PyResult<Searcher> {
        let mut searcher = Searcher::new(hash).map_err(memory_error)?;
        searcher.set_threads(threads).map_err(memory_error)?;
        searcher.set_rules(self.rules);
        searcher.set_network(self.network.clone());
        match self.elo {
            Some(rating) => searcher.set_elo(rating),
            None => searcher.set_level(self.level),
        }
        searcher.set_seed(self.seed);
        searcher.set_contempt(self.contempt);
        searcher.set_own_book(self.own_book);
        searcher.set_opening_tree(self.book.clone());
        Ok(searcher)
    }
}

fn load(path: PathBuf) -> PyResult<Network> {
    Network::load(&path).map_err(|error| match error {
        NetworkError::Io(error) => file_error(&path, &error),
        NetworkError::Memory(error) => memory_error(error),
        error => value_error(format_args!("cannot use {}: {error}", path.display())),
    })
}

fn load_book(path: &Path, rules: Rules) -> PyResult<OpeningTree> {
    let cause = match OpeningTree::load(path) {
        Ok(tree) if tree.rules() == rules => return Ok(tree),
        Ok(tree) => format!("it is for {}, not {rules}", tree.rules()),
        Err(OpeningTreeError::Io(error)) => return Err(file_error(path, &error)),
        Err(error) => error.to_string(),
    };
    Err(value_error(format_args!("cannot use {}: {cause}", path.display())))
}

fn memory_error(error: OutOfMemory) -> PyErr {
    PyMemoryError::new_err(error.to_string())
}

/// The fields of `ninefold._limits.Limits`.
#[derive(FromPyObject)]
pub struct Limits {
    nodes: Option<u64>,
    seconds: Option<f64>,
    depth: Option<u32>,
    clock: Option<f64>,
    increment: f64,
}

impl Limits {
    /// With no limit at all, a search is that of `ninefold analyse`.
    pub fn for_search(&self) -> ninefold::Limits {
        match (self.nodes, self.seconds, self.depth, self.clock) {
            (None, None, None, None) => ninefold::Limits::quick_analysis(),
            _ => self.get(),
        }
    }

    pub fn get(&self) -> ninefold::Limits {
        // Only infinity does not fit, and that is no limit.
        let time = |seconds: f64| Duration::try_from_secs_f64(seconds).ok();
        let increment = time(self.increment).unwrap_or_default();
        let mut limits = ninefold::Limits::default();
        (limits.nodes, limits.depth) = (self.nodes, self.depth);
        limits.move_time = self.seconds.and_then(time);
        limits.clock = self.clock.and_then(time).map(|left| Clock::new(left, increment));
        limits
    }
}

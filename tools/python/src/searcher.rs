//! The calls behind `ninefold.Engine` that take one position or game.

use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use ninefold::{Position, Signals, Square};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::game::Game;
use crate::results::{self, Object};
use crate::settings::{Limits, Settings};
use crate::text::{self, illegal};
use crate::{interrupt, position};

#[pyclass(module = "ninefold._native", frozen)]
pub struct Searcher {
    settings: Settings,
    searcher: Mutex<ninefold::Searcher>,
    /// Those of the latest call that `stop` may end.
    signals: Mutex<Signals>,
}

#[pymethods]
impl Searcher {
    #[new]
    fn new(py: Python<'_>, settings: &Settings) -> PyResult<Searcher> {
        let searcher = py.detach(|| settings.searcher(settings.hash, settings.threads))?.into();
        Ok(Searcher { settings: settings.clone(), searcher, signals: Mutex::default() })
    }

    fn new_game(&self) -> PyResult<()> {
        self.claim()?.new_game();
        Ok(())
    }

    fn stop(&self) {
        self.signals().stop();
    }

    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = position::argument)] position: position::Position,
    ) -> Object<'py> {
        let position = position.under(self.settings.rules)?;
        results::evaluation(py, self.claim()?.evaluate(&position))
    }

    fn openings<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = position::argument)] position: position::Position,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let Settings { rules, ref book, .. } = self.settings;
        let tree = book.clone().unwrap_or_else(|| ninefold::OpeningTree::built_in(rules));
        let moves = tree.moves(&position.under(rules)?);
        moves.iter().map(|known| results::opening_move(py, known)).collect()
    }

    #[expect(clippy::too_many_arguments, reason = "they are those of the Python method")]
    fn search<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = position::argument)] position: position::Position,
        limits: Limits,
        moves: Vec<Bound<'py, PyAny>>,
        lines: usize,
        distinct_moves: bool,
        on_progress: Option<Py<PyAny>>,
    ) -> Object<'py> {
        let position = position.under(self.settings.rules)?;
        let mut limits = limits.for_search();
        limits.search_moves = legal_moves(&position, &moves)?;
        let searcher = &mut *self.claim()?;
        searcher.set_multi_pv(lines);
        searcher.set_distinct_moves(distinct_moves);
        let (signals, at_root) = (self.new_signals(), searcher.evaluate(&position));
        let report = interrupt::run_reporting(
            py,
            &signals,
            |tell| {
                searcher.search_with(&position, &limits, &signals, |report| {
                    on_progress.is_some().then(|| tell(report));
                })
            },
            |py, report| {
                let Some(listener) = &on_progress else { return Ok(()) };
                listener.call1(py, (results::search(py, &report, at_root)?,)).map(drop)
            },
        )?;
        results::search(py, &report, at_root)
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = position::argument)] position: position::Position,
        limits: Limits,
    ) -> Object<'py> {
        let position = position.under(self.settings.rules)?;
        let (searcher, signals) = (&mut *self.claim()?, self.new_signals());
        let solve = || searcher.solve_with(&position, &limits.get(), &signals, |_, _| {});
        results::solution(py, &interrupt::run(py, &signals, solve)?)
    }

    fn solve_moves<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = position::argument)] position: position::Position,
        limits: Limits,
    ) -> PyResult<Bound<'py, PyDict>> {
        let position = position.under(self.settings.rules)?;
        let (searcher, signals) = (&mut *self.claim()?, self.new_signals());
        let solve = || searcher.solve_moves_with(&position, &limits.get(), &signals, |_, _| {});
        let moves = interrupt::run(py, &signals, solve)?.into_iter();
        moves.map(|(square, one)| (square.to_string(), results::value(one.value))).into_py_dict(py)
    }

    fn review<'py>(&self, game: &Bound<'py, Game>, nodes: u64) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, record) = (game.py(), game.try_borrow()?.0.clone());
        let start = position::Position::of(&record, record.start())?;
        start.under(self.settings.rules)?;
        // A review that was cut short would pass guesses off as verdicts, so `stop` cannot reach it.
        let (searcher, signals) = (&mut *self.claim()?, Signals::default());
        let verdicts =
            interrupt::run(py, &signals, || searcher.review_with(&record, nodes, &signals))?;
        verdicts.iter().map(|verdict| results::review(py, verdict, start.1)).collect()
    }
}

impl Searcher {
    /// It never waits, since Ctrl-C could not end the wait.
    fn claim(&self) -> PyResult<MutexGuard<'_, ninefold::Searcher>> {
        self.searcher.try_lock().map_err(|error| {
            PyRuntimeError::new_err(match error {
                TryLockError::WouldBlock => "the engine is busy; give each thread its own",
                TryLockError::Poisoned(_) => {
                    "an earlier call failed inside the engine; make another"
                }
            })
        })
    }

    fn signals(&self) -> MutexGuard<'_, Signals> {
        self.signals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new_signals(&self) -> Signals {
        let mut latest = self.signals();
        *latest = Signals::default();
        latest.clone()
    }
}

fn legal_moves(position: &Position, names: &[Bound<'_, PyAny>]) -> PyResult<Vec<Square>> {
    let legal = |name: &Bound<'_, PyAny>| {
        let (square, mut next) = (text::square(name)?, *position);
        next.play(square).map(|()| square).map_err(|cause| illegal(square, cause))
    };
    names.iter().map(legal).collect()
}

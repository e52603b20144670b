//! Many positions, shared out among threads that each fill their own rows of an array.

use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread;

use ninefold::{Position, Rules, Signals};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::{interrupt, position};

#[pyclass(module = "ninefold._native", frozen)]
pub struct Batch {
    positions: Vec<position::Position>,
    jobs: usize,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(items: &Bound<'_, PyAny>, jobs: Option<usize>) -> PyResult<Batch> {
        let (py, mut positions) = (items.py(), Vec::new());
        for (index, item) in items.try_iter()?.enumerate() {
            py.check_signals()?;
            positions.push(position::argument(&item?).map_err(|error| {
                let message = format!("position {index}: {}", error.value(py));
                if error.is_instance_of::<PyTypeError>(py) {
                    PyTypeError::new_err(message)
                } else {
                    PyValueError::new_err(message)
                }
            })?);
        }
        let jobs = jobs.map_or_else(|| thread::available_parallelism().map(usize::from), Ok)?;
        Ok(Batch { positions, jobs })
    }

    fn __len__(&self) -> usize {
        self.positions.len()
    }
}

impl Batch {
    /// Refuses a position whose game has other rules.
    pub fn check_rules(&self, py: Python<'_>, rules: Rules) -> PyResult<()> {
        self.positions.iter().enumerate().try_for_each(|(index, position)| {
            let placed = |error: PyErr| format!("position {index}: {}", error.value(py));
            position.under(rules).map(drop).map_err(|error| PyValueError::new_err(placed(error)))
        })
    }

    /// Calls `fill` for each position with its row. Each thread has the state that `begin` made for
    /// it, and takes `share` positions at a time.
    pub fn fill<Row: Send, State: Send>(
        &self,
        py: Python<'_>,
        rows: impl Iterator<Item = Row> + Send,
        share: usize,
        begin: impl Fn() -> PyResult<State> + Sync,
        fill: impl Fn(&mut State, &Position, Row, &Signals) + Sync,
    ) -> PyResult<()> {
        let (queue, signals) =
            (Mutex::new(self.positions.iter().map(|it| &it.0).zip(rows)), Signals::default());
        let work = |mut state: State| {
            while !signals.is_stopped() {
                let taken = Vec::from_iter(
                    queue.lock().unwrap_or_else(PoisonError::into_inner).by_ref().take(share),
                );
                if taken.is_empty() {
                    break;
                }
                for (position, row) in taken {
                    fill(&mut state, position, row, &signals);
                }
            }
        };
        interrupt::run(py, &signals, || {
            let jobs = self.jobs.min(self.positions.len().div_ceil(share));
            // One after another, so that each check for room sees the memory that the others took.
            let states = (0..jobs).map(|_| begin()).collect::<PyResult<Vec<State>>>()?;
            thread::scope(|scope| {
                let spawn = |state| thread::Builder::new().spawn_scoped(scope, || work(state));
                let workers: Result<Vec<_>, _> = states.into_iter().map(spawn).collect();
                for worker in workers.inspect_err(|_| signals.stop())? {
                    worker.join().unwrap_or_else(|panic| resume_unwind(panic));
                }
                Ok(())
            })
        })?
    }
}

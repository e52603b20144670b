//! Running jobs: on a thread of their own, or when a host with no threads finds time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crossbeam_channel::{Receiver, Sender};

use super::event::Event;
use crate::search::Searcher;

/// It may send events as it goes, and returns the one that ends it.
pub(super) type Job = Box<dyn FnOnce(&mut Searcher, &dyn Fn(Event)) -> Event + Send>;

/// Runs an engine's searches and other long jobs.
pub struct Worker {
    searcher: Arc<Mutex<Searcher>>,
    jobs: Receiver<Job>,
    events: Sender<Event>,
}

impl Worker {
    pub(super) fn new(
        searcher: Arc<Mutex<Searcher>>,
        jobs: Receiver<Job>,
        events: Sender<Event>,
    ) -> Worker {
        Worker { searcher, jobs, events }
    }

    /// Runs each job as it comes, until the engine is dropped.
    pub(crate) fn run(self) {
        self.jobs.iter().for_each(|job| self.perform(job));
    }

    /// Whether a job is waiting to be run.
    #[cfg(feature = "unstable")]
    pub fn has_job(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Runs the job that is waiting, if there is one.
    #[cfg(feature = "unstable")]
    pub fn run_waiting(&self) {
        self.jobs.try_iter().take(1).for_each(|job| self.perform(job));
    }

    fn perform(&self, job: Job) {
        // If nobody is listening, the program is on its way out.
        let send = |event: Event| drop(self.events.send(event));
        let last = job(&mut lock(&self.searcher), &send);
        send(last);
    }
}

pub(super) fn lock(searcher: &Mutex<Searcher>) -> MutexGuard<'_, Searcher> {
    searcher.lock().unwrap_or_else(PoisonError::into_inner)
}

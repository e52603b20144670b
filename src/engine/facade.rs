//! The engine as a protocol sees it. Starting work never blocks, and results come back as events.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, unbounded};
use web_time::Instant;

use super::event::Event;
use super::options::{Options, Setting, SettingError};
use super::worker::{Job, Worker, lock};
use crate::eval::{SimdPath, Wdl};
use crate::game::{Position, Square, perft};
use crate::platform;
use crate::review::review;
use crate::search::bench;
use crate::search::{Evaluation, Limits, Searcher, Signals, Update};
use crate::solver::Value;

/// A timed search keeps quiet this long, since in fast games each report costs real strength.
const QUIET_START: Duration = Duration::from_millis(20);
/// `stop` leaves a perft this long to finish, so that a piped `go perft 6`, `quit` is answered.
const PERFT_GRACE: Duration = Duration::from_secs(1);

/// Runs one job at a time. Its other methods wait for a running job to end.
pub(crate) struct Engine {
    options: Options,
    searcher: Arc<Mutex<Searcher>>,
    jobs: Sender<Job>,
    events: Receiver<Event>,
}

impl Engine {
    /// An engine, and the worker that the caller must run for it.
    pub fn new(searcher: Searcher, options: Options) -> (Engine, Worker) {
        searcher.prepare();
        let searcher = Arc::new(Mutex::new(searcher));
        let (jobs, job_queue) = unbounded();
        let (event_sender, events) = unbounded();
        let worker = Worker::new(Arc::clone(&searcher), job_queue, event_sender);
        (Engine { options, searcher, jobs, events }, worker)
    }

    pub fn events(&self) -> &Receiver<Event> {
        &self.events
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn set(&mut self, setting: Setting) -> Result<(), SettingError> {
        let searcher = &mut lock(&self.searcher);
        self.options.apply(setting, searcher).inspect(|()| searcher.prepare())
    }

    pub fn new_game(&mut self) {
        lock(&self.searcher).new_game();
    }

    /// Does the loading that would otherwise fall on the clock of a first `solve` or book move.
    pub fn prepare(&self) {
        if self.options.own_book {
            self.options.opening_tree();
        }
        lock(&self.searcher).prepare_solver();
    }

    pub fn evaluate(&self, position: &Position) -> (Evaluation, Wdl) {
        lock(&self.searcher).evaluate(position)
    }

    pub fn search(&self, position: Position, limits: Limits, signals: Signals) {
        self.submit(Box::new(move |searcher, send| {
            let mut listener = |update: Update| match update {
                Update::Lines(report) if limits.is_timed() && report.time < QUIET_START => {}
                Update::Lines(report) => send(Event::Progress(report)),
                Update::Pulse(nodes, time) => send(Event::Pulse(nodes, time)),
            };
            let report = searcher.run(&position, &limits, &signals, Some(&mut listener));
            // A win or a loss shows as `mate`, but no score can tell a draw from a level game.
            if report.proven() == Some(Value::Draw) {
                send(Event::Value(Some(Value::Draw)));
            }
            Event::SearchDone(report)
        }));
    }

    pub fn solve(&self, position: Position, limits: Limits, signals: Signals) {
        self.submit(Box::new(move |searcher, send| {
            let solution = searcher.solve_with(&position, &limits, &signals, |nodes, time| {
                send(Event::Pulse(nodes, time))
            });
            let report = searcher.report_of(&position, &solution, &limits.search_moves);
            send(Event::Value(solution.value));
            Event::SearchDone(report)
        }));
    }

    pub fn review(&self, start: Position, moves: Vec<Square>, nodes: u64, signals: Signals) {
        let rules = self.options.rules;
        self.submit(Box::new(move |searcher, _| {
            let verdicts = review(start, &moves, rules, searcher, nodes, &signals);
            Event::ReviewDone(if signals.is_stopped() { Vec::new() } else { verdicts })
        }));
    }

    pub fn perft(&self, position: Position, depth: u32, signals: Signals) {
        self.submit(Box::new(move |_, send| {
            let Some(below) = depth.checked_sub(1) else { return Event::PerftDone(Some(1)) };
            let start = Instant::now();
            let give_up = || {
                platform::pause();
                signals.is_stopped() && start.elapsed() > PERFT_GRACE
            };
            let count = |square: Square| {
                perft(&position.after(square), below, &give_up)
                    .inspect(|&count| send(Event::PerftMove(square, count)))
            };
            Event::PerftDone(position.legal_moves().map(count).sum())
        }));
    }

    pub fn bench(&self, simd: Option<SimdPath>) {
        self.submit(Box::new(move |searcher, _| {
            // A searcher of its own leaves the game alone, and no option changes the count.
            let own = Searcher::with_network(Options::default().hash, searcher.network().clone());
            Event::BenchDone(own.map(|mut own| {
                own.set_simd(simd.unwrap_or(searcher.simd()));
                bench::run(&mut own, bench::DEFAULT_DEPTH)
            }))
        }));
    }

    fn submit(&self, job: Job) {
        // If the worker is gone, the closed event channel tells the caller.
        drop(self.jobs.send(job));
    }
}

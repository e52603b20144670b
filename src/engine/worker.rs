//! The worker thread. Starting work never blocks, and results come back as events.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::{Options, Setting, SettingError};
use crate::eval::{SimdPath, Wdl};
use crate::game::{Position, Square, perft};
use crate::memory::OutOfMemory;
use crate::review::{MoveReview, review};
use crate::search::bench::{self, Bench};
use crate::search::{Evaluation, FULL_STRENGTH, Limits, Report, Searcher, Signals};
use crate::solver::Value;

/// A timed search keeps quiet this long, since in fast games each report costs real strength.
const QUIET_START: Duration = Duration::from_millis(20);
/// `stop` leaves a perft this long to finish, so that a piped `go perft 6`, `quit` is answered.
const PERFT_GRACE: Duration = Duration::from_secs(1);

pub(crate) enum Event {
    Progress(Report),
    SearchDone(Report),
    /// The nodes and time so far.
    SolverProgress(u64, Duration),
    /// What a solve found, or a draw that a search proved. A `SearchDone` follows with the move.
    Value(Option<Value>),
    /// A verdict on each move, or on none if the review was stopped.
    ReviewDone(Vec<MoveReview>),
    PerftMove(Square, u64),
    /// The total, unless the count was stopped.
    PerftDone(Option<u64>),
    BenchDone(Result<Bench, OutOfMemory>),
}

/// It may send events as it goes, and returns the one that ends it.
type Job = Box<dyn FnOnce(&mut Searcher, &dyn Fn(Event)) -> Event + Send>;

/// Runs one job at a time. Its other methods wait for a running job to end.
pub(crate) struct Engine {
    options: Options,
    searcher: Arc<Mutex<Searcher>>,
    jobs: Sender<Job>,
    events: Receiver<Event>,
}

impl Engine {
    pub fn start(searcher: Searcher, options: Options) -> io::Result<Engine> {
        let searcher = Arc::new(Mutex::new(searcher));
        let (jobs, job_queue) = unbounded::<Job>();
        let (event_sender, events) = unbounded();
        let shared = Arc::clone(&searcher);
        thread::Builder::new().name("search".to_owned()).spawn(move || {
            // If nobody is listening, the program is on its way out.
            let send = |event: Event| drop(event_sender.send(event));
            for job in job_queue {
                let last = job(&mut lock(&shared), &send);
                send(last);
            }
        })?;
        Ok(Engine { options, searcher, jobs, events })
    }

    pub fn events(&self) -> &Receiver<Event> {
        &self.events
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn set(&mut self, setting: Setting) -> Result<(), SettingError> {
        self.options.apply(setting, &mut lock(&self.searcher))
    }

    pub fn new_game(&mut self) {
        lock(&self.searcher).new_game();
    }

    /// Does the loading that would otherwise fall on the clock of a first `solve`.
    pub fn prepare(&self) {
        lock(&self.searcher).prepare_solver();
    }

    pub fn evaluate(&self, position: &Position) -> (Evaluation, Wdl) {
        lock(&self.searcher).evaluate(position)
    }

    pub fn search(&self, position: Position, limits: Limits, signals: Signals) {
        self.submit(Box::new(move |searcher, send| {
            let report = searcher.search_with(&position, &limits, &signals, |report| {
                if !limits.is_timed() || report.time >= QUIET_START {
                    send(Event::Progress(report));
                }
            });
            // A win or a loss shows as `mate`, but no score can tell a draw from a level game.
            if report.is_proven_draw {
                send(Event::Value(Some(Value::Draw)));
            }
            Event::SearchDone(report)
        }));
    }

    pub fn solve(&self, position: Position, limits: Limits, signals: Signals) {
        self.submit(Box::new(move |searcher, send| {
            let solution = searcher.solve_with(&position, &limits, &signals, |nodes, time| {
                send(Event::SolverProgress(nodes, time))
            });
            let report = searcher.report_of(&position, &solution, &limits.search_moves);
            send(Event::Value(solution.value));
            Event::SearchDone(report)
        }));
    }

    pub fn review(&self, start: Position, moves: Vec<Square>, nodes: u64, signals: Signals) {
        let level = self.options.level;
        self.submit(Box::new(move |searcher, _| {
            searcher.set_level(FULL_STRENGTH);
            let verdicts = review(start, &moves, searcher, nodes, &signals);
            searcher.set_level(level);
            Event::ReviewDone(if signals.is_stopped() { Vec::new() } else { verdicts })
        }));
    }

    pub fn perft(&self, position: Position, depth: u32, signals: Signals) {
        self.submit(Box::new(move |_, send| {
            let Some(below) = depth.checked_sub(1) else { return Event::PerftDone(Some(1)) };
            let start = Instant::now();
            let give_up = || signals.is_stopped() && start.elapsed() > PERFT_GRACE;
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

fn lock(searcher: &Mutex<Searcher>) -> MutexGuard<'_, Searcher> {
    searcher.lock().unwrap_or_else(PoisonError::into_inner)
}

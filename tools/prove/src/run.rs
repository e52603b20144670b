//! `ninefold-prove run`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use crossbeam_channel::{Receiver, Sender, unbounded};
use foldhash::HashSet;
use ninefold::Value;
use serde_json::json;

use crate::check::Claim;
use crate::folder::{Folder, Task};
use crate::job::{Job, NODES_PER_NUMBER, Order, Report};
use crate::subject::{DEFAULT_JOB_NODES, Subject};
use crate::tree::Tree;
use crate::worker::{Memory, Worker};

const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);
/// A plan takes time in step with the tree, so it stands until the tree has grown by one part in this.
const GROWTH_BETWEEN_PLANS: u64 = 500;

/// Proves a position, and leaves a certificate. Run it again to go on after a kill
#[derive(clap::Args)]
pub struct Run {
    /// Where all the proof's files are kept
    folder: PathBuf,
    #[command(flatten)]
    subject: Subject,
    /// Does no job, but lists those that are ready for `work`, and ends
    #[arg(long, conflicts_with_all = ["threads", "hash"])]
    hand_out: bool,
    /// How many jobs to do at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    memory: Memory,
}

enum Plan {
    Proven(Value),
    /// The jobs that are ready, and the nodes that the current question still seems to need.
    Open {
        jobs: Vec<Job>,
        nodes_left: Option<f64>,
    },
}

impl Run {
    pub fn run(mut self) -> Result<()> {
        let folder = Folder(&self.folder);
        let begun = folder.task()?;
        let expected = begun.map_or_else(|| self.subject.guess(), |task| Ok(task.expected))?;
        let (fen, rules) = (expected.position.to_string(), expected.rules.to_string());
        let name = self.folder.display();
        ensure!(self.subject.fits(&expected)?, "{name} holds the proof of {fen} under {rules}");
        let _lock = folder.lock()?;
        if begun.is_none() {
            folder.check_unused()?;
        }
        self.subject.job_nodes = self.subject.job_nodes.or(begun.and_then(|task| task.job_nodes));
        folder.set_task(&Task { expected, job_nodes: self.subject.job_nodes })?;

        let (tree, value, jobs, nodes_left) = loop {
            let mut tree = folder.tree(expected.rules)?;
            if !self.hand_out {
                self.work_here(&folder, &mut tree, &expected)?;
            }
            match plan(&tree, &expected) {
                Plan::Proven(value) if folder.finish(&tree, &Claim { value, ..expected })? => {
                    break (tree, value.to_string(), Vec::new(), Some(0.0));
                }
                Plan::Proven(_) => {}
                Plan::Open { jobs, nodes_left } => {
                    break (tree, "unknown".to_owned(), jobs, nodes_left);
                }
            }
        };
        folder.hand_out(&Vec::from_iter(jobs.iter().map(|&job| self.order(job))))?;
        ninefold_shared::print(json!({
            "fen": fen,
            "rules": rules,
            "value": value,
            "jobs_done": tree.reports,
            "jobs_ready": jobs.len(),
            "nodes": tree.cost.nodes,
            "nodes_left": nodes_left.map(f64::round),
            "certificate_nodes": tree.cost.certificate_nodes,
            "cpu_seconds": (tree.cost.cpu_seconds * 100.0).round() / 100.0,
        }))
    }

    fn order(&self, job: Job) -> Order {
        Order { job, budget: self.subject.job_nodes.unwrap_or(DEFAULT_JOB_NODES) }
    }

    fn work_here(&self, folder: &Folder<'_>, tree: &mut Tree, expected: &Claim) -> Result<()> {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.threads.map_or(cores, usize::from);
        thread::scope(|scope| {
            let ((orders, queue), (outbox, reports)) = (unbounded::<Order>(), unbounded());
            for _ in 0..threads {
                let (mut worker, queue, outbox) =
                    (Worker::new(self.memory)?, queue.clone(), outbox.clone());
                let mut work = move |order: Order| {
                    let finished = worker.work(&order)?;
                    folder.store(&finished).map(|()| finished.report)
                };
                thread::Builder::new().spawn_scoped(scope, move || {
                    queue.iter().all(|order| outbox.send(work(order)).is_ok())
                })?;
            }
            drop(outbox);
            self.direct(tree, expected, threads, &orders, &reports)
        })
    }

    /// Keeps `threads` workers busy until the position is proven and all have reported.
    fn direct(
        &self,
        tree: &mut Tree,
        expected: &Claim,
        threads: usize,
        orders: &Sender<Order>,
        reports: &Receiver<Result<Report>>,
    ) -> Result<()> {
        let (mut under_way, mut last_note) = (HashSet::default(), Instant::now());
        while let Plan::Open { mut jobs, nodes_left } = plan(tree, expected) {
            if last_note.elapsed() >= PROGRESS_INTERVAL {
                last_note = Instant::now();
                note_progress(tree, jobs.len(), nodes_left);
            }
            let turns = 1 + tree.reports / GROWTH_BETWEEN_PLANS;
            jobs.truncate(threads + turns as usize);
            jobs.retain(|job| !under_way.contains(&job.name()));
            let mut jobs = jobs.into_iter();
            for _ in 0..turns {
                for job in jobs.by_ref().take(threads - under_way.len()) {
                    under_way.insert(job.name());
                    orders.send(self.order(job))?;
                }
                let report = reports.recv()??;
                under_way.remove(&report.job.name());
                tree.add(&report, |_| true)?;
                if jobs.len() == 0 {
                    break;
                }
            }
        }
        reports.iter().take(under_way.len()).try_for_each(|report| tree.add(&report?, |_| true))
    }
}

/// Asks first whether the favourite wins, since a yes settles it.
fn plan(tree: &Tree, expected: &Claim) -> Plan {
    let Claim { rules, position, value } = *expected;
    let mover = position.side_to_move();
    let mut questions = [(mover, Value::Win), (!mover, Value::Loss)];
    if value == Value::Loss {
        questions.reverse();
    }
    for (attacker, value_if_yes) in questions {
        let survey = tree.survey(Job { rules, attacker, position });
        match survey.numbers().and_then(|numbers| numbers.answer()) {
            Some(true) => return Plan::Proven(value_if_yes),
            Some(false) => {}
            None => {
                let aim = survey.aim(value == value_if_yes);
                let nodes_left =
                    survey.numbers().map(|numbers| numbers.work(aim) * NODES_PER_NUMBER);
                return Plan::Open { jobs: survey.leaves(aim), nodes_left };
            }
        }
    }
    Plan::Proven(Value::Draw)
}

fn note_progress(tree: &Tree, ready: usize, nodes_left: Option<f64>) {
    let (done, nodes) = (tree.reports, tree.cost.nodes as f64);
    let left = nodes_left.map_or(String::new(), |left| {
        let hours = left / nodes * tree.cost.cpu_seconds / 3600.0;
        format!(", roughly {left:.0e} left ({hours:.2} core-hours)")
    });
    ninefold_shared::note(format_args!("{done} jobs done, {ready} ready; {nodes:.2e} nodes{left}"));
}

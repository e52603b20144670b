//! Doing one job. The same job, budget and table size always give the same answer.

use anyhow::Result;
use cpu_time::ThreadTime;
use ninefold::unstable::proving::{Inquiry, Workspace};
use ninefold::{Limits, Searcher, Square};

use crate::certify;
use crate::job::{Answer, Branch, Cost, Job, NODES_PER_NUMBER, Numbers, Order, Report};

/// A job first gets one part in so many of its budget, to show how large it is.
const TRIAL_SHARE: u64 = 64;
/// It gets the rest only if it seems to need less than this share, since a failed job is wasted.
const SAFE_SHARE: f64 = 0.4;
/// The search's chances are not trusted to be nearer than this to 0 or 1.
const LEAST_DOUBT: f64 = 0.01;
const SEARCH_HASH: usize = 8;
/// A child that the trial settled must still be done as a job, so its numbers are kept from zero.
const NUMBERS: (f64, f64) = (0.01, 1e30);

#[derive(Clone, Copy, clap::Args)]
pub struct Memory {
    /// The size of each worker's table
    #[arg(long, value_name = "MB", default_value_t = 128, value_parser = clap::value_parser!(u32).range(1..))]
    hash: u32,
}

pub struct Worker {
    workspace: Workspace,
    searcher: Searcher,
}

/// The report on a job, with its part of the certificate unless it was split.
pub struct Finished {
    pub report: Report,
    pub part: Vec<u8>,
}

impl Worker {
    pub fn new(memory: Memory) -> Result<Worker> {
        let mut searcher = Searcher::new(SEARCH_HASH)?;
        searcher.set_multi_pv(Square::all().count());
        Ok(Worker { workspace: Workspace::new(memory.hash as usize)?, searcher })
    }

    pub fn work(&mut self, &Order { job, budget }: &Order) -> Result<Finished> {
        let start = ThreadTime::try_now()?;
        let mut inquiry = self.workspace.ask(job.question());
        let trial = budget.div_ceil(TRIAL_SHARE);
        let mut answer = solve(&job, &mut inquiry, trial);
        if let Answer::Split(branches) = &answer {
            let Numbers { proof, disproof } = numbers(&job, branches);
            if proof.min(disproof) * NODES_PER_NUMBER < SAFE_SHARE * budget as f64 {
                answer = solve(&job, &mut inquiry, budget);
            }
        }
        let (mut cost, mut part) = (Cost { nodes: inquiry.nodes(), ..Cost::default() }, Vec::new());
        match &mut answer {
            Answer::Wins(wins) => {
                part = certify::whole_part(job.goal(*wins), &job.position, &mut inquiry)?;
                cost.certificate_nodes = inquiry.nodes() - cost.nodes;
            }
            Answer::Split(branches) => {
                cost.nodes += seed(&job, branches, &mut self.searcher, trial)
            }
        }
        cost.cpu_seconds = start.try_elapsed()?.as_secs_f64();
        Ok(Finished { report: Report { job, cost, answer }, part })
    }
}

fn solve(job: &Job, inquiry: &mut Inquiry<'_>, node_limit: u64) -> Answer {
    let wanted = job.mover_wants(true);
    let verdict = job.question().verdict(&job.position);
    match verdict.or_else(|| Some(inquiry.answer(&job.position, node_limit)?.is_some())) {
        Some(mover_succeeds) => Answer::Wins(mover_succeeds == wanted),
        None => {
            let bounded = |number: f32| f64::from(number).clamp(NUMBERS.0, NUMBERS.1);
            let branches = inquiry.children(&job.position).into_iter().map(|(square, child)| {
                let numbers = Numbers::new(wanted, bounded(child.disproof), bounded(child.proof));
                Branch { square, numbers }
            });
            Answer::Split(branches.collect())
        }
    }
}

fn numbers(job: &Job, branches: &[Branch]) -> Numbers {
    Numbers::combine(job, branches.iter().map(|branch| branch.numbers))
}

/// Makes each move dearer by how much worse its odds are than the best move's in an alpha-beta
/// search, which judges a large position better than the solver does. Returns the search's nodes.
fn seed(job: &Job, branches: &mut [Branch], searcher: &mut Searcher, nodes: u64) -> u64 {
    let wanted = job.mover_wants(true);
    searcher.set_rules(job.rules);
    searcher.new_game();
    let report = searcher.search(&job.position, &Limits::nodes(nodes));
    let odds = report.lines.iter().map(|line| {
        let chance = if wanted { line.wdl.win } else { 1.0 - line.wdl.loss };
        let chance = chance.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT);
        (line.moves.first(), chance / (1.0 - chance))
    });
    let best = odds.clone().map(|(_, odds)| odds).fold(0.0, f64::max);
    for (first, odds) in odds {
        if let Some(branch) = branches.iter_mut().find(|branch| Some(&branch.square) == first) {
            let dearer = branch.numbers.work(wanted) * best / odds;
            branch.numbers = Numbers::new(wanted, dearer, branch.numbers.work(!wanted));
        }
    }
    report.nodes
}

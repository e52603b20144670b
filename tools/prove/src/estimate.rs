//! `ninefold-prove estimate`: Knuth's estimate of the size of a tree, from random paths down it.

use std::collections::hash_map::Entry;

use anyhow::{Context, Result};
use foldhash::HashMap;
use ninefold::Value;
use ninefold_shared::Progress;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use serde_json::json;

use crate::job::{self, Answer, Child, Job, Order, Report};
use crate::json::ValueName;
use crate::subject::{DEFAULT_JOB_NODES, Subject};
use crate::worker::{Finished, Memory, Worker};

/// Replies are drawn by their foreseen size, but for this share, in case that is far too low.
const EVEN_SHARE: f64 = 0.15;
const RESAMPLES: usize = 2000;

/// Estimates what `run` would cost, from random paths down the proof
#[derive(clap::Args)]
pub struct Estimate {
    #[command(flatten)]
    subject: Subject,
    /// The value to prove for the side to move: win, draw or loss [default: what a search expects]
    #[arg(long, value_parser = value_named)]
    value: Option<Value>,
    /// How many paths to sample. Each takes about one job
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(2..))]
    paths: u32,
    /// The same seed and settings give the same paths
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    memory: Memory,
}

fn value_named(name: &str) -> Result<Value> {
    Ok(ValueName::deserialize(json!(name.to_lowercase()))?)
}

/// What the whole proof would cost, if every path were like one.
#[derive(Clone, Copy, Default)]
struct Sample {
    jobs: f64,
    nodes: f64,
    seconds: f64,
    bytes: f64,
}

impl Estimate {
    pub fn run(&self) -> Result<()> {
        let mut claim = self.subject.guess()?;
        claim.value = self.value.unwrap_or(claim.value);
        let mut sampler = Sampler {
            worker: Worker::new(self.memory)?,
            budget: self.subject.job_nodes.unwrap_or(DEFAULT_JOB_NODES),
            done: HashMap::default(),
            rng: Pcg64::seed_from_u64(self.seed),
        };
        let progress = Progress::new("paths", 0, self.paths.into());
        let (mut samples, mut refuted) = (Vec::new(), 0);
        for _ in 0..self.paths {
            let (mut sample, mut holds) = (Sample::default(), true);
            for goal in claim.goals() {
                holds &= sampler.walk(Job::new(goal, claim.position), goal.wins, &mut sample)?;
            }
            refuted += u32::from(!holds);
            samples.push(sample);
            progress.advance(1, String::new());
        }
        progress.clear();
        let mut interval = |of: fn(&Sample) -> f64| {
            let [low, mean, high] =
                interval(&Vec::from_iter(samples.iter().map(of)), &mut sampler.rng);
            json!({ "low": rounded(low), "mean": rounded(mean), "high": rounded(high) })
        };
        ninefold_shared::print(json!({
            "fen": claim.position.to_string(),
            "rules": claim.rules.to_string(),
            "assumed": claim.value.to_string(),
            "paths": self.paths,
            "refuted_paths": refuted,
            "jobs": interval(|sample| sample.jobs),
            "nodes": interval(|sample| sample.nodes),
            "core_hours": interval(|sample| sample.seconds / 3600.0),
            "bytes": interval(|sample| sample.bytes),
        }))
    }
}

struct Sampler {
    worker: Worker,
    budget: u64,
    /// Each job's report and the size of its part, by name, since paths share their first jobs.
    done: HashMap<String, (Report, usize)>,
    rng: Pcg64,
}

impl Sampler {
    /// Adds one path's jobs to `sample`, each divided by the chance of reaching it. Returns whether
    /// the last job had the answer `wins`.
    fn walk(&mut self, mut job: Job, wins: bool, sample: &mut Sample) -> Result<bool> {
        let mut weight = 1.0;
        loop {
            let (report, bytes) = match self.done.entry(job.name()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let order = Order { job, budget: self.budget };
                    let Finished { report, part } = self.worker.work(&order)?;
                    new.insert((report, part.len()))
                }
            };
            sample.jobs += weight;
            sample.nodes += weight * report.cost.nodes as f64;
            sample.seconds += weight * report.cost.cpu_seconds;
            sample.bytes += weight * *bytes as f64;
            let mut children = match &report.answer {
                Answer::Wins(answer) => return Ok(*answer == wins),
                Answer::Split(branches) => job::children(&report.job, branches)?,
            };
            children.retain(|child| !child.is_repeat);
            let work = |child: &Child| child.numbers.work(wins);
            job = if job.mover_wants(wins) {
                children.iter().min_by(|a, b| work(a).total_cmp(&work(b))).context("no move")?.job
            } else {
                let (total, count) =
                    (children.iter().map(work).sum::<f64>(), children.len() as f64);
                let chance =
                    |child: &Child| EVEN_SHARE / count + (1.0 - EVEN_SHARE) * work(child) / total;
                let child = children.choose_weighted(&mut self.rng, chance)?;
                weight /= chance(child);
                child.job
            };
        }
    }
}

/// The mean of `values`, between the ends of a 95% bootstrap interval for it.
fn interval(values: &[f64], rng: &mut Pcg64) -> [f64; 3] {
    let count = values.len() as f64;
    let resample = |_| values.iter().filter_map(|_| values.choose(rng)).sum::<f64>() / count;
    let mut means: Vec<f64> = (0..RESAMPLES).map(resample).collect();
    means.sort_by(f64::total_cmp);
    [means[RESAMPLES / 40], values.iter().sum::<f64>() / count, means[RESAMPLES - RESAMPLES / 40]]
}

/// To three significant digits.
fn rounded(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}

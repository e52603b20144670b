//! The top of a proof: proof-number search, with jobs as its leaves.
//!
//! It is made from the reports alone, so there is no other state to lose.

use anyhow::{Result, ensure};
use foldhash::{HashMap, HashSet};
use ninefold::Square;

use crate::job::{self, Answer, Child, Cost, Job, Numbers, Report};

/// A move that has been split is kept until it looks this many times as dear as a new one.
const PERSISTENCE: f64 = 4.0;
/// The expected answer is given up when the other one looks this many times as cheap.
const CHANGE_OF_MIND: f64 = 64.0;

#[derive(Default)]
pub struct Tree {
    /// Every job that has a report, by its name.
    nodes: HashMap<String, Node>,
    /// Every answer that was reported, even if its strategy is gone.
    answers: HashMap<String, bool>,
    pub cost: Cost,
    pub reports: u64,
}

enum Node {
    Settled(bool),
    Split(Job, Vec<Child>),
}

/// A part of the certificate that only cites others.
pub struct CitingPart {
    pub job: Job,
    pub moves: Vec<Square>,
}

impl Tree {
    /// An answer counts only if its strategy is at hand. Otherwise its job will be done again.
    pub fn add(&mut self, report: &Report, has_part: impl Fn(bool) -> bool) -> Result<()> {
        let (job, name) = (report.job, report.job.name());
        match &report.answer {
            &Answer::Wins(wins) => {
                let earlier = self.answers.insert(name.clone(), wins);
                ensure!(earlier != Some(!wins), "two results disagree about {}", job.position);
                if has_part(wins) {
                    self.nodes.insert(name, Node::Settled(wins));
                }
            }
            Answer::Split(branches) => {
                let children = job::children(&job, branches)?;
                self.nodes.entry(name).or_insert(Node::Split(job, children));
            }
        }
        self.cost = [self.cost, report.cost].into_iter().sum();
        self.reports += 1;
        Ok(())
    }

    /// How the question of `root` stands.
    pub fn survey(&self, root: Job) -> Survey<'_> {
        let mut survey = Survey { tree: self, root, numbers: HashMap::default() };
        survey.evaluate(&root.name());
        survey
    }
}

pub struct Survey<'a> {
    tree: &'a Tree,
    root: Job,
    /// Those of the jobs that have a report.
    numbers: HashMap<&'a str, Numbers>,
}

impl<'a> Survey<'a> {
    fn evaluate(&mut self, name: &str) {
        let Some((name, node)) = self.tree.nodes.get_key_value(name) else { return };
        if self.numbers.contains_key(name.as_str()) {
            return;
        }
        let numbers = match node {
            Node::Settled(wins) => Numbers::new(*wins, 0.0, f64::INFINITY),
            Node::Split(job, children) => {
                children.iter().for_each(|child| self.evaluate(&child.name));
                let distinct = children.iter().filter(|child| !child.is_repeat);
                Numbers::combine(job, distinct.map(|child| self.numbers_of(child)))
            }
        };
        self.numbers.insert(name, numbers);
    }

    fn numbers_of(&self, child: &Child) -> Numbers {
        self.numbers.get(child.name.as_str()).copied().unwrap_or(child.numbers)
    }

    /// The root's numbers, once it has a report.
    pub fn numbers(&self) -> Option<Numbers> {
        self.numbers.get(self.root.name().as_str()).copied()
    }

    /// The answer to work towards.
    pub fn aim(&self, expected: bool) -> bool {
        let is_unlikely =
            |numbers: Numbers| numbers.work(expected) > CHANGE_OF_MIND * numbers.work(!expected);
        expected != self.numbers().is_some_and(is_unlikely)
    }

    /// The children that the cheapest proof of the answer `wins` goes through.
    fn needed(&self, job: &Job, children: &'a [Child], wins: bool) -> Vec<&'a Child> {
        if !job.mover_wants(wins) {
            return children.iter().collect();
        }
        let price = |child: &Child| match self.numbers.get(child.name.as_str()) {
            Some(numbers) => numbers.work(wins) / PERSISTENCE,
            None => child.numbers.work(wins),
        };
        Vec::from_iter(children.iter().min_by(|a, b| price(a).total_cmp(&price(b))))
    }

    /// The open leaves of the cheapest proof of `wins`. The largest come first, since they are the
    /// likeliest to show that a move above them is wrong.
    pub fn leaves(&self, wins: bool) -> Vec<Job> {
        let (mut leaves, mut seen) = (Vec::new(), HashSet::default());
        let root = self.root.name();
        let mut stack = vec![(root.as_str(), self.root, 0.0)];
        while let Some((name, job, work)) = stack.pop() {
            match self.tree.nodes.get(name) {
                _ if !seen.insert(name) => {}
                None => leaves.push((job, work)),
                Some(Node::Split(job, children)) if self.numbers[name].answer().is_none() => {
                    let needed = self.needed(job, children, wins).into_iter();
                    stack
                        .extend(needed.map(|it| (it.name.as_str(), it.job, it.numbers.work(wins))));
                }
                Some(_) => {}
            }
        }
        leaves.sort_by(|a, b| b.1.total_cmp(&a.1));
        leaves.into_iter().map(|(job, _)| job).collect()
    }

    /// For a root that is answered: the parts of its proof that only cite others, and the files of all its parts.
    pub fn proof(&self, wins: bool) -> (Vec<CitingPart>, HashSet<String>) {
        let (mut citing_parts, mut parts, mut stack) =
            (Vec::new(), HashSet::default(), vec![self.root]);
        while let Some(job) = stack.pop() {
            if parts.insert(job.part_name(wins))
                && let Some(Node::Split(job, children)) = self.tree.nodes.get(&job.name())
            {
                let needed = self.needed(job, children, wins);
                stack.extend(needed.iter().map(|child| child.job));
                citing_parts.push(CitingPart {
                    job: *job,
                    moves: needed.iter().map(|it| it.square).collect(),
                });
            }
        }
        (citing_parts, parts)
    }
}

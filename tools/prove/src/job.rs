//! A job, and the report on it.

use std::iter::Sum;

use anyhow::{Result, ensure};
use ninefold::unstable::proving::Question;
use ninefold::{Player, Position, Rules, Square};
use serde::{Deserialize, Serialize};

use crate::check::{Goal, State};
use crate::json::{PlayerName, text};

/// Jobs take about this many nodes for each unit of a proof number.
pub const NODES_PER_NUMBER: f64 = 8.0;

/// To find out whether `attacker` wins `position`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Job {
    #[serde(with = "text")]
    pub rules: Rules,
    #[serde(with = "PlayerName")]
    pub attacker: Player,
    #[serde(with = "text", rename = "fen")]
    pub position: Position,
}

impl Job {
    /// The job that would show `goal` to be reached from `position`.
    pub fn new(goal: Goal, position: Position) -> Job {
        Job { rules: goal.rules, attacker: goal.attacker, position }
    }

    /// Transpositions and mirror images share a name, and no other jobs do.
    pub fn name(&self) -> String {
        let attacker = if self.attacker == Player::X { 'x' } else { 'o' };
        format!("{attacker}-{}", State::new(&self.position).name())
    }

    pub fn question(&self) -> Question {
        Question { attacker: self.attacker, rules: self.rules }
    }

    pub fn goal(&self, wins: bool) -> Goal {
        Goal { rules: self.rules, attacker: self.attacker, wins }
    }

    /// The file of the strategy that bears out this answer.
    pub fn part_name(&self, wins: bool) -> String {
        self.goal(wins).file_name(&State::new(&self.position))
    }

    /// Whether the side to move is the one who wants this answer.
    pub fn mover_wants(&self, wins: bool) -> bool {
        (self.position.side_to_move() == self.attacker) == wins
    }

    pub fn after(mut self, square: Square) -> Result<Job> {
        self.position.play(square)?;
        Ok(self)
    }
}

/// A line of the file of jobs.
#[derive(Serialize, Deserialize)]
pub struct Order {
    #[serde(flatten)]
    pub job: Job,
    /// The job is split if it needs more nodes than this.
    pub budget: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    #[serde(flatten)]
    pub job: Job,
    #[serde(flatten)]
    pub cost: Cost,
    #[serde(flatten)]
    pub answer: Answer,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    /// Whether the attacker wins.
    Wins(bool),
    /// The job was too large. These are the moves that the rules alone do not refute.
    Split(Vec<Branch>),
}

/// A move, with the estimated work of showing that the attacker wins after it, and that they do not.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Branch {
    #[serde(with = "text", rename = "move")]
    pub square: Square,
    #[serde(flatten)]
    pub numbers: Numbers,
}

/// Proof and disproof numbers, for the attacker. Zero means done.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Numbers {
    pub proof: f64,
    pub disproof: f64,
}

impl Numbers {
    /// Those of a position for which showing the answer `wins` takes `work`, and the other answer
    /// takes `other`.
    pub fn new(wins: bool, work: f64, other: f64) -> Numbers {
        let (proof, disproof) = if wins { (work, other) } else { (other, work) };
        Numbers { proof, disproof }
    }

    /// The mover needs one child to go their way, and the opponent needs them all.
    pub fn combine(job: &Job, children: impl IntoIterator<Item = Numbers>) -> Numbers {
        let (wanted, mut least, mut sum) = (job.mover_wants(true), f64::INFINITY, 0.0);
        for child in children {
            (least, sum) = (least.min(child.work(wanted)), sum + child.work(!wanted));
        }
        Numbers::new(wanted, least, sum)
    }

    /// The work of showing this answer.
    pub fn work(self, wins: bool) -> f64 {
        if wins { self.proof } else { self.disproof }
    }

    pub fn answer(self) -> Option<bool> {
        [true, false].into_iter().find(|&wins| self.work(wins) == 0.0)
    }
}

/// A move of a split job, and the job after it.
pub struct Child {
    pub square: Square,
    pub numbers: Numbers,
    pub job: Job,
    pub name: String,
    /// Whether an earlier move leads to the same job.
    pub is_repeat: bool,
}

pub fn children(job: &Job, branches: &[Branch]) -> Result<Vec<Child>> {
    ensure!(!branches.is_empty(), "it splits the job into nothing");
    let mut children: Vec<Child> = Vec::new();
    for &Branch { square, numbers } in branches {
        ensure!(numbers.proof.min(numbers.disproof) > 0.0, "a number is not above zero");
        let job = job.after(square)?;
        let name = job.name();
        let is_repeat = children.iter().any(|child| child.name == name);
        children.push(Child { square, numbers, job, name, is_repeat });
    }
    Ok(children)
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cost {
    /// The nodes that it took to find the answer.
    pub nodes: u64,
    /// The nodes that it then took to write the strategy out.
    pub certificate_nodes: u64,
    /// The processor time of both.
    pub cpu_seconds: f64,
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Cost>>(costs: I) -> Cost {
        costs.fold(Cost::default(), |total, cost| Cost {
            nodes: total.nodes.saturating_add(cost.nodes),
            certificate_nodes: total.certificate_nodes.saturating_add(cost.certificate_nodes),
            cpu_seconds: total.cpu_seconds + cost.cpu_seconds,
        })
    }
}

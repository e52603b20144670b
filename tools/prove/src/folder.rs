//! The files of a proof. Each is written whole, so a kill or a full disk spoils none.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use foldhash::HashSet;
use ninefold::Rules;
use ninefold_shared::{note, write_whole};
use serde::{Deserialize, Serialize};

use crate::check::{self, CERTIFICATE, CLAIM, Claim};
use crate::job::{Answer, Job, Order, Report};
use crate::tree::Tree;
use crate::worker::Finished;
use crate::{certify, json};

const TASK: &str = "proof.json";
const JOBS: &str = "jobs.jsonl";
const RESULTS: &str = "results";
const LOCK: &str = "lock";
/// A result's file is named after its job and its answer, so that none replaces one that differs.
const ENDINGS: [&str; 3] = ["no.json", "yes.json", "split.json"];

/// What a run was asked to do.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Task {
    /// The position, with the value that it was expected to have.
    #[serde(flatten)]
    pub expected: Claim,
    /// The latest that the user gave.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job_nodes: Option<u64>,
}

pub struct Folder<'a>(pub &'a Path);

impl Folder<'_> {
    /// There is one if a run has begun here.
    pub fn task(&self) -> Result<Option<Task>> {
        let path = self.0.join(TASK);
        path.exists().then(|| json::read(&path)).transpose()
    }

    pub fn check_unused(&self) -> Result<()> {
        let is_used = |name: &&str| self.0.join(name).exists();
        let used = [RESULTS, CERTIFICATE, JOBS].into_iter().find(is_used);
        ensure!(used.is_none(), "{} has no {TASK}, but is in use", self.0.display());
        Ok(())
    }

    pub fn set_task(&self, task: &Task) -> Result<()> {
        write_whole(&self.0.join(TASK), json::to_line(task)?.as_bytes())
    }

    /// Keeps other runs out until the file is dropped. Workers need no lock.
    pub fn lock(&self) -> Result<File> {
        let file = fs::create_dir_all(self.0).and_then(|()| File::create(self.0.join(LOCK)));
        let file = file.with_context(|| format!("cannot write in {}", self.0.display()))?;
        // Some network file systems have no locks, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another run is using {}", self.0.display());
        }
        Ok(file)
    }

    pub fn hand_out(&self, orders: &[Order]) -> Result<()> {
        let lines: Result<String> = orders.iter().map(json::to_line).collect();
        write_whole(&self.0.join(JOBS), lines?.as_bytes())
    }

    /// The lines of the file of jobs that `is_wanted` picks by their index.
    pub fn orders(&self, is_wanted: impl Fn(u64) -> bool) -> Result<Vec<Order>> {
        let path = self.0.join(JOBS);
        let read = || -> Result<Vec<Order>> {
            let text = fs::read_to_string(&path)?;
            let lines = (0..).zip(text.lines());
            (lines.filter(|&(index, line)| is_wanted(index) && !line.trim().is_empty()))
                .map(|(index, line)| {
                    json::parse(line).with_context(|| format!("line {}", index + 1))
                })
                .collect()
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn is_done(&self, job: &Job) -> bool {
        let [no, yes, split] = ENDINGS.map(|ending| self.result(job, ending).exists());
        no && self.has_part(job, false) || yes && self.has_part(job, true) || split
    }

    pub fn store(&self, Finished { report, part }: &Finished) -> Result<()> {
        let ending = match report.answer {
            Answer::Wins(wins) => {
                write_whole(&self.part(&report.job.part_name(wins)), part)?;
                ENDINGS[usize::from(wins)]
            }
            Answer::Split(_) => ENDINGS[2],
        };
        write_whole(&self.result(&report.job, ending), json::to_line(report)?.as_bytes())
    }

    pub fn tree(&self, rules: Rules) -> Result<Tree> {
        let (mut tree, results) = (Tree::default(), self.0.join(RESULTS));
        fs::create_dir_all(&results)?;
        for entry in fs::read_dir(&results)? {
            let path = entry?.path();
            // macOS leaves a hidden `._` file beside each that it copies.
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.ends_with(".json") && !name.starts_with('.') {
                let report: Report = json::read(&path).context("a bad result must be deleted")?;
                let (job, name) = (report.job, path.display());
                ensure!(job.rules == rules, "{name} is a result under other rules");
                tree.add(&report, |wins| self.has_part(&job, wins)).context(name.to_string())?;
            }
        }
        Ok(tree)
    }

    /// Joins the jobs' strategies into a certificate of `claim`, and drops those that it does not need.
    ///
    /// Returns whether all were whole. Any that was not is deleted, so that its job is done again.
    pub fn finish(&self, tree: &Tree, claim: &Claim) -> Result<bool> {
        let mut needed = HashSet::default();
        for goal in claim.goals() {
            let (citing_parts, parts) =
                tree.survey(Job::new(goal, claim.position)).proof(goal.wins);
            for citing in citing_parts {
                let part = certify::citing_part(goal, &citing.job.position, citing.moves)?;
                write_whole(&self.part(&citing.job.part_name(goal.wins)), &part)?;
            }
            needed.extend(parts);
        }
        let damaged = Vec::from_iter(needed.iter().filter(|name| !self.is_whole(name)));
        for name in &damaged {
            note(format_args!("the part {name} is damaged, and will be made again"));
            fs::remove_file(self.part(name))?;
        }
        if !damaged.is_empty() {
            return Ok(false);
        }
        for name in check::parts(&self.0.join(CERTIFICATE))? {
            if !needed.contains(&name) {
                fs::remove_file(self.part(&name))?;
            }
        }
        write_whole(&self.part(CLAIM), json::to_line(claim)?.as_bytes())?;
        self.remove_partial_files().map(|()| true)
    }

    /// Reading a part to its end checks its CRC-32.
    fn is_whole(&self, name: &str) -> bool {
        let read = |file| io::copy(&mut MultiGzDecoder::new(file), &mut io::sink());
        File::open(self.part(name)).and_then(read).is_ok_and(|bytes| bytes > 0)
    }

    /// Those that a kill left half written. Until the proof is done, a worker may be writing one.
    fn remove_partial_files(&self) -> Result<()> {
        for folder in [self.0.to_owned(), self.0.join(RESULTS), self.0.join(CERTIFICATE)] {
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                let name = entry.file_name().to_string_lossy().into_owned();
                if name.starts_with(".tmp") && name.ends_with(".partial") {
                    fs::remove_file(entry.path())?;
                }
            }
        }
        Ok(())
    }

    fn has_part(&self, job: &Job, wins: bool) -> bool {
        self.part(&job.part_name(wins)).exists()
    }

    fn part(&self, name: &str) -> PathBuf {
        self.0.join(CERTIFICATE).join(name)
    }

    fn result(&self, job: &Job, ending: &str) -> PathBuf {
        self.0.join(RESULTS).join(format!("{}.{ending}", job.name()))
    }
}

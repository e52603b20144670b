//! The files of a proof. Each is written whole, so a kill or a full disk spoils none.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use foldhash::HashSet;
use ninefold::Rules;
use ninefold_shared::write_whole;

use crate::check::{self, CERTIFICATE, CLAIM, Claim};
use crate::job::{Answer, Job, Order, Report};
use crate::tree::Tree;
use crate::worker::Finished;
use crate::{certify, json};

const EXPECTATION: &str = "proof.json";
const JOBS: &str = "jobs.jsonl";
const RESULTS: &str = "results";
const LOCK: &str = "lock";
/// A result's file is named after its job and its answer, so that none replaces one that differs.
const ENDINGS: [&str; 3] = ["no.json", "yes.json", "split.json"];

pub struct Folder<'a>(pub &'a Path);

impl Folder<'_> {
    /// The position, with the value that it was expected to have, if a run has begun here.
    pub fn expectation(&self) -> Result<Option<Claim>> {
        let path = self.0.join(EXPECTATION);
        path.exists().then(|| json::read(&path)).transpose()
    }

    pub fn begin(&self, expectation: &Claim) -> Result<()> {
        let is_used = |name: &&str| self.0.join(name).exists();
        let used = [RESULTS, CERTIFICATE, JOBS].into_iter().find(is_used);
        ensure!(used.is_none(), "{} has no {EXPECTATION}, but is in use", self.0.display());
        write_whole(&self.0.join(EXPECTATION), json::to_line(expectation)?.as_bytes())
    }

    /// Keeps other runs out until the file is dropped. Workers need no lock.
    pub fn lock(&self) -> Result<File> {
        let file = fs::create_dir_all(self.0).and_then(|()| File::create(self.0.join(LOCK)));
        let file = file.with_context(|| format!("cannot write in {}", self.0.display()))?;
        file.try_lock().with_context(|| format!("another run is using {}", self.0.display()))?;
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
            if path.extension().is_some_and(|extension| extension == "json") {
                let report: Report = json::read(&path).context("a bad result must be deleted")?;
                let (job, name) = (report.job, path.display());
                ensure!(job.rules == rules, "{name} is a result under other rules");
                tree.add(&report, |wins| self.has_part(&job, wins)).context(name.to_string())?;
            }
        }
        Ok(tree)
    }

    /// Joins the jobs' strategies into a certificate of `claim`, and drops those that it does not need.
    pub fn finish(&self, tree: &Tree, claim: &Claim) -> Result<()> {
        let mut needed = HashSet::default();
        for goal in claim.goals() {
            let (joints, parts) = tree.survey(Job::new(goal, claim.position)).proof(goal.wins);
            for joint in joints {
                let part = certify::citing_part(goal, &joint.job.position, joint.moves)?;
                write_whole(&self.part(&joint.job.part_name(goal.wins)), &part)?;
            }
            needed.extend(parts);
        }
        for name in check::parts(&self.0.join(CERTIFICATE))? {
            if !needed.contains(&name) {
                fs::remove_file(self.part(&name))?;
            }
        }
        write_whole(&self.part(CLAIM), json::to_line(claim)?.as_bytes())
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

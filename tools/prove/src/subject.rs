//! The position to prove, as the command line gives it.

use anyhow::{Context, Result, ensure};
use ninefold::{Limits, Outcome, Position, Records, Rules, Searcher, Value};

use crate::check::Claim;

pub const DEFAULT_JOB_NODES: u64 = 50_000_000;
/// The nodes of the search that says which value to expect.
const GUESS_NODES: u64 = 200_000;

#[derive(clap::Args)]
pub struct Subject {
    /// A FEN, a list of moves, or a position in any other form that `ninefold` reads
    #[arg(short, long, value_name = "TEXT")]
    position: Option<String>,
    /// `standard` or `codingame` [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// A job that needs more nodes than this is split [default: as in the last run, or else 50000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub job_nodes: Option<u64>,
}

impl Subject {
    /// The position, with the value that a search finds likeliest.
    pub fn guess(&self) -> Result<Claim> {
        let (position, rules) = self.read()?.context("name a position with --position")?;
        let rules = rules.unwrap_or_default();
        let value = match position.outcome(rules) {
            Some(Outcome::Draw) => Value::Draw,
            Some(Outcome::Win(winner)) if winner == position.side_to_move() => Value::Win,
            Some(Outcome::Win(_)) => Value::Loss,
            None => {
                let mut searcher = Searcher::new(8)?;
                searcher.set_rules(rules);
                let report = searcher.search(&position, &Limits::nodes(GUESS_NODES));
                let wdl = report.lines.first().context("the search found no move")?.wdl;
                match wdl.win.max(wdl.loss) {
                    most if most < wdl.draw => Value::Draw,
                    most if most == wdl.win => Value::Win,
                    _ => Value::Loss,
                }
            }
        };
        Ok(Claim { rules, position, value })
    }

    /// Whether nothing that was given differs from `claim`.
    pub fn fits(&self, claim: &Claim) -> Result<bool> {
        let (position, rules) = self.read()?.unwrap_or((claim.position, self.rules));
        Ok(position == claim.position && rules.is_none_or(|rules| rules == claim.rules))
    }

    /// The position, and the rules if the flag or the record names them.
    fn read(&self) -> Result<Option<(Position, Option<Rules>)>> {
        let Some(text) = &self.position else { return Ok(None) };
        let mut records = Records::new(text.as_bytes());
        let record = records.next().context("--position is empty")?.context("bad --position")?;
        ensure!(records.next().is_none(), "--position has more than one position");
        let own = record.tag("Rules").map(|_| record.rules()).transpose()?;
        Ok(Some((record.end(), self.rules.or(own))))
    }
}

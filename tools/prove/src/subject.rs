//! The position to prove, as the command line gives it.

use anyhow::{Context, Result, ensure};
use ninefold::{Limits, Outcome, Position, Records, Rules, Searcher, Value};

use crate::check::Claim;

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
    /// A job that needs more nodes than this is split
    #[arg(long, value_name = "N", default_value_t = 50_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    pub job_nodes: u64,
}

impl Subject {
    /// The position, with the value that a search finds likeliest.
    pub fn guess(&self) -> Result<Claim> {
        let (position, rules) = self.read()?.context("name a position with --position")?;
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
        let is_same = self.read()?.is_none_or(|(position, _)| position == claim.position);
        Ok(is_same && self.rules.is_none_or(|rules| rules == claim.rules))
    }

    fn read(&self) -> Result<Option<(Position, Rules)>> {
        let Some(text) = &self.position else { return Ok(None) };
        let mut records = Records::new(text.as_bytes());
        let record = records.next().context("--position is empty")?.context("bad --position")?;
        ensure!(records.next().is_none(), "--position has more than one position");
        Ok(Some((record.end(), self.rules.map_or_else(|| record.rules(), Ok)?)))
    }
}

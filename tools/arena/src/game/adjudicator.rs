//! Ending a game early, once the solver has proved its result.

use anyhow::Result;
use ninefold::{Limits, Outcome, Position, Rules, Searcher, Value};

/// Before this, a proof is rarely within the budget.
const FIRST_PLY: usize = 32;
const NODES: u64 = 50_000;

pub struct Adjudicator(Searcher);

impl Adjudicator {
    pub fn new(rules: Rules) -> Result<Adjudicator> {
        let mut searcher = Searcher::new(2)?;
        searcher.set_rules(rules);
        Ok(Adjudicator(searcher))
    }

    /// The result with best play on both sides, if it can be proved.
    pub fn prove(&mut self, position: &Position) -> Option<Outcome> {
        if position.ply() < FIRST_PLY {
            return None;
        }
        Some(match self.0.solve(position, &Limits::nodes(NODES)).value? {
            Value::Win => Outcome::Win(position.side_to_move()),
            Value::Draw => Outcome::Draw,
            Value::Loss => Outcome::Win(!position.side_to_move()),
        })
    }
}

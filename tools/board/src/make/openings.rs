//! The opening explorer's table: every line of a few plies is searched, and the values are backed
//! up by minimax.

use std::collections::BTreeMap;

use anyhow::Result;
use ninefold::{Limits, Position, Searcher, Square, Symmetry};
use serde_json::json;

/// Chances are in thousandths.
const CERTAINTY: u32 = 1_000;

struct Explorer {
    searcher: Searcher,
    limits: Limits,
    plies: usize,
    /// For each line, the mover's chance after each next move.
    table: BTreeMap<String, BTreeMap<String, u32>>,
}

/// The members of a JSON object.
pub fn make(plies: usize, nodes: u64) -> Result<Vec<String>> {
    let (searcher, limits) = (Searcher::new(super::HASH_MEGABYTES)?, Limits::nodes(nodes));
    let mut explorer = Explorer { searcher, limits, plies, table: BTreeMap::new() };
    explorer.chance(&Position::start(), &[])?;
    let member = |(line, chances)| format!("{}:{}", json!(line), json!(chances));
    Ok(explorer.table.into_iter().map(member).collect())
}

impl Explorer {
    /// The chance of the side to move.
    fn chance(&mut self, position: &Position, line: &[Square]) -> Result<u32> {
        if line.len() == self.plies {
            let wdl = self.searcher.search(position, &self.limits).lines[0].wdl;
            return Ok((wdl.expected_score() * f64::from(CERTAINTY)).round() as u32);
        }
        let mut chances = BTreeMap::new();
        for square in position.legal_moves() {
            let longer = [line, &[square]].concat();
            if is_first_image(&longer) {
                let mut next = *position;
                next.play(square)?;
                chances.insert(square.to_string(), CERTAINTY - self.chance(&next, &longer)?);
            }
        }
        let best = chances.values().copied().max().unwrap_or_default();
        self.table.insert(text(line.iter().copied()), chances);
        Ok(best)
    }
}

/// Of a line's eight images only the first in the alphabet is kept, as `openings.js` expects.
fn is_first_image(line: &[Square]) -> bool {
    let own = text(line.iter().copied());
    Symmetry::all().all(|turn| own <= text(line.iter().map(|&square| turn.square(square))))
}

fn text(line: impl Iterator<Item = Square>) -> String {
    line.map(|square| square.to_string()).collect::<Vec<String>>().join(" ")
}

//! An analysis in progress, as the page shows it.

use std::collections::BTreeMap;

use ninefold::{Position, Square};
use ninefold_shared::ugi::{Info, Score};
use serde_json::{Value, json};

/// What is known of each move so far.
#[derive(Default)]
pub struct Findings {
    pub lines: BTreeMap<usize, Info>,
    pub proven: BTreeMap<Square, String>,
}

impl Findings {
    /// One entry a move, best first. Each line is cut where it stops being legal.
    pub fn json(&self, position: &Position) -> Value {
        let mut seen = Vec::new();
        let mut lines: Vec<(f64, Value)> = Vec::new();
        for info in self.lines.values() {
            let mut end = *position;
            let pv: Vec<String> = info
                .pv
                .iter()
                .take_while(|&&square| end.play(square).is_ok())
                .map(Square::to_string)
                .collect();
            if pv.is_empty() || seen.contains(&info.pv[0]) {
                continue;
            }
            seen.push(info.pv[0]);
            let (proven, chance) =
                match (self.proven.get(&info.pv[0]).map(String::as_str), info.score) {
                    (Some("win"), _) | (None, Score::Mate(1..)) => (Some("win"), 1.0),
                    (Some("loss"), _) | (None, Score::Mate(_)) => (Some("loss"), 0.0),
                    (Some(_), _) => (Some("draw"), 0.5),
                    (None, Score::Centipawns(cp)) => {
                        (None, 1.0 / (1.0 + 10f64.powf(-f64::from(cp) / 400.0)))
                    }
                };
            lines.push((
                chance,
                json!({ "chance": chance, "proven": proven, "depth": info.depth, "pv": pv }),
            ));
        }
        lines.sort_by(|left, right| right.0.total_cmp(&left.0));
        lines.into_iter().map(|(_, line)| line).collect()
    }
}

//! An analysis in progress, as the page shows it.

use std::collections::BTreeMap;

use ninefold::{Position, Square};
use ninefold_shared::ugi::{Info, Score};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Proven {
    Win,
    Draw,
    Loss,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Bound {
    Lower,
    Upper,
}

/// One move's value for the mover.
#[derive(Serialize)]
struct Line {
    /// It comes from `wdl` or a proof, and never from `cp`, whose scale is each engine's own.
    chance: Option<f64>,
    cp: Option<i32>,
    bound: Option<Bound>,
    proven: Option<Proven>,
    depth: u32,
    pv: Vec<String>,
}

impl Line {
    fn merit(&self) -> f64 {
        match self.proven {
            Some(Proven::Win) => f64::INFINITY,
            Some(Proven::Loss) => f64::NEG_INFINITY,
            _ => self.chance.or(self.cp.map(f64::from)).unwrap_or_default(),
        }
    }
}

/// What is known of each move so far.
#[derive(Default)]
pub struct Findings {
    /// The latest line of each rank.
    infos: BTreeMap<usize, (Info, Option<Bound>)>,
    proofs: BTreeMap<Square, Proven>,
    /// Whether the search has proven the position itself a draw.
    is_drawn: bool,
}

impl Findings {
    /// Takes a line of the solver's answer about `square`.
    pub fn read_proof(&mut self, square: Square, line: &str) {
        self.proofs.extend(value_in(line).map(|value| (square, value)));
    }

    pub fn is_proven(&self, square: Square) -> bool {
        self.proofs.contains_key(&square)
    }

    /// Takes a line of a search, and says whether it was about a move.
    pub fn read(&mut self, line: &str) -> bool {
        self.is_drawn |= matches!(value_in(line), Some(Proven::Draw));
        let Some(info) = Info::parse(line).filter(|info| info.rank <= 81 && !info.pv.is_empty())
        else {
            return false;
        };
        let bound = line.split_whitespace().find_map(|word| match word {
            "lowerbound" => Some(Bound::Lower),
            "upperbound" => Some(Bound::Upper),
            _ => None,
        });
        self.infos.insert(info.rank, (info, bound));
        true
    }

    /// One entry a move, best first.
    pub fn json(&self, position: &Position) -> Value {
        let mut lines: Vec<Line> = Vec::new();
        for (info, bound) in self.infos.values() {
            let line = self.line(position, info, *bound);
            if line.pv.first().is_some_and(|first| lines.iter().all(|seen| seen.pv[0] != *first)) {
                lines.push(line);
            }
        }
        lines.sort_by(|left, right| right.merit().total_cmp(&left.merit()));
        json!(lines)
    }

    /// The line is cut where it stops being legal.
    fn line(&self, position: &Position, info: &Info, bound: Option<Bound>) -> Line {
        let (searched, cp) = match info.score {
            Score::Mate(1..) => ((bound != Some(Bound::Upper)).then_some(Proven::Win), None),
            Score::Mate(_) => ((bound != Some(Bound::Lower)).then_some(Proven::Loss), None),
            Score::Centipawns(cp) => {
                let is_draw = self.is_drawn && info.wdl == Some([0, 1000, 0]);
                (is_draw.then_some(Proven::Draw), Some(cp))
            }
        };
        let proven = self.proofs.get(&info.pv[0]).copied().or(searched);
        let chance = match (proven, info.score) {
            (Some(Proven::Win), _) | (None, Score::Mate(1..)) => Some(1.0),
            (Some(Proven::Loss), _) | (None, Score::Mate(_)) => Some(0.0),
            (Some(Proven::Draw), _) => Some(0.5),
            (None, _) => info.wdl.and_then(expected_score),
        };
        let mut end = *position;
        let legal = info.pv.iter().take_while(|&&square| end.play(square).is_ok());
        let pv = legal.map(Square::to_string).collect();
        Line {
            chance,
            cp,
            bound: bound.filter(|_| proven.is_none()),
            proven,
            depth: info.depth,
            pv,
        }
    }
}

fn value_in(line: &str) -> Option<Proven> {
    match line.strip_prefix("info string value ")? {
        "win" => Some(Proven::Win),
        "draw" => Some(Proven::Draw),
        "loss" => Some(Proven::Loss),
        _ => None,
    }
}

fn expected_score(wdl: [u32; 3]) -> Option<f64> {
    let [wins, draws, losses] = wdl.map(f64::from);
    Some((wins + draws / 2.0) / (wins + draws + losses)).filter(|score| score.is_finite())
}

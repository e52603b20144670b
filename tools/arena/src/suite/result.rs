//! What `suite` found, as text and as JSON.

use std::fmt;

use serde::Serialize;

use super::Reply;
use super::problem::Problem;
use crate::engines::Entrant;
use crate::stats::as_text;

#[derive(Serialize)]
pub struct SuiteResult {
    name: String,
    rules: String,
    limits: String,
    positions: usize,
    solved: usize,
    /// These four are shares from 0 to 1, or `null` if no position was answered.
    score: f64,
    score_low: f64,
    score_high: f64,
    random_score: f64,
    missed: Vec<Miss>,
}

#[derive(Serialize)]
struct Miss {
    line: usize,
    fen: String,
    played: Option<String>,
    /// What the engine did, if it made no legal move.
    fault: Option<String>,
    best: Vec<String>,
}

impl SuiteResult {
    pub fn new(entrant: &Entrant, replies: &[(&Problem, Reply)]) -> SuiteResult {
        let miss = |(problem, reply): &(&Problem, Reply)| {
            let is_solved = reply.as_ref().is_ok_and(|square| problem.best.contains(square));
            (!is_solved).then(|| Miss {
                line: problem.line,
                fen: problem.record.end().to_string(),
                played: reply.as_ref().ok().map(ToString::to_string),
                fault: reply.clone().err(),
                best: problem.best.iter().map(ToString::to_string).collect(),
            })
        };
        let mut missed: Vec<Miss> = replies.iter().filter_map(miss).collect();
        missed.sort_by_key(|miss| miss.line);
        let luck = |(problem, _): &(&Problem, Reply)| {
            problem.best.len() as f64 / problem.record.end().legal_moves().count() as f64
        };
        let (positions, solved) = (replies.len(), replies.len() - missed.len());
        let [score_low, score_high] = wilson_interval(solved as f64, positions as f64);
        SuiteResult {
            name: entrant.name.clone(),
            rules: entrant.rules.to_string(),
            limits: entrant.limits.to_string(),
            positions,
            solved,
            score: solved as f64 / positions as f64,
            score_low,
            score_high,
            random_score: replies.iter().map(luck).sum::<f64>() / positions as f64,
            missed,
        }
    }
}

/// The 95% interval of a share, which unlike the normal one stays honest near 0 and 1.
fn wilson_interval(successes: f64, trials: f64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let spread = Z * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
    [-spread, spread]
        .map(|side| ((successes + Z * Z / 2.0 + side) / (trials + Z * Z)).clamp(0.0, 1.0))
}

impl fmt::Display for SuiteResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SuiteResult { rules, limits, positions, solved, .. } = self;
        if *positions == 0 {
            return write!(f, "No position was answered, so there is no score");
        }
        for Miss { line, fen, played, fault, best } in &self.missed {
            let played = played.as_ref().map(|square| format!("played {square}"));
            let what = played.or(fault.clone()).unwrap_or_default();
            writeln!(f, "Line {line}: {what}; best is {}\n  fen {fen}", best.join(" or "))?;
        }
        let [score, low, high, random] =
            [self.score, self.score_low, self.score_high, self.random_score].map(|it| 100.0 * it);
        let gap = if self.missed.is_empty() { "" } else { "\n" };
        writeln!(
            f,
            "{gap}{} solved {solved} of {positions}: {score:.1}% ({low:.1} to {high:.1}, with 95% confidence)",
            as_text(&self.name)
        )?;
        write!(f, "Rules {rules}, limit {limits}. Random moves would score {random:.1}%")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_has_the_textbook_values() {
        let rounded =
            |successes, trials| wilson_interval(successes, trials).map(|it| (it * 1e4).round());
        assert_eq!(rounded(81.0, 263.0), [2_553.0, 3_662.0]);
        assert_eq!(rounded(0.0, 20.0), [0.0, 1_611.0]);
    }
}

//! A review as JSON.

use serde_json::{Value, json};

use crate::game::{Rules, Square};
use crate::notation::json::line;
use crate::notation::{Entry, results};
use crate::review::summary::{Summary, Tally};
use crate::review::verdict::{Mark, MoveReview, Standing};

/// The verdicts on a game, as one line.
pub fn game(entry: &Entry, rules: Rules, moves: &[MoveReview]) -> String {
    let record = &entry.record;
    let moves = moves
        .iter()
        .enumerate()
        .map(|(index, reviewed)| entry.with_move_fields(index, reviewed.json()));
    line(&entry.with_other_fields(json!({
        "x": record.tag("White"),
        "o": record.tag("Black"),
        "fen": record.start.to_string(),
        "rules": rules.to_string(),
        "result": record.result.or(record.end().outcome(rules)).map(results::name),
        "moves": moves.collect::<Value>(),
    })))
}

/// A line for each player.
pub(crate) fn summary(summary: &Summary) -> Vec<String> {
    let player = |(name, tally): (&String, &Tally)| {
        line(&json!({
            "player": name,
            "games": tally.games,
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "moves": tally.moves,
            "inaccuracies": tally.inaccuracies,
            "mistakes": tally.mistakes,
            "blunders": tally.blunders,
            "average_loss": (tally.average_loss() * 10_000.0).round() / 10_000.0,
        }))
    };
    summary.players.iter().map(player).collect()
}

impl MoveReview {
    pub(crate) fn json(&self) -> Value {
        let why = self.explanation.as_ref();
        let names = |line: &[Square]| Vec::from_iter(line.iter().map(Square::to_string));
        json!({
            "ply": self.position.ply() + 1,
            "side": self.position.side_to_move().letter(),
            "move": self.square.to_string(),
            "before": standing(self.before),
            "after": standing(self.after),
            "better": self.better.map(|square| square.to_string()),
            "mark": self.mark.map(Mark::name),
            "facts": self.facts.iter().map(|fact| fact.name()).collect::<Vec<&str>>(),
            "only_move": self.is_only_move,
            "reason": why.map(|why| &why.reason),
            "refutation": why.map(|why| names(&why.refutation)),
            "better_line": why.map(|why| names(&why.better_line)),
            "boards": why.map(|why| &why.boards),
        })
    }
}

fn standing(standing: Standing) -> Value {
    json!({
        "chance": (standing.wdl.expected_score() * 1_000.0).round() / 1_000.0,
        "wdl": standing.wdl.per_mille(),
        "proven": standing.proven.map(|value| value.to_string()),
    })
}

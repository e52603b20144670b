//! A review as text, JSON and annotated PGN.

use serde_json::json;

use super::{Mark, MoveReview, Standing};
use crate::game::{Player, Rules};
use crate::notation::{Record, diagram};

impl Mark {
    /// Its name, its sign after a move, and its PGN glyph.
    pub(super) fn spellings(self) -> (&'static str, &'static str, u8) {
        match self {
            Mark::Inaccuracy => ("inaccuracy", "?!", 6),
            Mark::Mistake => ("mistake", "?", 2),
            Mark::Blunder => ("blunder", "??", 4),
        }
    }
}

impl Standing {
    fn text(self) -> String {
        self.proven.map_or_else(
            || format!("{:.0}%", 100.0 * self.wdl.expected_score()),
            |value| value.to_string(),
        )
    }

    fn json(self) -> serde_json::Value {
        json!({
            "chance": (self.wdl.expected_score() * 1_000.0).round() / 1_000.0,
            "wdl": self.wdl.per_mille(),
            "proven": self.proven.map(|value| value.to_string()),
        })
    }
}

impl MoveReview {
    /// Such as `12... e5?`.
    pub(super) fn label(&self) -> String {
        let dots = if self.position.side_to_move() == Player::X { "." } else { "..." };
        let sign = self.mark.map_or("", |mark| mark.spellings().1);
        format!("{}{dots} {}{sign}", self.position.ply() / 2 + 1, self.square)
    }

    pub fn json(&self) -> serde_json::Value {
        json!({
            "ply": self.position.ply() + 1,
            "side": self.position.side_to_move().letter(),
            "move": self.square.to_string(),
            "before": self.before.json(),
            "after": self.after.json(),
            "better": self.better.map(|square| square.to_string()),
            "mark": self.mark.map(|mark| mark.spellings().0),
            "facts": self.facts.iter().map(|fact| fact.name()).collect::<Vec<&str>>(),
        })
    }

    fn remarks(&self) -> Vec<String> {
        let verdict = self
            .mark
            .zip(self.better)
            .map(|(mark, better)| format!("{}, {better} was better", mark.spellings().0));
        verdict.into_iter().chain(self.facts.iter().map(|fact| fact.phrase().to_owned())).collect()
    }
}

pub(crate) fn text(record: &Record, rules: Rules, moves: &[MoveReview]) -> String {
    let name = |tag: &str| {
        record
            .tag(tag)
            .map(|name| format!(" ({})", name.replace(char::is_control, " ")))
            .unwrap_or_default()
    };
    let mut lines = vec![
        format!(
            "X{} v O{}, {rules} rules. Chances are the mover's, with a draw as half.",
            name("White"),
            name("Black")
        ),
        "   move        before  after  better".to_owned(),
    ];
    for reviewed in moves {
        let line = format!(
            "{}  {:<12} {:>5}  {:>5}  {:<6}  {}",
            reviewed.position.side_to_move(),
            reviewed.label(),
            reviewed.before.text(),
            reviewed.after.text(),
            reviewed.better.map(|square| square.to_string()).unwrap_or_default(),
            reviewed.remarks().join("; "),
        );
        lines.push(line.trim_end().to_owned());
    }
    lines.push(format!("{}.", diagram::status(&record.end(), rules)));
    for player in Player::BOTH {
        let own = || moves.iter().filter(|reviewed| reviewed.position.side_to_move() == player);
        let [inaccuracies, mistakes, blunders] =
            Mark::ALL.map(|mark| own().filter(|reviewed| reviewed.mark == Some(mark)).count());
        lines.push(format!(
            "{player}: inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}"
        ));
    }
    lines.join("\n") + "\n"
}

pub(crate) fn json(record: &Record, rules: Rules, moves: &[MoveReview]) -> String {
    let game = json!({
        "x": record.tag("White"),
        "o": record.tag("Black"),
        "fen": record.start.to_string(),
        "rules": rules.to_string(),
        "moves": moves.iter().map(MoveReview::json).collect::<serde_json::Value>(),
    });
    game.to_string()
}

/// The record's own comments are kept, after ours.
pub(crate) fn pgn(mut record: Record, rules: Rules, moves: &[MoveReview]) -> String {
    for (played, reviewed) in record.moves.iter_mut().zip(moves) {
        let mut parts = vec![format!("{} to {}", reviewed.before.text(), reviewed.after.text())];
        parts.extend(reviewed.remarks());
        parts.extend(Some(played.comment.clone()).filter(|comment| !comment.is_empty()));
        played.comment = parts.join("; ");
        played.glyph = reviewed.mark.map(|mark| mark.spellings().2).or(played.glyph);
    }
    record.set_tag("Rules", rules.to_string());
    record.set_tag("Annotator", "Ninefold".to_owned());
    record.result = record.result.or(record.end().outcome(rules));
    record.to_string().trim_end().to_owned() + "\n"
}

//! Writing a record.

use std::fmt;

use super::tags::{ROSTER, is_plain_tag};
use crate::game::{Player, Position};
use crate::notation::movetext::braced;
use crate::notation::{Record, RecordedMove, printable, results};

const LINE_WIDTH: usize = 79;

/// The record as PGN, ending with a blank line.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = results::marker(self.result);
        for (name, unknown) in ROSTER {
            write_tag(
                f,
                name,
                if name == "Result" { result } else { self.tag(name).unwrap_or(unknown) },
            )?;
        }
        for (name, value) in self.supplemental_tags() {
            write_tag(f, &name, &value)?;
        }
        let items = self.movetext_items();
        let mut width = LINE_WIDTH;
        for piece in items.iter().flat_map(|item| pieces(item)).chain([result]) {
            let length = piece.chars().count();
            let fits = width + 1 + length <= LINE_WIDTH;
            write!(f, "{}{piece}", if fits { ' ' } else { '\n' })?;
            width = length + if fits { width + 1 } else { 0 };
        }
        f.write_str("\n\n")
    }
}

impl Record {
    /// The tags that follow the roster, in the order of their names, as the standard asks.
    fn supplemental_tags(&self) -> Vec<(String, String)> {
        let in_roster = |name| ROSTER.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
        let mut tags = Vec::from_iter(
            self.tags.iter().filter(|(name, _)| is_plain_tag(name) && !in_roster(name)).cloned(),
        );
        if self.start != Position::start() {
            tags.push(("SetUp".to_owned(), "1".to_owned()));
            tags.push(("FEN".to_owned(), self.start.to_string()));
        }
        tags.sort_by(|(left, _), (right, _)| left.cmp(right));
        tags
    }

    /// Each move with its number and notes.
    pub(crate) fn movetext_items(&self) -> Vec<String> {
        let mut items = Vec::new();
        // O's move has a number unless it comes straight after X's.
        let mut follows_move = false;
        for (ply, played) in (self.start.ply()..).zip(&self.moves) {
            let preface = comment(&played.preface);
            let number = match Player::BOTH[ply % 2] {
                Player::X => Some(format!("{}.", ply / 2 + 1)),
                Player::O if follows_move && preface.is_none() => None,
                Player::O => Some(format!("{}...", ply / 2 + 1)),
            };
            let notes = notes(played);
            follows_move = notes.is_empty();
            items.extend(preface);
            let words = number.into_iter().chain([played.square.to_string()]).chain(notes);
            items.push(words.collect::<Vec<String>>().join(" "));
        }
        items
    }
}

fn notes(played: &RecordedMove) -> Vec<String> {
    let glyphs = played.glyph.iter().chain(&played.more_glyphs).map(|glyph| format!("${glyph}"));
    glyphs
        .chain(comment(&played.comment))
        .chain(played.variations.iter().map(|text| printable(text)))
        .collect()
}

fn comment(text: &str) -> Option<String> {
    let text = printable(text);
    (!text.trim().is_empty()).then(|| braced(&text))
}

/// An item stays on one line if it can. Otherwise it may break at any space, unless the next line
/// would then pass for a tag or an escape.
fn pieces(item: &str) -> Vec<&str> {
    if item.chars().count() <= LINE_WIDTH {
        return vec![item];
    }
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (space, _) in item.match_indices(' ') {
        if !item[space + 1..].starts_with(['[', '%', '#', ' ']) {
            pieces.push(item[start..space].trim_end());
            start = space + 1;
        }
    }
    pieces.push(&item[start..]);
    pieces
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    writeln!(f, "[{name} \"{}\"]", printable(value).replace('\\', "\\\\").replace('"', "\\\""))
}

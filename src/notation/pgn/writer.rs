//! Writing a record.

use std::fmt;

use crate::game::{Player, Position};
use crate::notation::{Record, movetext};

const LINE_WIDTH: usize = 79;
/// The standard puts `Result` after these.
const LEADING_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

/// The record as PGN, ending with a blank line.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = movetext::result_text(self.result);
        for name in LEADING_TAGS {
            write_tag(f, name, self.tag(name).unwrap_or("?"))?;
        }
        write_tag(f, "Result", result)?;
        if self.start != Position::start() {
            write_tag(f, "SetUp", "1")?;
            write_tag(f, "FEN", &self.start.to_string())?;
        }
        for (name, value) in &self.tags {
            if !LEADING_TAGS.iter().any(|leading| leading.eq_ignore_ascii_case(name)) {
                write_tag(f, name, value)?;
            }
        }
        let mut width = LINE_WIDTH;
        for item in self.movetext_items().iter().map(String::as_str).chain([result]) {
            let fits = width + 1 + item.len() <= LINE_WIDTH;
            write!(f, "{}{item}", if fits { ' ' } else { '\n' })?;
            width = item.len() + if fits { width + 1 } else { 0 };
        }
        f.write_str("\n\n")
    }
}

impl Record {
    /// Each move with its number and notes, which are kept on one line.
    fn movetext_items(&self) -> Vec<String> {
        let mut items = Vec::new();
        for (ply, played) in (self.start.ply()..).zip(&self.moves) {
            let mut item = match Player::BOTH[ply % 2] {
                Player::X => format!("{}. {}", ply / 2 + 1, played.square),
                Player::O if items.is_empty() => format!("{}... {}", ply / 2 + 1, played.square),
                Player::O => played.square.to_string(),
            };
            if let Some(glyph) = played.glyph {
                item += &format!(" ${glyph}");
            }
            if !played.comment.is_empty() {
                item += &format!(
                    " {{{}}}",
                    one_line(&played.comment).replace('{', "(").replace('}', ")")
                );
            }
            items.push(item);
        }
        items
    }
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    writeln!(f, "[{name} \"{}\"]", one_line(value).replace('\\', "\\\\").replace('"', "\\\""))
}

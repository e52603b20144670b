//! Reading a game: its tags, and then its moves.

use std::collections::HashSet;
use std::io::Read;

use super::scanner::{is_escaped, take_comment, take_movetext};
use super::tags::{self, ROSTER, Tag};
use crate::notation::cursor::Cursor;
use crate::notation::{MoveFormat, ParseError, Record, movetext};

#[derive(Default)]
pub(in crate::notation) struct Reader {
    /// Tags that were read before it was clear that they belong to the next game.
    carried: Vec<NumberedTag>,
}

type NumberedTag = (usize, Result<Tag, ParseError>);

impl Reader {
    /// The line where the next game starts, if some of it has been read already.
    pub fn begun_at(&self) -> Option<usize> {
        self.carried.first().map(|&(line, _)| line)
    }

    /// Reads the game at the cursor. A bad one is passed over whole.
    pub fn read(
        &mut self,
        cursor: &mut Cursor<impl Read>,
        format: Option<MoveFormat>,
    ) -> Result<Record, ParseError> {
        let mut section = TagSection::default();
        self.carried.drain(..).for_each(|tag| section.push(tag));
        let mut text = String::new();
        let scanned = match section.read(cursor, &mut text) {
            Ok(Some(next_game)) => {
                self.carried = section.tags.split_off(next_game);
                Ok(())
            }
            Ok(None) => take_movetext(cursor, &mut text),
            Err(error) => Err(error),
        };
        let tags: Result<Vec<Tag>, _> = section.tags.into_iter().map(|(_, tag)| tag).collect();
        let mut record = tags::into_record(tags?.into_iter())?;
        scanned?;
        // Some programs leave out the closing result, but one that the tags state must be there.
        let is_stated = record.result.is_some();
        if !movetext::read(&text, format, &mut record)? && is_stated && !record.end().is_over() {
            return Err(ParseError::new(
                "the game is cut short: its moves do not end with a result",
            ));
        }
        Ok(record)
    }
}

#[derive(Default)]
struct TagSection {
    tags: Vec<NumberedTag>,
    /// The names in lower case, before and since the last blank line.
    earlier_names: HashSet<String>,
    latest_names: HashSet<String>,
    /// The index of the first tag since the last blank line.
    paragraph: usize,
}

impl TagSection {
    /// Reads up to the moves, and adds any comments to `text`. If the game has only tags, it
    /// returns the index of the first tag that belongs to the next.
    fn read(
        &mut self,
        cursor: &mut Cursor<impl Read>,
        text: &mut String,
    ) -> Result<Option<usize>, ParseError> {
        loop {
            if is_escaped(cursor) {
                cursor.next_line();
                continue;
            }
            let is_whole_line = cursor.is_at_line_start();
            cursor.skip_spaces();
            match cursor.rest() {
                Some("") => {
                    if is_whole_line {
                        self.earlier_names.extend(self.latest_names.drain());
                        self.paragraph = self.tags.len();
                    }
                    cursor.next_line();
                }
                Some(comment) if comment.starts_with(';') => {
                    text.extend([comment, "\n"]);
                    cursor.next_line();
                }
                Some(rest) if rest.starts_with('{') => take_comment(cursor, text)?,
                Some(rest) if rest.starts_with('[') => {
                    let tag = (cursor.line_number(), tags::take(cursor));
                    let next_game =
                        tag.1.as_ref().ok().and_then(|tag| self.start_of_next_game(&tag.name));
                    self.push(tag);
                    if next_game.is_some() {
                        return Ok(next_game);
                    }
                }
                _ => return Ok(None),
            }
        }
    }

    fn push(&mut self, tag: NumberedTag) {
        self.latest_names.extend(tag.1.iter().map(|tag| tag.name.to_lowercase()));
        self.tags.push(tag);
    }

    /// Blank lines may stand among one game's tags, so it takes a repeated tag to show a new game,
    /// or an `Event` after a blank line.
    fn start_of_next_game(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        let is_new_event =
            name == "event" && self.paragraph == self.tags.len() && self.paragraph > 0;
        let is_unique = |tag: &str| tag.eq_ignore_ascii_case(&name);
        if is_new_event || self.earlier_names.contains(&name) {
            Some(self.paragraph)
        } else if self.latest_names.contains(&name)
            && ROSTER.iter().map(|&(tag, _)| tag).chain(["FEN", "Position"]).any(is_unique)
        {
            Some(self.tags.len())
        } else {
            None
        }
    }
}

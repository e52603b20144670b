//! Games as the page sends them.

use anyhow::{Context, Result};
use ninefold::{Outcome, Player, Position, Record, Rules, Square};
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
pub struct Game {
    /// A FEN, or none for the start.
    start: Option<String>,
    moves: Vec<String>,
    #[serde(deserialize_with = "parsed")]
    pub rules: Rules,
}

pub fn parsed<'de, D: Deserializer<'de>, T: std::str::FromStr<Err: std::fmt::Display>>(
    from: D,
) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
}

impl Game {
    pub fn record(&self) -> Result<Record> {
        let start: Position =
            self.start.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        let mut record = Record::from(start);
        for text in &self.moves {
            play(&mut record, text.parse()?)?;
        }
        Ok(record)
    }
}

/// Adds a move, with an error that names it.
pub fn play(record: &mut Record, square: Square) -> Result<()> {
    record.play(square).with_context(|| format!("illegal move '{square}'"))
}

pub fn letter(player: Player) -> &'static str {
    ["x", "o"][player.index()]
}

pub fn result_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(winner) => letter(winner),
        Outcome::Draw => "draw",
    }
}

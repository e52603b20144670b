//! Self-play games, and the files that hold them.
//!
//! A game is a rule set byte, a count of moves, and three bytes a move: the square, with the top
//! bit set for an exploring move, and the search score as a little-endian `i16`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ninefold::unstable::training::Container;
use ninefold::{Position, Rules, Square};

use crate::storage::Format;

pub const EXTENSION: &str = "games";
pub const RULE_SETS: [Rules; 2] = [Rules::Standard, Rules::CodinGame];

const FORMAT: Format = Format {
    name: "Ninefold games file",
    container: Container { magic: b"ninefold-games", version: 1 },
};
const EXPLORING: u8 = 0x80;
const NO_SCORE: i16 = i16::MIN;

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub rules: Rules,
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub square: Square,
    /// The search's score of the position before the move. Random opening moves have none.
    pub score: Option<i16>,
    /// Whether the move is another than the search's choice.
    pub exploring: bool,
}

impl Game {
    /// The position before each move, and then the last one.
    pub fn positions(&self) -> Result<Vec<Position>> {
        let mut position = Position::start();
        let mut positions = vec![position];
        for Move { square, .. } in &self.moves {
            position.play(*square).with_context(|| format!("the move {square} is illegal"))?;
            positions.push(position);
        }
        Ok(positions)
    }
}

/// The byte that stands for `square` in the trainer's files.
pub fn code(square: Square) -> u8 {
    (square.board() * 9 + square.cell()) as u8
}

pub fn encode(games: &[Game]) -> Vec<u8> {
    let mut body = Vec::new();
    for game in games {
        body.extend([game.rules as u8, game.moves.len() as u8]);
        for played in &game.moves {
            let index = code(played.square);
            body.push(if played.exploring { index | EXPLORING } else { index });
            body.extend(played.score.unwrap_or(NO_SCORE).to_le_bytes());
        }
    }
    FORMAT.seal(&body)
}

pub fn decode(bytes: &[u8]) -> Result<Vec<Game>> {
    let (_, mut body) = FORMAT.open(bytes)?;
    let mut games = Vec::new();
    while let Some((&[rules, count], rest)) = body.split_first_chunk() {
        let rules = *RULE_SETS.get(usize::from(rules)).context("a game has unknown rules")?;
        let (moves, rest) =
            rest.split_at_checked(3 * usize::from(count)).context("a game is cut short")?;
        let moves = moves.as_chunks().0.iter().map(decode_move).collect::<Result<_>>()?;
        games.push(Game { rules, moves });
        body = rest;
    }
    ensure!(body.is_empty(), "a game is cut short");
    Ok(games)
}

fn decode_move(&[code, low, high]: &[u8; 3]) -> Result<Move> {
    let index = usize::from(code & !EXPLORING);
    Ok(Move {
        square: Square::new(index / 9, index % 9).context("a move is not on the board")?,
        score: Some(i16::from_le_bytes([low, high])).filter(|&score| score != NO_SCORE),
        exploring: code & EXPLORING != 0,
    })
}

/// Calls `visit` on every game in `sources`, which are games files or folders of them.
pub fn for_each(sources: &[PathBuf], mut visit: impl FnMut(&Game) -> Result<()>) -> Result<()> {
    for source in sources {
        let files =
            files_in(source).with_context(|| format!("cannot read {}", source.display()))?;
        ensure!(!files.is_empty(), "{} holds no .{EXTENSION} file", source.display());
        for file in files {
            let mut read = || decode(&fs::read(&file)?)?.iter().try_for_each(&mut visit);
            read().with_context(|| format!("cannot read {}", file.display()))?;
        }
    }
    Ok(())
}

fn files_in(source: &Path) -> Result<Vec<PathBuf>> {
    if !source.metadata()?.is_dir() {
        return Ok(vec![source.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(source)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION)) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

//! What only the first release's page asks for, since it knows no rules. A tab that was left open
//! through an upgrade can so finish its game.

use anyhow::{Context, Result};
use ninefold::{BoardState, Position, Record, Records, Rules, Square};
use serde_json::{Map, Value, json};

use crate::game::{Game, letter, result_name};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

pub fn export(game: &Game, names: [String; 2]) -> Result<String> {
    let mut record = game.record()?;
    record.result = record.end().outcome(game.rules);
    for (tag, name) in ["White", "Black"].into_iter().zip(names) {
        record.set_tag(tag, name);
    }
    record.set_tag("Rules", game.rules.to_string());
    Ok(record.to_string())
}

/// The first game or position in pasted text.
pub fn import(text: &str) -> Result<Value> {
    let text = text.trim_start_matches('\u{feff}');
    let lines: Vec<&str> = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .collect();
    let record: Record = if lines.first().context("there is nothing to load")?.starts_with('[') {
        Records::new(text.as_bytes()).next().context("there is nothing to load")??
    } else {
        // Only one game is wanted here, so a move list may be wrapped onto several lines.
        lines
            .iter()
            .filter_map(|line| line.split(" #").next())
            .collect::<Vec<&str>>()
            .join(" ")
            .parse()?
    };
    let rules = record.tag("Rules").map(str::parse::<Rules>).transpose()?;
    Ok(json!({
        "start": (record.start() != Position::start()).then(|| record.start().to_string()),
        "moves": record.squares().map(|square| square.to_string()).collect::<Vec<String>>(),
        "rules": rules.map(|rules| rules.to_string()),
        "names": [record.tag("White"), record.tag("Black")],
    }))
}

/// All that the page needs to draw a position. Cells are listed board by board.
pub fn view(position: &Position, rules: Rules) -> Value {
    let boards = position.boards();
    let board_symbol = |state: BoardState| match state {
        BoardState::Won(winner) => letter(winner),
        BoardState::Drawn => "#",
        BoardState::Open => ".",
    };
    let is_won = |line: &[usize; 3]| {
        matches!(boards[line[0]], BoardState::Won(_))
            && line.iter().all(|&board| boards[board] == boards[line[0]])
    };
    let legal: Map<String, Value> = position
        .legal_moves()
        .map(|square| (square.to_string(), boards_after(position, square).into()))
        .collect();
    json!({
        "fen": position.to_string(),
        "ply": position.ply(),
        "side": letter(position.side_to_move()),
        "cells": Square::all().map(|square| position.mark_at(square).map_or(".", letter)).collect::<String>(),
        "boards": boards.map(board_symbol).concat(),
        "legal": legal,
        "last": position.last_move().map(|square| square.to_string()),
        "result": position.outcome(rules).map(result_name),
        "line": LINES.into_iter().find(is_won),
    })
}

/// The boards where the opponent may answer a legal move.
fn boards_after(position: &Position, square: Square) -> Vec<usize> {
    let mut next = *position;
    let mut boards: Vec<usize> =
        next.play(square).iter().flat_map(|()| next.legal_moves()).map(Square::board).collect();
    boards.dedup();
    boards
}

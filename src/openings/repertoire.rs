//! One side's repertoire, as a game with variations.

use std::collections::HashSet;

use super::key::locate;
use super::reading::OpeningMove;
use super::tree::OpeningTree;
use crate::game::{Player, Position};
use crate::notation::{ONLY_MOVE_GLYPH, Record, RecordedMove};

/// `record`, carried on for `plies` with the best move of `side` against each reply that the tree follows.
pub(crate) fn repertoire(
    tree: &OpeningTree,
    mut record: Record,
    side: Player,
    plies: usize,
) -> Record {
    let start = record.end();
    let mut writer = Writer { tree, side, last_ply: start.ply() + plies, written: HashSet::new() };
    record.moves.extend(writer.lines_from(&start));
    record.result = None;
    record.set_tag("Event", format!("Repertoire for {side}"));
    record.set_tag("Rules", tree.rules().to_string());
    record
}

struct Writer<'a> {
    tree: &'a OpeningTree,
    side: Player,
    last_ply: usize,
    /// The keys of the positions whose lines have been given.
    written: HashSet<u64>,
}

impl Writer<'_> {
    /// The main line, with the others as its variations.
    fn lines_from(&mut self, position: &Position) -> Vec<RecordedMove> {
        let moves = if position.ply() < self.last_ply { self.tree.moves(position) } else { vec![] };
        let Some((best, others)) = moves.split_first() else { return Vec::new() };
        let mut main = self.line(position, best);
        let is_reply = position.side_to_move() != self.side;
        for other in others.iter().filter(|other| is_reply && other.positions > 0) {
            let variation = Record { moves: self.line(position, other), ..Record::from(*position) };
            main[0].variations.push(format!("({})", variation.movetext_items().join(" ")));
        }
        main
    }

    fn line(&mut self, position: &Position, first: &OpeningMove) -> Vec<RecordedMove> {
        let (after, mover) = (position.after(first.square), position.side_to_move());
        let mut played = RecordedMove::new(first.square);
        played.glyph = first.is_only_move.then_some(ONLY_MOVE_GLYPH);
        if mover != self.side {
            let chance = (100.0 * (1.0 - first.wdl.expected_score())).clamp(1.0, 99.0);
            played.comment = format!("{chance:.0}% for {}", self.side);
        }
        if !self.written.insert(locate(&after).0) {
            played.comment = "transposes".to_owned();
            return vec![played];
        }
        [vec![played], self.lines_from(&after)].concat()
    }
}

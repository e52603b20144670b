//! A review as annotated PGN.

use crate::game::Rules;
use crate::notation::Record;
use crate::review::verdict::{Mark, MoveReview};

/// The record's own comments and glyphs are kept, after ours.
pub(crate) fn game(mut record: Record, rules: Rules, moves: &[MoveReview]) -> String {
    for (played, reviewed) in record.moves.iter_mut().zip(moves) {
        let mut parts = vec![format!("{} to {}", reviewed.before.text(), reviewed.after.text())];
        parts.extend(reviewed.remarks());
        parts.extend(Some(played.comment.clone()).filter(|comment| !comment.is_empty()));
        played.comment = parts.join("; ");
        if let Some(ours) = reviewed.mark.map(glyph) {
            played.more_glyphs.extend(played.glyph.replace(ours).filter(|&own| own != ours));
        }
    }
    record.set_tag("Rules", rules.to_string());
    record.set_tag("Annotator", "Ninefold".to_owned());
    record.result = record.result.or(record.end().outcome(rules));
    record.to_string().trim_end().to_owned() + "\n"
}

fn glyph(mark: Mark) -> u8 {
    match mark {
        Mark::Inaccuracy => 6,
        Mark::Mistake => 2,
        Mark::Blunder => 4,
    }
}

//! A review as annotated PGN.

use super::earlier;
use super::words::numbered;
use crate::game::{Rules, Square};
use crate::notation::{ONLY_MOVE_GLYPH, Record, RecordedMove};
use crate::review::verdict::{Mark, MoveReview};

const ANNOTATOR: &str = "Ninefold";
/// Our variations end with one of these comments, by which a later review knows them.
pub(super) const BETTER_LINE: &str = "{Ninefold's better line})";
pub(super) const REFUTATION: &str = "{Ninefold's refutation})";

/// An earlier review's notes are replaced. The record's own are kept, after ours.
pub(crate) fn game(mut record: Record, rules: Rules, moves: &[MoveReview]) -> String {
    let annotators = record.tag("Annotator").filter(|names| !matches!(names.trim(), "" | "?"));
    let was_reviewed = annotators.is_some_and(|names| names.contains(ANNOTATOR));
    if !was_reviewed {
        let names = Vec::from_iter(annotators.into_iter().chain([ANNOTATOR]));
        record.set_tag("Annotator", names.join(", "));
    }
    for (played, reviewed) in record.moves.iter_mut().zip(moves) {
        if was_reviewed {
            earlier::remove_notes(played);
        }
        annotate(played, reviewed);
    }
    record.set_tag("Rules", rules.to_string());
    record.result = record.result.or(record.end().outcome(rules));
    record.to_string().trim_end().to_owned() + "\n"
}

fn annotate(played: &mut RecordedMove, reviewed: &MoveReview) {
    let mut remarks = reviewed.remarks();
    if let Some(why) = &reviewed.explanation {
        remarks[0] += &format!(" ({})", why.reason);
        let variation = |moves: &[Square], label: &str| {
            format!("({} {label}", numbered(reviewed.position.ply(), moves))
        };
        played.variations.push(variation(&why.better_line, BETTER_LINE));
        if !why.refutation.is_empty() {
            let moves = [&[reviewed.square], &why.refutation[..]].concat();
            played.variations.push(variation(&moves, REFUTATION));
        }
    }
    let mut parts = vec![format!("{} to {}", reviewed.before.text(), reviewed.after.text())];
    parts.extend(remarks);
    parts.extend(Some(played.comment.clone()).filter(|comment| !comment.is_empty()));
    played.comment = parts.join("; ");
    let ours = reviewed.mark.map(glyph).or(reviewed.is_only_move.then_some(ONLY_MOVE_GLYPH));
    if let Some(ours) = ours {
        let own = played.glyph.replace(ours).filter(|&own| own != ours);
        played.more_glyphs.splice(..0, own);
    }
}

pub(super) fn glyph(mark: Mark) -> u8 {
    match mark {
        Mark::Inaccuracy => 6,
        Mark::Mistake => 2,
        Mark::Blunder => 4,
    }
}

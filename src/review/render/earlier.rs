//! Finding an earlier review's notes among a person's own.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take};
use nom::character::complete::digit1;
use nom::combinator::{opt, recognize, value, verify};
use nom::error::{Error, ErrorKind};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::pgn::{BETTER_LINE, REFUTATION, glyph};
use super::words::ONLY_MOVE;
use crate::game::{Fact, Square};
use crate::notation::{ONLY_MOVE_GLYPH, RecordedMove};
use crate::review::verdict::Mark;

/// Takes our comment, glyph and variations off a move. A variation that was edited is the person's.
pub(super) fn remove_notes(played: &mut RecordedMove) {
    let is_ours = |text: &String| {
        let moves = text.strip_suffix(BETTER_LINE).or(text.strip_suffix(REFUTATION));
        moves.is_some_and(|moves| !moves[1..].contains(['{', '(', '$', '!', '?']))
    };
    played.variations.retain(|text| !is_ours(text));

    let mut starts = [0].into_iter().chain(played.comment.match_indices(' ').map(|(at, _)| at + 1));
    let found = starts.find_map(|start| Some((start, comments(&played.comment[start..]).ok()?)));
    let Some((start, (rest, our_glyphs))) = found else { return };
    let rest = rest.strip_prefix(';').unwrap_or(rest);
    played.comment = format!("{}{}", &played.comment[..start], rest.trim_start()).trim().to_owned();
    let glyphs = played.glyph.take().into_iter().chain(std::mem::take(&mut played.more_glyphs));
    let mut own = glyphs.filter(|glyph| !our_glyphs.contains(glyph));
    (played.glyph, played.more_glyphs) = (own.next(), own.collect());
}

/// Ours, with any copies that the first releases put after it. It gives the glyphs that go with them.
fn comments(input: &str) -> IResult<&str, Vec<u8>> {
    let (mut rest, first) = comment(input)?;
    let mut glyphs = Vec::from_iter(first);
    while let Ok((after, glyph)) = preceded(tag("; "), comment).parse(rest)
        && (after.is_empty() || after.starts_with(';'))
    {
        rest = after;
        glyphs.extend(glyph);
    }
    Ok((rest, glyphs))
}

fn comment(input: &str) -> IResult<&str, Option<u8>> {
    let standing = || alt((tag("win"), tag("draw"), tag("loss"), recognize((digit1, tag("%")))));
    let verdict = alt((mark, value(ONLY_MOVE_GLYPH, tag(ONLY_MOVE))));
    delimited(
        (standing(), tag(" to "), standing()),
        opt(preceded(tag("; "), verdict)),
        many0_count(preceded(tag("; "), fact)),
    )
    .parse(input)
}

fn mark(input: &str) -> IResult<&str, u8> {
    let named = |mark: Mark| value(glyph(mark), tag(mark.name()));
    let name = alt((named(Mark::Inaccuracy), named(Mark::Mistake), named(Mark::Blunder)));
    let square = verify(take(2_usize), |text: &str| text.parse::<Square>().is_ok());
    let reason = opt((tag(" ("), is_not("()"), tag(")")));
    let (rest, (glyph, ..)) = (name, tag(", "), square, tag(" was better"), reason).parse(input)?;
    Ok((rest, glyph))
}

fn fact(input: &str) -> IResult<&str, ()> {
    let rest = Fact::ALL.iter().find_map(|fact| input.strip_prefix(fact.phrase()));
    rest.map(|rest| (rest, ())).ok_or(nom::Err::Error(Error::new(input, ErrorKind::Tag)))
}

//! A review as tables of text.

use super::words::numbered;
use crate::game::{Player, Rules};
use crate::notation::{Record, diagram, printable};
use crate::review::summary::{Summary, Tally};
use crate::review::verdict::MoveReview;

pub(crate) fn game(record: &Record, rules: Rules, moves: &[MoveReview]) -> String {
    let name = |side| {
        record.name_of(side).map(|name| format!(" ({})", printable(name))).unwrap_or_default()
    };
    let mut lines = vec![
        format!(
            "X{} v O{}, {rules} rules. Chances are the mover's, with a draw as half.",
            name(Player::X),
            name(Player::O)
        ),
        "   move        before  after  better".to_owned(),
    ];
    for reviewed in moves {
        let line = format!(
            "{}  {:<12} {:>5}  {:>5}  {:<6}  {}",
            reviewed.position.side_to_move(),
            reviewed.label(),
            reviewed.before.text(),
            reviewed.after.text(),
            reviewed.better.map(|square| square.to_string()).unwrap_or_default(),
            reviewed.remarks().join("; "),
        );
        lines.push(line.trim_end().to_owned());
        if let Some(why) = &reviewed.explanation {
            let played = [&[reviewed.square], &why.refutation[..]].concat();
            let ply = reviewed.position.ply();
            lines.extend(wrap("", &why.reason));
            lines.extend(wrap("refutation:  ", &numbered(ply, &played)));
            lines.extend(wrap("better line: ", &numbered(ply, &why.better_line)));
        }
    }
    lines.push(format!("{}.", diagram::status(&record.end(), rules)));
    for player in Player::BOTH {
        let mut tally = Tally::default();
        tally.add(player, None, moves);
        let Tally { inaccuracies, mistakes, blunders, .. } = tally;
        lines.push(format!(
            "{player}: inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}"
        ));
    }
    lines.join("\n") + "\n"
}

/// Indented lines that fit a terminal, with `label` before the first.
fn wrap(label: &str, text: &str) -> Vec<String> {
    const INDENT: usize = 6;
    const WIDTH: usize = 80;
    let mut lines = vec![format!("{:INDENT$}{label}", "")];
    for word in text.split(' ') {
        if lines.last().is_some_and(|line| line.len() + word.len() > WIDTH) {
            lines.push(" ".repeat(INDENT + label.len()));
        }
        lines.last_mut().into_iter().for_each(|line| line.extend([word, " "]));
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// A header, and a row for each player. The name comes last, since its width is anyone's guess.
pub(crate) fn summary(summary: &Summary) -> Vec<String> {
    let header =
        "games   wins  draws losses   moves inaccuracies mistakes blunders loss/move  player";
    let row = |(name, tally): (&String, &Tally)| {
        let Tally { games, wins, draws, losses, moves, inaccuracies, mistakes, blunders, .. } =
            tally;
        format!(
            "{games:>5} {wins:>6} {draws:>6} {losses:>6} {moves:>7} {inaccuracies:>12} {mistakes:>8} \
             {blunders:>8} {:>8.1}%  {}",
            100.0 * tally.average_loss(),
            printable(name),
        )
    };
    std::iter::once(header.to_owned()).chain(summary.players.iter().map(row)).collect()
}

//! Games from the trees' best lines: who wins them, and what they say of the usual advice.

use std::collections::BTreeMap;

use anyhow::Result;
use ninefold::{Limits, OpeningTree, Outcome, Player, Position, Record, Rules, Searcher, Square};

use crate::lab::{Lab, ours, output};
use crate::page::{Block, count, share};
use crate::theory::after;

const OPENING_PLIES: usize = 8;
/// The nodes a move, and the games.
const SERIES: [(u64, usize); 3] = [(3_000, 200), (30_000, 200), (300_000, 30)];
const STUDIED_NODES: u64 = 30_000;
/// Each table's name and first column, and how its figures' names start.
const TOPICS: [(&str, &str, &str); 4] = [
    ("boards", "The score of whoever ends up with", "score of whoever ends up with "),
    ("free moves", "Ply", "points that a free move is worth at ply "),
    ("sending", "The move", "move "),
    ("proofs", "Ply", "proven at ply "),
];

pub fn measure(lab: &Lab) -> Result<Vec<Block>> {
    let (mut rows, mut figures) = (Vec::new(), BTreeMap::<String, [String; 2]>::new());
    let no_cases = || ["no cases"; 2].map(String::from);
    for (column, &rules) in Rules::ALL.iter().enumerate() {
        for (nodes, games) in SERIES {
            let openings = best_lines(rules, games * lab.scale as usize);
            let games = lab.each(openings.len(), |index| play(&openings[index], rules, nodes))?;
            let [x, o] = Player::BOTH.map(|side| {
                share(
                    games.iter().filter(|game| game.result == Some(Outcome::Win(side))).count(),
                    games.len(),
                )
            });
            rows.push(format!("`{rules}` | {} | {} | {x} | {o}", count(nodes), games.len()));
            if nodes == STUDIED_NODES {
                for (name, figure) in study(lab, &games)? {
                    figures.entry(name).or_insert_with(no_cases)[column] = figure;
                }
            }
        }
    }
    let mut blocks =
        vec![Block::table("wins", "Rules | Nodes a move | Games | X wins | O wins", &rows)];
    for (name, first_column, start) in TOPICS {
        let row = |(name, cells): (&String, &[String; 2])| {
            Some(format!("{} | {}", name.strip_prefix(start)?, cells.join(" | ")))
        };
        let rows = Vec::from_iter(figures.iter().filter_map(row));
        blocks.push(Block::table(
            name,
            &format!("{first_column} | `standard` | `codingame`"),
            &rows,
        ));
    }
    Ok(blocks)
}

/// The lines in which the two sides give up least, on the Elo scale.
fn best_lines(rules: Rules, count: usize) -> Vec<Vec<Square>> {
    let tree = OpeningTree::built_in(rules);
    let log_odds = |score: f64| (score / (1.0 - score)).ln();
    let mut lines = vec![(0.0, Vec::new())];
    for _ in 0..OPENING_PLIES {
        let mut longer = Vec::new();
        for (conceded, line) in lines {
            let moves = tree.moves(&after(Position::start(), &line));
            for known in &moves {
                let loss =
                    log_odds(moves[0].wdl.expected_score()) - log_odds(known.wdl.expected_score());
                longer.push((conceded + loss, [&line[..], &[known.square]].concat()));
            }
        }
        longer.sort_by(|left: &(f64, _), right| left.0.total_cmp(&right.0));
        longer.truncate(4 * count);
        lines = longer;
    }
    lines.into_iter().take(count).map(|(_, line)| line).collect()
}

/// `study` passes over moves whose comment is `book`, or has an `M` for a mate.
fn play(opening: &[Square], rules: Rules, nodes: u64) -> Result<Record> {
    let (mut game, mut searchers) = (Record::default(), [Searcher::new(4)?, Searcher::new(4)?]);
    searchers.iter_mut().for_each(|searcher| searcher.set_rules(rules));
    game.set_tag("Rules", rules.to_string());
    while !game.end().is_over() {
        let ply = game.moves().len();
        let (square, comment) = match opening.get(ply) {
            Some(&square) => (square, "book"),
            None => {
                let report = searchers[ply % 2].search(&game.end(), &Limits::nodes(nodes));
                (report.lines[0].moves[0], if report.proven().is_some() { "M" } else { "" })
            }
        };
        game.play(square)?;
        game.set_comment(ply, comment);
    }
    game.result = game.end().outcome(rules);
    Ok(game)
}

/// Each figure's name, and its mean and interval.
fn study(lab: &Lab, games: &[Record]) -> Result<Vec<(String, String)>> {
    let file = lab.folder.join("study.pgn");
    std::fs::write(&file, games.iter().map(Record::to_string).collect::<String>())?;
    let printed = output(ours("ninefold-arena", "study --proof-games 50").arg(file))?;
    let figure = |line: &str| {
        let ((mean, error), rest) =
            line.split_once(" of ").and_then(|(head, rest)| Some((head.split_once('±')?, rest)))?;
        let name = rest.trim_start().split_once("  ")?.1;
        Some((
            name.to_owned(),
            format!(
                "{:.0} ± {:.0}",
                mean.trim().parse::<f64>().ok()?,
                error.trim().parse::<f64>().ok()?.ceil()
            ),
        ))
    };
    Ok(printed.lines().filter_map(figure).collect())
}

//! Games from the real start, with the book on, against an opponent with many times the nodes.

use std::collections::HashSet;

use anyhow::{Context, Result};
use ninefold::{Outcome, Player, Record, Rules, Square};
use ninefold_shared::Process;
use ninefold_shared::ugi::{Info, Score, position_command};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::lab::{Lab, ask, program, start};
use crate::page::{Block, share};

/// Our side, and the games to play.
const SEATS: [(Rules, Player, usize); 3] = [
    (Rules::Standard, Player::O, 50),
    (Rules::Standard, Player::X, 12),
    (Rules::CodinGame, Player::X, 12),
];
const OUR_LIMIT: &str = "movetime 30";
const THEIR_LIMIT: &str = "nodes 1000000";
/// Up to this ply the opponent picks among its three best moves, if they are within `VARIETY` cp.
const VARIED_PLIES: usize = 14;
const VARIETY: i32 = 8;

pub fn against_a_stronger_opponent(lab: &Lab) -> Result<Vec<Block>> {
    let (opponent, mut rows) = (&lab.last_release()?.command, Vec::new());
    for (rules, side, games) in SEATS {
        let games =
            lab.each(games * lab.scale as usize, |seed| play(opponent, rules, side, seed as u64))?;
        let distinct: HashSet<_> = games.iter().map(|game| game.end().canonical().0).collect();
        let [wins, losses] = [side, !side].map(|winner| {
            distinct.iter().filter(|end| end.outcome(rules) == Some(Outcome::Win(winner))).count()
        });
        let [wins, losses] = [wins, losses].map(|hits| share(hits, distinct.len()));
        rows.push(format!(
            "`{rules}` | {side} | {} | {} | {wins} | {losses}",
            games.len(),
            distinct.len()
        ));
    }
    Ok(vec![Block::table(
        "book",
        "Rules | Ninefold as | Games | Distinct | It wins | It loses",
        &rows,
    )])
}

fn play(opponent: &str, rules: Rules, side: Player, seed: u64) -> Result<Record> {
    let (mut ours, mut theirs) = (start(&program("ninefold"))?, start(opponent)?);
    let options =
        format!("setoption name Rules value {rules}\nsetoption name Seed value {}", seed + 1);
    for engine in [&mut ours, &mut theirs] {
        ask(engine, &format!("{options}\nisready"), "readyok")?;
    }
    let mut game: Record = if side == Player::O { "e5".parse()? } else { Record::default() };
    let mut rng = Pcg64::seed_from_u64(seed);
    while !game.end().is_over() {
        let choices = match game.end() {
            position if position.side_to_move() == side => {
                good_moves(&mut ours, &game, OUR_LIMIT, 1)
            }
            position if position.ply() < VARIED_PLIES => {
                good_moves(&mut theirs, &game, THEIR_LIMIT, 3)
            }
            _ => good_moves(&mut theirs, &game, THEIR_LIMIT, 1),
        };
        game.play(*choices?.choose(&mut rng).context("an engine gave no move")?)?;
    }
    Ok(game)
}

fn good_moves(
    engine: &mut Process,
    game: &Record,
    limit: &str,
    lines: usize,
) -> Result<Vec<Square>> {
    let commands =
        format!("setoption name MultiPV value {lines}\n{}\ngo {limit}", position_command(game));
    let infos =
        Vec::from_iter(ask(engine, &commands, "bestmove")?.iter().filter_map(|it| Info::parse(it)));
    let last =
        &infos[infos.iter().rposition(|info| info.rank == 1).context("there is no score")?..];
    let is_good = |info: &&Info| match (last[0].score, info.score) {
        (Score::Centipawns(best), Score::Centipawns(own)) => best - own <= VARIETY,
        _ => info.rank == 1,
    };
    Ok(last.iter().filter(is_good).filter_map(|info| info.pv.first().copied()).collect())
}

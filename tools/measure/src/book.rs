//! Games from the real start, with the book on, against an opponent with many times the nodes.

use std::collections::HashSet;

use anyhow::{Context, Result};
use ninefold::{Outcome, Player, Record, Rules, Square};
use ninefold_shared::ugi::{Info, Score, position_command};
use ninefold_shared::{Process, write_whole};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::lab::{Lab, Rival, ask, program, start};
use crate::page::{Block, share};

const GAMES: usize = 50;
const OUR_LIMIT: &str = "movetime 30";
const THEIR_LIMIT: &str = "nodes 1000000";
/// Up to this ply the opponent picks among its three best moves, if they are within `VARIETY` cp.
const VARIED_PLIES: usize = 14;
const VARIETY: i32 = 8;

pub fn against_a_stronger_opponent(lab: &Lab, rules: Rules) -> Result<Vec<Block>> {
    let release = lab.last_release()?;
    let ours = Rival { name: "Ninefold".to_owned(), command: program("ninefold") };
    let seats: &[(&Rival, Player)] = match rules {
        Rules::Standard => {
            &[(&ours, Player::O), (release, Player::O), (&ours, Player::X), (release, Player::X)]
        }
        // O loses these games whoever plays it.
        _ => &[(&ours, Player::X)],
    };
    let mut rows = Vec::new();
    for &(Rival { name, command }, side) in seats {
        let play = |seed: usize| play([command, &release.command], rules, side, seed as u64);
        let games = lab.each(GAMES * lab.scale as usize, play)?;
        let pgn: String = games.iter().map(|game| format!("{game}\n")).collect();
        write_whole(&lab.folder.join(format!("book-{rules}-{name}-{side}.pgn")), pgn.as_bytes())?;
        let distinct: HashSet<_> = games.iter().map(|game| game.end().canonical().0).collect();
        let [wins, losses] = [side, !side].map(|winner| {
            distinct.iter().filter(|end| end.outcome(rules) == Some(Outcome::Win(winner))).count()
        });
        let [wins, losses] = [wins, losses].map(|hits| share(hits, distinct.len()));
        let (games, distinct) = (games.len(), distinct.len());
        rows.push(format!("{name} as {side} | {games} | {distinct} | {wins} | {losses}"));
    }
    let header = format!("Under `{rules}` | Games | Distinct | It wins | It loses");
    Ok(vec![Block::table(format!("{rules} book"), &header, &rows)])
}

/// The first of `commands` plays `side`.
fn play(commands: [&str; 2], rules: Rules, side: Player, seed: u64) -> Result<Record> {
    let (mut ours, mut theirs) = (start(commands[0])?, start(commands[1])?);
    let options =
        format!("setoption name Rules value {rules}\nsetoption name Seed value {}", seed + 1);
    for engine in [&mut ours, &mut theirs] {
        ask(engine, &format!("{options}\nisready"), "readyok")?;
    }
    let mut game: Record = if side == Player::O { "e5".parse()? } else { Record::default() };
    game.set_tag("Rules", rules.to_string());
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

//! What the book is worth, in games from the real start.

use std::collections::HashSet;
use std::fs;

use anyhow::Result;
use ninefold::{Outcome, Player, Record, Records, Rules};
use ninefold_shared::write_whole;

use crate::lab::{Lab, program};
use crate::page::{Block, share};
use crate::seat::{self, Seat, VARIED_PLIES};

const GAMES: usize = 200;
const COLUMNS: &str = "Games | Distinct | Openings | It wins | It loses";
/// Games are kept in batches of this size, so a kill loses few.
const BATCH: usize = 50;

/// A row of a table: the games of `seat`, as `side`.
struct Series<'a> {
    name: &'a str,
    seat: Seat<'a>,
    side: Player,
    opponent: Seat<'a>,
    rules: Rules,
    games: usize,
}

pub fn against_a_stronger_opponent(lab: &Lab, rules: Rules) -> Result<Vec<Block>> {
    let (release, ninefold) = (lab.last_release()?, program("ninefold"));
    let ours = Seat { command: &ninefold, limit: "movetime 30", has_book: true, varies: false };
    let theirs = Seat { command: &release.command, ..ours };
    let opponent = Seat { limit: "nodes 1000000", varies: true, ..theirs };
    let (sides, compared): (&[Player], _) = match rules {
        Rules::Standard => (&[Player::O, Player::X], (release.name.as_str(), theirs)),
        // O loses these games whoever plays it.
        _ => (&[Player::X], ("Ninefold with no book", Seat { has_book: false, ..ours })),
    };
    let mut rows = Vec::new();
    for &side in sides {
        for (name, seat) in [("Ninefold", ours), compared] {
            rows.push(Series { name, seat, side, opponent, rules, games: GAMES }.row(lab)?);
        }
    }
    Ok(vec![Block::table(format!("{rules} book"), &format!("Under `{rules}` | {COLUMNS}"), &rows)])
}

pub fn against_no_book(lab: &Lab) -> Result<Vec<Block>> {
    let ninefold = program("ninefold");
    let seat = Seat { command: &ninefold, limit: "movetime 500", has_book: true, varies: false };
    let (opponent, rules) = (Seat { has_book: false, ..seat }, Rules::Standard);
    let row =
        |side| Series { name: "The book", seat, side, opponent, rules, games: GAMES / 2 }.row(lab);
    let rows = [row(Player::X)?, row(Player::O)?];
    Ok(vec![Block::table("no book", &format!("Under `{rules}` | {COLUMNS}"), &rows)])
}

impl Series<'_> {
    fn row(&self, lab: &Lab) -> Result<String> {
        let mut games = Vec::new();
        for number in 0..self.games * lab.scale as usize / BATCH {
            games.extend(self.batch(lab, number)?);
        }
        Ok(format!("{} as {} | {}", self.name, self.side, tally(&games, self.rules, self.side)))
    }

    fn batch(&self, lab: &Lab, number: usize) -> Result<Vec<Record>> {
        let Series { name, seat, side, opponent, rules, .. } = *self;
        // A rival's name may be given to another program in a later run.
        let players = crc32fast::hash([seat.command, opponent.command].join("\n").as_bytes());
        let path =
            lab.folder.join(format!("book-{rules}-{name}-{side}-{players:08x}-{number}.pgn"));
        if !path.exists() {
            let seats = if side == Player::X { [seat, opponent] } else { [opponent, seat] };
            let opening = if seats[0].varies { "e5" } else { "" };
            let play = |game| seat::play(seats, rules, opening, (number * BATCH + game) as u64);
            let pgn: String = lab.each(BATCH, play)?.iter().map(|it| format!("{it}\n")).collect();
            write_whole(&path, pgn.as_bytes())?;
        }
        Ok(Records::new(&fs::read(path)?[..]).collect::<Result<_, _>>()?)
    }
}

/// The cells under `COLUMNS`. Mirror images count as one.
fn tally(games: &[Record], rules: Rules, side: Player) -> String {
    let ends: HashSet<_> = games.iter().map(|game| game.end().canonical().0).collect();
    let openings = games.iter().filter_map(|game| game.positions().get(VARIED_PLIES).copied());
    let openings: HashSet<_> = openings.map(|position| position.canonical().0).collect();
    let [wins, losses] = [side, !side].map(|winner| {
        let won = ends.iter().filter(|end| end.outcome(rules) == Some(Outcome::Win(winner)));
        share(won.count(), ends.len())
    });
    format!("{} | {} | {} | {wins} | {losses}", games.len(), ends.len(), openings.len())
}

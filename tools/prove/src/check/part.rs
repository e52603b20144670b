//! Checking one part of a certificate: a strategy from one position.
//!
//! A part may cite others, but only for positions that come after its own. So if every part is
//! right and every cited one exists, all their goals are reached.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use foldhash::HashSet;
use ninefold::{Player, Position, Rules, Square};

use super::game::State;
use super::goal::Goal;

/// The first line is this, the rules, the goal and a FEN.
pub const MAGIC: &str = "ninefold-strategy 1";
/// Ends a list of replies.
pub const END: u8 = 81;
/// Stands for a strategy that is in another part.
pub const CITED: u8 = 82;

const LONGEST_HEADER: u64 = 200;

/// Checks the part `name` of the certificate in `folder`, and counts the prover's moves in it.
pub fn check(folder: &Path, name: &str, rules: Rules) -> Result<u64> {
    let mut stream = BufReader::new(MultiGzDecoder::new(File::open(folder.join(name))?));
    let mut header = String::new();
    stream.by_ref().take(LONGEST_HEADER).read_line(&mut header)?;
    let start = format!("{MAGIC} {rules} ");
    let (goal, fen) = (header.strip_prefix(&start).and_then(|rest| rest.split_once(' ')))
        .with_context(|| format!("it does not start with '{start}' and a goal"))?;
    let mut goals = (Player::BOTH.into_iter())
        .flat_map(|attacker| [false, true].map(|wins| Goal { rules, attacker, wins }));
    let goal = goals.find(|known| known.name() == goal).context("its goal is unknown")?;
    let position: Position = fen.parse()?;
    let state = State::new(&position);
    ensure!(goal.file_name(&state) == name, "its name is not that of its goal and position");

    let mut walk = Walk { folder, goal, stream, proven: HashSet::default(), line: Vec::new() };
    walk.follow(&state).with_context(|| format!("at {position} moves{}", names(&walk.line)))?;
    // Reading to the end also checks the file's CRC-32.
    ensure!(walk.stream.fill_buf()?.is_empty(), "it goes on after the end of the strategy");
    Ok(walk.proven.len() as u64)
}

struct Walk<'a, R> {
    folder: &'a Path,
    goal: Goal,
    stream: R,
    /// The positions, with the prover to move, whose strategies have passed.
    proven: HashSet<State>,
    /// The moves from the part's position. An error leaves it at the place.
    line: Vec<u8>,
}

impl<R: BufRead> Walk<'_, R> {
    fn follow(&mut self, state: &State) -> Result<()> {
        if let Some(is_reached) = self.goal.is_certain(state) {
            ensure!(is_reached, "the goal is lost");
        } else if self.goal.is_provers_turn(state) {
            let choice = self.peek()?;
            ensure!(state.moves().any(|legal| legal == choice), "the strategy has no legal move");
            self.play(state, choice)?;
            self.proven.insert(*state);
        } else {
            for reply in state.moves() {
                if self.peek()? == reply {
                    self.play(state, reply)?;
                } else {
                    let next = state.after(reply);
                    let is_answered = self.proven.contains(&next) || self.goal.is_near(&next);
                    ensure!(is_answered, "the strategy misses the reply{}", names(&[reply]));
                }
            }
            ensure!(self.peek()? == END, "a reply is illegal or out of order");
            self.stream.consume(1);
        }
        Ok(())
    }

    /// Reads past the legal move that comes next, and checks the strategy after it.
    fn play(&mut self, state: &State, legal_move: u8) -> Result<()> {
        self.stream.consume(1);
        self.line.push(legal_move);
        let next = state.after(legal_move);
        if self.goal.is_certain(&next).is_none() && self.peek()? == CITED {
            self.stream.consume(1);
            let name = self.goal.file_name(&next);
            ensure!(self.folder.join(&name).is_file(), "the cited part {name} is missing");
        } else {
            self.follow(&next)?;
        }
        self.line.pop();
        Ok(())
    }

    fn peek(&mut self) -> Result<u8> {
        match self.stream.fill_buf().context("the file is damaged or cut short")? {
            [byte, ..] => Ok(*byte),
            [] => bail!("the strategy is cut short"),
        }
    }
}

fn names(moves: &[u8]) -> String {
    let squares = moves.iter().filter_map(|&code| Square::all().nth(usize::from(code)));
    squares.map(|square| format!(" {square}")).collect()
}

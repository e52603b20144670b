//! Writing the parts of a certificate, in the form that `check::part` reads.

use std::io::Write;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use foldhash::HashSet;
use ninefold::unstable::proving::Inquiry;
use ninefold::{Position, Square};

use crate::check::part::{CITED, END, MAGIC};
use crate::check::{Goal, State};

pub fn code(square: Square) -> u8 {
    (9 * square.board() + square.cell()) as u8
}

/// The part for a position that `inquiry` has just settled.
pub fn whole_part(goal: Goal, position: &Position, inquiry: &mut Inquiry<'_>) -> Result<Vec<u8>> {
    let mut writer = Writer { goal, inquiry, proven: HashSet::default(), strategy: Vec::new() };
    writer.follow(position, &State::new(position))?;
    seal(goal, position, &writer.strategy)
}

/// A part that cites another after each of `moves`: the prover's one move, or the replies.
pub fn citing_part(goal: Goal, position: &Position, mut moves: Vec<Square>) -> Result<Vec<u8>> {
    moves.sort();
    let mut strategy: Vec<u8> =
        moves.into_iter().flat_map(|square| [code(square), CITED]).collect();
    if !goal.is_provers_turn(&State::new(position)) {
        strategy.push(END);
    }
    seal(goal, position, &strategy)
}

fn seal(goal: Goal, position: &Position, strategy: &[u8]) -> Result<Vec<u8>> {
    let mut file = GzEncoder::new(Vec::new(), Compression::new(3));
    writeln!(file, "{MAGIC} {} {} {position}", goal.rules, goal.name())?;
    file.write_all(strategy)?;
    Ok(file.finish()?)
}

/// Walks as the checker will, and asks the solver wherever the checker will need a move.
struct Writer<'a, 'b> {
    goal: Goal,
    inquiry: &'a mut Inquiry<'b>,
    proven: HashSet<State>,
    strategy: Vec<u8>,
}

impl Writer<'_, '_> {
    fn follow(&mut self, position: &Position, state: &State) -> Result<()> {
        if self.goal.is_certain(state).is_some() {
            return Ok(());
        }
        if self.goal.is_provers_turn(state) {
            let choice = self.inquiry.answer(position, u64::MAX).flatten().with_context(|| {
                format!("the solver contradicts itself at {position}; try other --job-nodes")
            })?;
            self.play(position, state, choice)?;
            self.proven.insert(*state);
        } else {
            for reply in position.legal_moves() {
                let next = state.after(code(reply));
                if !self.proven.contains(&next) && !self.goal.is_near(&next) {
                    self.play(position, state, reply)?;
                }
            }
            self.strategy.push(END);
        }
        Ok(())
    }

    fn play(&mut self, position: &Position, state: &State, square: Square) -> Result<()> {
        let mut next = *position;
        next.play(square)?;
        self.strategy.push(code(square));
        self.follow(&next, &state.after(code(square)))
    }
}

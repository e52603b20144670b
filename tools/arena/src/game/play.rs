//! The moves of a game: the rules and the clocks.

use std::time::Duration;

use ninefold::unstable::quote;
use ninefold::{Outcome, Player, Position, Record, Square};
use ninefold_shared::Fault;
use ninefold_shared::ugi::Score;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::adjudicator::Adjudicator;
use crate::engines::{Answer, Entrant, Seat, Turn};
use crate::records::tags::BOOK;

/// Why a game ends before the board says so. All but a proof are the doing of the side to move.
pub enum Stop {
    Proven(Outcome),
    Fault(Fault),
    IllegalMove(String),
    /// A CodinGame bot was offered the book move alone, and played another.
    LeftBook,
}

pub struct Game {
    pub record: Record,
    pub position: Position,
    /// Moves of X and of O that were in time only by the margin, and that their site would refuse.
    pub late_moves: [u32; 2],
    clocks: [Option<(Duration, Duration)>; 2],
    /// The moves that X and O have made on their clocks.
    timed_moves: [u32; 2],
    /// Shuffles the lists of legal moves.
    rng: Pcg64,
}

impl Game {
    pub fn new(start: Position, entrants: [&Entrant; 2], seed: u64) -> Game {
        Game {
            record: Record::from(start),
            position: start,
            late_moves: [0; 2],
            clocks: entrants
                .map(|one| one.limits.clock.map(|clock| (clock.start(), clock.increment))),
            timed_moves: [0; 2],
            rng: Pcg64::seed_from_u64(seed),
        }
    }

    pub fn side_to_move(&self) -> Player {
        self.position.side_to_move()
    }

    /// The seats are X's and O's.
    pub fn play(
        &mut self,
        seats: &mut [&mut Seat; 2],
        opening: &Record,
        mut adjudicator: Option<Adjudicator>,
    ) -> Result<(), Stop> {
        self.open(seats.each_mut().map(|seat| Some(&mut **seat)), opening)?;
        while !self.position.is_over() {
            if let Some(outcome) = adjudicator.as_mut().and_then(|it| it.prove(&self.position)) {
                return Err(Stop::Proven(outcome));
            }
            self.take_turn(seats[self.side_to_move().index()])?;
        }
        Ok(())
    }

    /// Plays the `opening`. A bot that takes no positions is offered each of its own moves alone.
    pub fn open(
        &mut self,
        mut seats: [Option<&mut Seat>; 2],
        opening: &Record,
    ) -> Result<(), Stop> {
        for square in opening.squares() {
            self.write_down(square, BOOK.to_owned());
        }
        for square in opening.squares() {
            if let Some(seat) = &mut seats[self.side_to_move().index()]
                && !seat.entrant.dialect.takes_positions()
            {
                let answer = self.ask(seat, vec![square]).map_err(Stop::Fault)?;
                if square_of(&answer)? != square {
                    return Err(Stop::LeftBook);
                }
            }
            self.position.play(square).expect("a record's moves are legal");
        }
        Ok(())
    }

    /// Lets `seat` make the next move.
    pub fn take_turn(&mut self, seat: &mut Seat) -> Result<Square, Stop> {
        let answer = self.ask(seat, self.position.legal_moves().collect()).map_err(Stop::Fault)?;
        let square = square_of(&answer)?;
        (self.position.play(square))
            .map_err(|cause| Stop::IllegalMove(format!("played {square}, but {cause}")))?;
        self.write_down(square, comment(&answer));
        Ok(square)
    }

    /// Asks the side to move for one of `offered`, on its clock.
    pub fn ask(&mut self, seat: &mut Seat, mut offered: Vec<Square>) -> Result<Answer, Fault> {
        offered.shuffle(&mut self.rng);
        let side = self.side_to_move().index();
        let (limits, dialect) = (seat.entrant.limits, seat.entrant.dialect);
        let time_left = self.clocks[side].map(|(left, _)| left);
        let time_limit = time_left.into_iter().chain(limits.move_time).min();
        let moves_to_go = limits.clock.and_then(|clock| clock.moves_to_go(self.timed_moves[side]));
        let turn = Turn {
            record: &self.record,
            position: &self.position,
            offered: &offered,
            clocks: self.clocks,
            moves_to_go,
            allowed: time_limit.unwrap_or(seat.entrant.patience),
        };
        let free_time = seat.launch_allowance();
        let answer = seat.ask(&turn)?;
        let charged = answer.time.saturating_sub(free_time);
        self.late_moves[side] += u32::from(!dialect.has_handshake() && charged > turn.allowed);
        if let Some(((left, increment), control)) = self.clocks[side].as_mut().zip(limits.clock) {
            *left = left.saturating_sub(charged) + *increment;
            self.timed_moves[side] += 1;
            if moves_to_go == Some(1) {
                *left += control.base;
            }
            if dialect.caps_clock() {
                *left = control.start().min(*left);
            }
        }
        Ok(answer)
    }

    fn write_down(&mut self, square: Square, comment: String) {
        self.record.play(square).expect("the move has been checked");
        self.record.set_comment(self.record.moves().len() - 1, comment);
    }
}

fn square_of(answer: &Answer) -> Result<Square, Stop> {
    let not_a_move = |line| format!("answered {}, which is not a move", quote(line));
    answer.square.as_ref().copied().map_err(|line| Stop::IllegalMove(not_a_move(line)))
}

/// `score/depth time`, as chess tools write it.
fn comment(answer: &Answer) -> String {
    let search = answer.info.as_ref().map(|info| match info.score {
        Score::Centipawns(cp) => format!("{:+.2}/{} ", f64::from(cp) / 100.0, info.depth),
        Score::Mate(distance) => format!(
            "{}M{}/{} ",
            if distance > 0 { '+' } else { '-' },
            distance.unsigned_abs(),
            info.depth
        ),
    });
    format!("{}{:.4}s", search.unwrap_or_default(), answer.time.as_secs_f64())
}

//! From games to what the network should say of each position.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ninefold::Rules;
use ninefold::unstable::training::{Inputs, Kind, SCORE_PER_LOGIT};

use crate::augment::Choice;
use crate::games::{self, Game, RULE_SETS};
use crate::label::{Label, sigmoid};

/// One game in this many is kept out of training, to measure the loss on.
const HOLD_OUT_EVERY: usize = 64;
/// Scores beyond this are proofs.
const PROOF: i16 = 15_000;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub inputs: Inputs,
    pub label: Label,
    pub choice: Option<Choice>,
    pub ply: u8,
}

#[derive(Default)]
pub struct Samples {
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
}

impl Samples {
    pub fn load(sources: &[PathBuf], lambda: f32) -> Result<Samples> {
        let mut samples = Samples::default();
        let mut count = 0;
        games::for_each(sources, |game| {
            count += 1;
            let held_out = count / 2 % HOLD_OUT_EVERY == 1;
            label(
                game,
                lambda,
                if held_out { &mut samples.held_out } else { &mut samples.training },
            )
        })?;
        ensure!(!samples.training.is_empty(), "the games hold no scored position");
        Ok(samples)
    }

    /// Training on one rule set spoils the other's head, so the network is then a specialist.
    pub fn kind(&self) -> Kind {
        let is_only = |&rules: &Rules| self.training.iter().all(|it| it.inputs.head == rules as u8);
        RULE_SETS.into_iter().find(is_only).map_or(Kind::Player, Kind::Specialist)
    }
}

pub fn is_proof(score: i16) -> bool {
    !(-PROOF..=PROOF).contains(&score)
}

/// Targets are λ-returns: each position's score, blended with what the game went on to show.
///
/// That looks further ahead than the search did. An exploring move says nothing of the position
/// before it, so the blend stops there.
pub fn label(game: &Game, lambda: f32, samples: &mut Vec<Sample>) -> Result<()> {
    let mut later: Option<f32> = None;
    for (played, position) in game.moves.iter().zip(game.positions()?).rev() {
        let Some(score) = played.score else { break };
        let searched = sigmoid(f32::from(score) / SCORE_PER_LOGIT);
        let target = match later {
            Some(later) if !played.exploring && !is_proof(score) => {
                (1.0 - lambda) * searched + lambda * (1.0 - later)
            }
            _ => searched,
        };
        let label = Label::Play { expected: target, searched: score };
        let inputs = Inputs::new(&position, game.rules as u8);
        // In a lost position the search only puts off the end.
        let choice =
            Choice::new(&position, played.square).filter(|_| !played.exploring && score >= -PROOF);
        samples.push(Sample { inputs, label, choice, ply: position.ply() as u8 });
        later = Some(target);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Move;

    #[test]
    fn a_later_proof_flows_back_as_far_as_an_exploring_move() {
        let moves = [
            ("e5", None, true),
            ("d6", Some(0), true),
            ("b8", Some(0), false),
            ("e6", Some(-29_950), false),
        ]
        .map(|(square, score, exploring)| Move {
            square: square.parse().unwrap(),
            score,
            exploring,
        });
        let mut samples = Vec::new();
        label(&Game { rules: Rules::Standard, moves: moves.to_vec() }, 0.5, &mut samples).unwrap();
        let targets: Vec<f32> = samples
            .iter()
            .rev()
            .map(|sample| match sample.label {
                Label::Play { expected, .. } => expected,
                Label::Proof { .. } => f32::NAN,
            })
            .collect();
        assert_eq!(targets, [0.5, 0.75, 0.0]);
    }
}

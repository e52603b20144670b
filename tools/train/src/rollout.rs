//! Samples for the solver's guide, from walks down the proofs that it would make.

use ninefold::unstable::training::{Guide, GuideOutput, Inputs, Question};
use ninefold::{Network, Position};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::label::{Label, sigmoid};
use crate::samples::Sample;

/// How much of a move's worth comes from the rest of the walk and not from the network.
const LAMBDA: f32 = 0.7;
/// A proof holds one move of the defender's and all of the attacker's, so the attacker strays more.
const CHANCE_OF_STRAYING: [f64; 2] = [0.15, 0.55];
/// Each ply adds this much doubt to a win, so that the nearer win looks the surer.
const DOUBT: f32 = 0.004;
/// The defender would sooner have a proof of this many more doublings than a sure loss.
const PRICE_OF_LOSS: f32 = 12.0;
/// Outlooks of positions that the rules decide. A beaten defender has no proof, so any size will do.
const HELD: GuideOutput = GuideOutput { logit: -12.0, size: -2.0 };
const BEATEN: GuideOutput = GuideOutput { logit: 12.0, size: 12.0 };

/// A position on the walk, with the guess after each move.
struct Step {
    position: Position,
    guesses: Vec<GuideOutput>,
    /// The move that the walk took.
    taken: usize,
}

/// Walks from `start` until the rules answer `question`, and labels each position on the way.
pub fn walk(
    network: &Network,
    question: Question,
    start: Position,
    rng: &mut Pcg64,
    samples: &mut Vec<Sample>,
) {
    let mut guide = Guide::new(network, question, &start);
    let mut steps: Vec<Step> = Vec::new();
    let mut next = Some(start).filter(|start| question.verdict(start).is_none());
    while let Some(position) = next {
        let attacks = position.side_to_move() == question.attacker;
        let (mut guesses, mut open) = (Vec::with_capacity(16), Vec::with_capacity(16));
        let mut is_decided = false;
        for square in question.moves(&position) {
            let mut child = position;
            child.play(square).expect("the move is legal");
            guesses.push(if let Some(succeeds) = question.verdict(&child) {
                is_decided |= !succeeds;
                if succeeds == attacks { HELD } else { BEATEN }
            } else {
                open.push((guesses.len(), child));
                guide.enter(&position, &child);
                guide.output(&child)
            });
        }
        let price =
            |index: usize| if attacks { -guesses[index].logit } else { defence(guesses[index]) };
        let chosen = if is_decided {
            None
        } else if rng.random_bool(CHANCE_OF_STRAYING[usize::from(attacks)]) {
            open.choose(rng)
        } else {
            open.iter().min_by(|a, b| price(a.0).total_cmp(&price(b.0)))
        };
        next = chosen.map(|&(_, child)| child);
        next.inspect(|child| guide.enter(&position, child));
        steps.push(Step { position, taken: chosen.map_or(0, |&(index, _)| index), guesses });
    }
    label(question, steps, samples);
}

/// Works back from the end, correcting the guess of each move taken by what came after it.
fn label(question: Question, steps: Vec<Step>, samples: &mut Vec<Sample>) {
    let mut later: Option<(f32, f32)> = None;
    for Step { position, guesses, taken } in steps.into_iter().rev() {
        let attacks = position.side_to_move() == question.attacker;
        let corrected = |index: usize| {
            let (chance, size) = (sigmoid(guesses[index].logit), guesses[index].size);
            match later.filter(|_| index == taken) {
                Some(later) => {
                    (chance + LAMBDA * (later.0 - chance), size + LAMBDA * (later.1 - size))
                }
                None => (chance, size),
            }
        };
        // The best move is picked before the correction, or luck would bias the label.
        let best_by = |price: fn(GuideOutput) -> f32| {
            let prices = guesses.iter().map(|&guess| price(guess)).enumerate();
            corrected(prices.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a move").0)
        };
        let (chance, work) = if attacks {
            let work: f32 = (0..guesses.len()).map(|index| corrected(index).1.exp2()).sum();
            (best_by(|guess| -guess.logit).0, work)
        } else {
            (best_by(|guess| guess.logit).0, best_by(defence).1.exp2())
        };
        let (chance, size) = (chance * (1.0 - DOUBT), (1.0 + work).log2());
        let label = Label::Proof {
            chance: if attacks { chance } else { 1.0 - chance },
            size: GuideOutput::output_for(size, &position),
            weight: (1.0 - chance).powi(2) + 0.01,
        };
        let inputs = Inputs::new(&position, u8::from(attacks));
        samples.push(Sample { inputs, label, choice: None, ply: position.ply() as u8 });
        later = Some((chance, size));
    }
}

fn defence(guess: GuideOutput) -> f32 {
    guess.size + PRICE_OF_LOSS * sigmoid(guess.logit)
}

#[cfg(test)]
mod tests {
    use ninefold::{Limits, Player, Rules, Searcher, Value};
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;

    use super::*;

    /// A walk of one step has only children that the rules decide, so no network affects its label.
    #[test]
    fn the_label_next_to_the_end_is_the_true_answer() {
        let (mut rng, mut searcher) = (Pcg64::seed_from_u64(1), Searcher::new(1).unwrap());
        let mut answers = [0; 2];
        for attacker in Player::BOTH.into_iter().cycle().take(60) {
            let mut position = Position::start();
            while let Some(square) = position.legal_moves().choose(&mut rng) {
                let (question, mut samples) =
                    (Question { attacker, rules: Rules::Standard }, Vec::new());
                walk(&Network::default(), question, position, &mut rng, &mut samples);
                if let [Sample { label: Label::Proof { chance, .. }, .. }] = samples[..] {
                    let needed =
                        if position.side_to_move() == attacker { Value::Win } else { Value::Draw };
                    let succeeds =
                        searcher.solve(&position, &Limits::default()).value >= Some(needed);
                    assert!((chance - f32::from(succeeds)).abs() < 0.01, "{position}: {chance}");
                    answers[usize::from(succeeds)] += 1;
                }
                position.play(square).unwrap();
            }
        }
        assert!(answers.iter().all(|&count| count > 0), "{answers:?}");
    }
}

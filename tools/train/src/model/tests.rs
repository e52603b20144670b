use ninefold::unstable::training::{self, Augmenter, Inputs, NetworkFile, SCORE_PER_LOGIT};
use ninefold::{Position, Rules, Symmetry};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::games::RULE_SETS;
use crate::label::{Label, sigmoid};
use crate::parameters::{self, tensors};

fn random_positions(games: usize) -> Vec<(Position, Rules)> {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut positions = Vec::new();
    for game in 0..games {
        let mut position = Position::start();
        while let Some(square) = position.legal_moves().choose(&mut rng) {
            positions.push((position, RULE_SETS[game % 2]));
            position.play(square).unwrap();
        }
    }
    positions
}

/// Along its own gradient, each tensor's slope must match a finite difference.
#[test]
fn gradients_match_finite_differences() {
    let mut rng = Pcg64::seed_from_u64(2);
    // With a proof for a score, the shortfall is at its limit and does not move with the weights.
    let sample = |(position, rules)| {
        let label = if rng.random() {
            Label::Play {
                expected: rng.random(),
                searched: [-29_950, 29_950][rng.random_range(0..2)],
            }
        } else {
            Label::Proof { chance: rng.random(), size: 6.0 * rng.random::<f32>(), weight: 0.02 }
        };
        Sample { inputs: Inputs::new(&position, rules as u8), label, ply: 0 }
    };
    let mut batch: Vec<Sample> = random_positions(8).into_iter().map(sample).collect();
    let (weights, mut model) = (parameters::random(3), Model::default());
    let mut gradient: Box<Weights> = bytemuck::zeroed_box();
    model.loss(&weights, &mut batch, Some(&mut gradient));

    for (index, tensor) in tensors(&mut gradient).iter().enumerate() {
        const STEP: f32 = 2e-3;
        let slope = tensor.values.iter().map(|value| value * value).sum::<f32>().sqrt();
        let [up, down] = [STEP, -STEP].map(|step| {
            let mut moved = weights.clone();
            for (value, slope_here) in
                tensors(&mut moved)[index].values.iter_mut().zip(&*tensor.values)
            {
                *value += step * slope_here / slope;
            }
            model.loss(&moved, &mut batch, None)
        });
        let measured = (up - down) as f32 / (2.0 * STEP);
        assert!(
            (measured / slope - 1.0).abs() < 0.05,
            "tensor {index}: {measured} against {slope}"
        );
    }
}

#[test]
fn the_engines_integers_agree_with_the_trainers_floats() {
    let weights = NetworkFile::from_bytes(include_bytes!("../../../../src/eval/nets/default.nnue"))
        .unwrap()
        .weights;
    let mut searcher = training::searcher(1, training::network(&weights).unwrap()).unwrap();
    let (mut model, mut errors) = (Model::default(), Vec::new());
    for (position, rules) in random_positions(6) {
        searcher.set_rules(rules);
        let forecast = training::forecast(&searcher, &position);
        let label = Label::Play { expected: 0.5, searched: 0 };
        let batch = [Sample { inputs: Inputs::new(&position, rules as u8), label, ply: 0 }];
        model.rows.forward(&weights, &batch);
        head::forward(&mut model.activations, &model.rows, &weights.heads[rules as usize], &batch);
        let [logit, log_risk] = model.activations.outputs[0];
        errors.push((sigmoid(forecast.score as f32 / SCORE_PER_LOGIT) - sigmoid(logit)).abs());
        let risk = log_risk.clamp(0.0, 10.0).exp2();
        assert!(
            (forecast.risk as f32 - risk).abs() < 2.0 + 0.25 * risk,
            "{forecast:?} against {risk}"
        );
    }
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    assert!(mean < 0.005 && errors.iter().all(|&error| error < 0.04), "{mean}");
}

#[test]
fn turned_inputs_are_those_of_the_turned_position() {
    let augmenter = Augmenter::default();
    let described = |inputs: Inputs| (inputs.patterns.map(training::features), inputs.forced);
    for (position, rules) in random_positions(4) {
        for (number, symmetry) in Symmetry::all().enumerate() {
            let turned = augmenter.turn(&Inputs::new(&position, rules as u8), number);
            assert_eq!(
                described(turned),
                described(Inputs::new(&symmetry.position(&position), rules as u8))
            );
        }
    }
}

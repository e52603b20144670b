use ninefold::unstable::training::{self, Inputs, NetworkFile, SCORE_PER_LOGIT};
use ninefold::{Position, Rules, Symmetry};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::augment::{Augmenter, Choice};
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
    let sample = |(position, rules): (Position, Rules)| {
        let label = if rng.random() {
            Label::Play {
                expected: rng.random(),
                searched: [-29_950, 29_950][rng.random_range(0..2)],
            }
        } else {
            Label::Proof { chance: rng.random(), size: 6.0 * rng.random::<f32>(), weight: 0.02 }
        };
        let choice = Choice::new(&position, position.legal_moves().choose(&mut rng).unwrap());
        Sample { inputs: Inputs::new(&position, rules as u8), label, choice, ply: 0 }
    };
    let mut batch: Vec<Sample> = random_positions(12).into_iter().map(sample).collect();
    let (mut weights, mut model) = (parameters::random(3), Model::default());
    let stacks = weights.heads.iter_mut().flat_map(|head| &mut head.stacks);
    for bucket in stacks.flat_map(|stack| &mut stack.l1_buckets) {
        bucket.policy.as_flattened_mut().fill_with(|| rng.random_range(-1.0..1.0));
    }
    let mut gradient: Box<Weights> = bytemuck::zeroed_box();
    model.loss(&weights, &mut batch, Some(&mut gradient));

    let (all, mut checked) = (tensors(&mut gradient), 0);
    // The layer stacks are alike, so after the shared tensors and one bucket, a sample will do.
    let is_sampled =
        |index: usize| index < 18 || index.is_multiple_of(11) || index == all.len() - 1;
    for (index, tensor) in all.iter().enumerate().filter(|&(index, _)| is_sampled(index)) {
        const STEP: f32 = 2e-3;
        let slope = tensor.values.iter().map(|value| value * value).sum::<f32>().sqrt();
        if slope == 0.0 {
            continue;
        }
        let [up, down] = [STEP, -STEP].map(|step| {
            let mut moved = weights.clone();
            for (value, slope_here) in
                tensors(&mut moved)[index].values.iter_mut().zip(&*tensor.values)
            {
                *value += step * slope_here / slope;
            }
            let Loss { value, policy } = model.loss(&moved, &mut batch, None);
            value + f64::from(POLICY_WEIGHT) * policy
        });
        let measured = (up - down) as f32 / (2.0 * STEP);
        assert!(
            (measured / slope - 1.0).abs() < 0.05,
            "tensor {index}: {measured} against {slope}"
        );
        checked += 1;
    }
    assert!(checked > 45, "{checked}");
}

#[test]
fn the_engines_integers_agree_with_the_trainers_floats() {
    let weights =
        NetworkFile::from_bytes(include_bytes!("../../../../src/eval/nets/standard.nnue"))
            .unwrap()
            .weights;
    let network = training::network(&weights).unwrap();
    let mut searcher = training::searcher(1, network.clone()).unwrap();
    let (mut model, mut errors) = (Model::default(), Vec::new());
    for (position, rules) in random_positions(6) {
        searcher.set_rules(rules);
        let output = training::output(&searcher, &position);
        let label = Label::Play { expected: 0.5, searched: 0 };
        let (inputs, square) = (Inputs::new(&position, rules as u8), position.legal_moves().next());
        let choice = Choice::new(&position, square.unwrap());
        let batch = [Sample { inputs, label, choice, ply: 0 }];
        let stack = &weights.heads[rules as usize].stacks[usize::from(inputs.phase)];
        model.rows.forward(&weights, &batch);
        head::forward(&mut model.activations, &model.rows, stack, &batch);
        if choice.is_some() {
            let logits = training::policy(&network, rules, &position, inputs.forced.into());
            assert!(logits.iter().any(|logit| logit.abs() > 0.1));
            for (integer, float) in logits.iter().zip(model.activations.logits[0]) {
                assert!((integer - float).abs() < 0.2, "{integer} against {float}");
            }
        }
        let [logit, log_risk] = model.activations.outputs[0];
        errors.push((sigmoid(output.score as f32 / SCORE_PER_LOGIT) - sigmoid(logit)).abs());
        let risk = log_risk.clamp(0.0, 10.0).exp2();
        assert!((output.risk as f32 - risk).abs() < 2.0 + 0.25 * risk, "{output:?} against {risk}");
    }
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    assert!(mean < 0.005 && errors.iter().all(|&error| error < 0.04), "{mean}");
}

#[test]
fn a_turned_sample_is_that_of_the_turned_position() {
    let described = |inputs: Inputs| (inputs.patterns.map(training::features), inputs.forced);
    for (augmenter, symmetry) in Augmenter::all().iter().zip(Symmetry::all()) {
        for (position, _) in random_positions(4) {
            let (turned, square) = (symmetry.position(&position), position.legal_moves().next());
            assert_eq!(
                described(augmenter.inputs(&Inputs::new(&position, 0))),
                described(Inputs::new(&turned, 0))
            );
            assert_eq!(
                Choice::new(&position, square.unwrap()).map(|choice| augmenter.choice(choice)),
                Choice::new(&turned, symmetry.square(square.unwrap()))
            );
        }
    }
}

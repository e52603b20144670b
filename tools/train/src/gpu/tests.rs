//! These need a GPU. They hold the kernels to the engine and to the trainer's own arithmetic.

use std::num::{NonZeroU16, NonZeroU32};

use ninefold::unstable::training::{self, FREE_MOVE, Inputs, NetworkFile, Pattern, Weights};
use ninefold::{Position, Rules, Searcher, Square};

use super::device::Device;
use super::selfplay::{Game, Play, Sample, Window};
use super::{Model, Optimiser, kernels};
use crate::augment::Choice;
use crate::games::{self, RULE_SETS};
use crate::label::Label;
use crate::parameters::tensors;
use crate::samples;

const BATCH: usize = 1000;
const PLAY: Play = Play {
    games: NonZeroU32::new(30).unwrap(),
    nodes: 100,
    true_starts: 0.3,
    openings: None,
    lambda: 0.7,
    window: NonZeroU32::new(5000).unwrap(),
};

fn built_in(rules: Rules) -> Box<Weights> {
    let files: [&[u8]; 2] = [
        include_bytes!("../../../../src/eval/nets/standard.nnue"),
        include_bytes!("../../../../src/eval/nets/codingame.nnue"),
    ];
    NetworkFile::from_bytes(files[rules as usize]).unwrap().weights
}

fn after_a_round(device: &Device, rules: Rules) -> (Model<'_>, Window<'_>) {
    let model = Model::new(device, &built_in(rules), BATCH).unwrap();
    let mut window = Window::new(device, &PLAY, &PLAY.openings().unwrap()).unwrap();
    model.prepare_to_play().unwrap();
    window.play_round(1).unwrap();
    (model, window)
}

fn on_the_host(sample: &Sample) -> samples::Sample {
    let patterns = sample.patterns.map(|number| Pattern::all().nth(number.into()).unwrap());
    let (phase, forced) =
        (sample.bucket / (FREE_MOVE as u8 + 1), sample.bucket % (FREE_MOVE as u8 + 1));
    samples::Sample {
        inputs: Inputs { patterns, forced, head: 0, phase },
        label: Label::Play { expected: sample.expected, searched: sample.searched },
        choice: NonZeroU16::new(sample.options)
            .map(|options| Choice { options, best: sample.square % 9 }),
        ply: sample.ply,
    }
}

fn replayed(game: &Game, rules: Rules) -> games::Game {
    let played = |sample: &Sample| games::Move {
        square: Square::new(usize::from(sample.square / 9), usize::from(sample.square % 9))
            .unwrap(),
        score: Some(sample.searched).filter(|&score| score != i16::MIN),
        exploring: sample.is_exploring == 1,
    };
    games::Game { rules, moves: game.moves[..game.length as usize].iter().map(played).collect() }
}

#[test]
fn games_keep_to_the_engines_rules_and_evaluations() {
    let described =
        |inputs: Inputs| (inputs.patterns.map(training::features), inputs.forced, inputs.phase);
    for rules in RULE_SETS {
        let device = kernels::load(rules).unwrap();
        let mut searcher = Searcher::new(1).unwrap();
        searcher.set_rules(rules);
        let mut gaps = Vec::new();
        for game in device.read::<Game>(after_a_round(&device, rules).1.games).unwrap() {
            let mut positions: Vec<Position> = replayed(&game, rules).positions().unwrap();
            assert!(training::settled_outcome(&positions.pop().unwrap(), rules).is_some());
            for (position, sample) in positions.iter().zip(&game.moves) {
                assert_eq!(training::settled_outcome(position, rules), None);
                assert_eq!(
                    described(on_the_host(sample).inputs),
                    described(Inputs::new(position, 0))
                );
                // A guess on the wrong side of a sure draw is raised or lowered to it.
                if sample.eval != 0 {
                    gaps.push(
                        training::output(&searcher, position).score.abs_diff(sample.eval.into()),
                    );
                }
            }
        }
        assert!(gaps.len() > 1000 && gaps.iter().sum::<u32>() < 6 * gaps.len() as u32, "{gaps:?}");
    }
}

#[test]
fn targets_are_the_trainers_own() {
    let device = kernels::load(Rules::Standard).unwrap();
    let (_, window) = after_a_round(&device, Rules::Standard);
    let mut wanted = Vec::new();
    for game in device.read::<Game>(window.games).unwrap() {
        samples::label(&replayed(&game, Rules::Standard), PLAY.lambda, &mut wanted).unwrap();
    }
    let found = Vec::from_iter(device.read(window.samples()).unwrap().iter().map(on_the_host));
    let [wanted, found] = [wanted, found].map(|samples| {
        let target = |sample: &samples::Sample| match sample.label {
            Label::Play { expected, .. } => expected,
            Label::Proof { .. } => f32::NAN,
        };
        let mut targets = Vec::from_iter(samples.iter().map(target));
        targets.sort_by(f32::total_cmp);
        targets
    });
    assert_eq!(found.len(), wanted.len());
    assert!(found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-4));
}

#[test]
fn the_gradient_is_the_trainers_own() {
    let device = kernels::load(Rules::Standard).unwrap();
    let (model, window) = after_a_round(&device, Rules::Standard);
    model.add_gradient(window.samples(), 0.5, 2).unwrap();
    let [mut found, mut wanted]: [Box<Weights>; 2] = [(); 2].map(|()| bytemuck::zeroed_box());
    model.read("gradient", &mut found).unwrap();
    let mut batch = Vec::from_iter(model.batch().unwrap().iter().map(on_the_host));
    assert_eq!(batch.len(), BATCH);
    crate::model::Model::default().loss(&built_in(Rules::Standard), &mut batch, Some(&mut wanted));

    for (index, (found, wanted)) in tensors(&mut found).iter().zip(tensors(&mut wanted)).enumerate()
    {
        let size: f32 = wanted.values.iter().map(|slope| slope * slope).sum();
        let gap: f32 = found.values.iter().zip(&*wanted.values).map(|(a, b)| (a - b).powi(2)).sum();
        // The tensor cores round, which now and then switches a unit on or off.
        assert!(gap <= 0.1 * size + 1e-10, "tensor {index} is off by {gap} in {size}");
    }
}

#[test]
fn steps_lower_the_loss() {
    let device = kernels::load(Rules::Standard).unwrap();
    let (model, window) = after_a_round(&device, Rules::Standard);
    let mut optimiser = Optimiser::new(&device).unwrap();
    let losses = Vec::from_iter((0..12).map(|_| {
        model.add_gradient(window.samples(), 1.0, 3).unwrap();
        optimiser.step(0.002, 0.0, false).unwrap();
        model.take_losses().unwrap()[0]
    }));
    assert!(losses[11] < 0.7 * losses[0], "{losses:?}");
}

//! The kernels' source, which is compiled for the GPU at hand.

use anyhow::Result;
use ninefold::Rules;
use ninefold::unstable::training::*;

use super::device::Device;
use super::model::{TILE, TILE_BYTES, TILE_THREADS};
use super::selfplay::{Game, Opening, Sample};
use super::tables::Tables;
use crate::label::{GREATEST_SHORTFALL, LEAST_SHORTFALL, RISK_CHANCE, RISK_WEIGHT};
use crate::model::POLICY_WEIGHT;
use crate::optimiser::VARIANCE_DECAY;

const FILES: [&str; 12] = [
    include_str!("kernels/constants.cu"),
    include_str!("kernels/common.cu"),
    include_str!("kernels/position.cu"),
    include_str!("kernels/network.cu"),
    include_str!("kernels/evaluator.cu"),
    include_str!("kernels/node.cu"),
    include_str!("kernels/search.cu"),
    include_str!("kernels/selfplay.cu"),
    include_str!("kernels/multiply.cu"),
    include_str!("kernels/batch.cu"),
    include_str!("kernels/learn.cu"),
    include_str!("kernels/optimiser.cu"),
];

/// The kernels do not compile unless they have the same value for each constant that is named.
macro_rules! agreements {
    ($($name:ident),*) => {
        [$(format!("static_assert({} == float({:?}));\n", stringify!($name), $name)),*].concat()
    };
}

/// Opens the GPU, with the kernels and their tables in place.
pub fn load(rules: Rules) -> Result<Device> {
    let [sample, game, opening] = [size_of::<Sample>(), size_of::<Game>(), size_of::<Opening>()];
    let source = [
        FILES.concat(),
        agreements!(
            FEATURES, ENCODER, EMBEDDING, WIDTH, L1, L2, POLICY, OUTPUTS, PHASES, FREE_MOVE
        ),
        agreements!(L1_STEP, POLICY_STEP, ACTIVATION_CAP, SCORE_PER_LOGIT, TILE, TILE_THREADS),
        agreements!(
            RISK_CHANCE,
            RISK_WEIGHT,
            LEAST_SHORTFALL,
            GREATEST_SHORTFALL,
            POLICY_WEIGHT,
            VARIANCE_DECAY
        ),
        format!("static_assert(sizeof(Sample) == {sample} && sizeof(Game) == {game});\n"),
        format!("static_assert(sizeof(Opening) == {opening} && sizeof(Tile) <= {TILE_BYTES});\n"),
    ];
    let device = Device::open(&source.concat())?;
    device.write(device.global("tables")?, std::slice::from_ref(&*Tables::new(rules)))?;
    Ok(device)
}

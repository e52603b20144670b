//! The network on the GPU. cuBLAS works out the rows, and our kernels the rest.

use std::mem::offset_of;

use anyhow::Result;
use ninefold::unstable::training::{
    EMBEDDING, ENCODER, FEATURES, FREE_MOVE, PHASES, Pattern, StackWeights, WIDTH, Weights,
    features,
};

use super::device::Device;
use super::memory::{Grid, Matrices, Memory, Precision::Quick};
use super::selfplay::Sample;

/// The GPU has the weights up to the end of the first head's stacks.
pub const WEIGHTS: usize =
    (offset_of!(Weights, heads) + PHASES * size_of::<StackWeights>()) / size_of::<f32>();
const BUCKETS: usize = PHASES * (FREE_MOVE + 1);
/// The samples that a block learns from, its threads, and its shared memory.
pub const TILE: usize = 64;
pub const TILE_THREADS: usize = 256;
pub const TILE_BYTES: usize = TILE * (8 * WIDTH + 376);
/// The encoder's bias follows its weights, and so is the row of a feature that always holds.
const INPUTS: usize = FEATURES + 1;

/// The matrices that make the rows, or their slopes.
struct RowMakers {
    encoder: Matrices,
    embedding: Matrices,
    boards: Matrices,
    forced: Matrices,
}

impl RowMakers {
    fn within(weights: Memory) -> RowMakers {
        let at = |bytes: usize, shape| weights.matrices(bytes / size_of::<f32>(), shape);
        RowMakers {
            encoder: at(offset_of!(Weights, encoder), [1, INPUTS, ENCODER]),
            embedding: at(offset_of!(Weights, embedding), [1, ENCODER, EMBEDDING]),
            boards: at(offset_of!(Weights, boards), [9, EMBEDDING, WIDTH]),
            forced: at(offset_of!(Weights, forced), [1, EMBEDDING, 2 * WIDTH]),
        }
    }
}

/// The boards' rows, and the forced board's.
fn rows_within(rows: Memory) -> [Matrices; 2] {
    let boards = rows.matrices(0, [9, Pattern::COUNT, WIDTH]);
    [boards, rows.matrices(boards.len(), [1, Pattern::COUNT, 2 * WIDTH])]
}

/// Each matrix has a row for each pattern.
pub struct Model<'a> {
    device: &'a Device,
    inputs: Matrices,
    hidden: Matrices,
    hidden_errors: Matrices,
    embeddings: Matrices,
    embedding_errors: Matrices,
    batch: Memory,
    batch_size: usize,
}

impl<'a> Model<'a> {
    pub fn new(device: &'a Device, weights: &Weights, batch_size: usize) -> Result<Model<'a>> {
        for name in ["weights", "player"] {
            device.write(device.global(name)?, &weights.values()[..WEIGHTS])?;
        }
        let matrix = |columns| device.matrices([1, Pattern::COUNT, columns]);
        let bits = |pattern| {
            (0..INPUTS).map(move |bit| (u128::from(features(pattern)) | 1 << FEATURES) >> bit & 1)
        };
        let inputs = matrix(INPUTS)?;
        device.write(
            inputs.memory(),
            &Vec::from_iter(Pattern::all().flat_map(bits).map(|bit| bit as f32)),
        )?;
        Ok(Model {
            device,
            inputs,
            hidden: matrix(ENCODER)?,
            hidden_errors: matrix(ENCODER)?,
            embeddings: matrix(EMBEDDING)?,
            embedding_errors: matrix(EMBEDDING)?,
            batch: device.allocate(BUCKETS * batch_size * size_of::<Sample>())?,
            batch_size,
        })
    }

    /// Fetches the kernels' variable of this `name`, with its head in the first place.
    pub fn read(&self, name: &str, weights: &mut Weights) -> Result<()> {
        weights.values_mut()[..WEIGHTS]
            .copy_from_slice(&self.device.read(self.device.global(name)?)?);
        Ok(())
    }

    pub fn prepare_to_play(&self) -> Result<()> {
        self.make_rows(&RowMakers::within(self.device.global("player")?))?;
        self.device.launch("pack_buckets", Grid::warps(BUCKETS), &[])
    }

    /// Draws a batch from `samples`, and works out its loss and the gradient.
    pub fn add_gradient(&self, samples: Memory, late: f32, seed: u64) -> Result<()> {
        let Model { device, batch, batch_size, .. } = self;
        let makers = RowMakers::within(device.global("weights")?);
        self.make_rows(&makers)?;
        device.clear(device.global("bucket_sizes")?)?;
        let count = samples.bytes / size_of::<Sample>();
        device.launch(
            "draw",
            Grid::each(*batch_size),
            &[batch_size, batch, &seed, &samples, &count, &late.max(0.01)],
        )?;
        device.clear(device.global("row_errors")?)?;
        let tiles = Grid {
            blocks: batch_size / TILE + BUCKETS,
            threads: TILE_THREADS,
            shared_bytes: TILE_BYTES,
        };
        device.launch("learn", tiles, &[batch_size, batch])?;
        self.learn_rows(&makers)
    }

    /// The sums of the value's loss and the policy's, over the batches since the last call.
    pub fn take_losses(&self) -> Result<[f32; 2]> {
        let losses = self.device.global("losses")?;
        let sums = self.device.read(losses)?[0];
        self.device.clear(losses)?;
        Ok(sums)
    }

    /// The last batch, before it was cut into tiles.
    #[cfg(test)]
    pub fn batch(&self) -> Result<Vec<Sample>> {
        let sizes: Vec<u32> = self.device.read(self.device.global("bucket_sizes")?)?;
        let all: Vec<Sample> = self.device.read(self.batch)?;
        Ok(all
            .chunks(self.batch_size)
            .zip(sizes)
            .flat_map(|(bucket, size)| &bucket[..size as usize])
            .copied()
            .collect())
    }

    fn make_rows(&self, makers: &RowMakers) -> Result<()> {
        let Model { device, inputs, hidden, embeddings, .. } = *self;
        let [boards, forced] = rows_within(device.global("rows")?);
        device.multiply([inputs, makers.encoder], hidden, 0.0, Quick)?;
        device.launch("rectify", Grid::each(hidden.len()), &[&hidden.len(), &hidden])?;
        device.multiply([hidden, makers.embedding], embeddings, 0.0, Quick)?;
        device.multiply([embeddings, makers.boards], boards, 0.0, Quick)?;
        device.multiply([embeddings, makers.forced], forced, 0.0, Quick)
    }

    /// Carries the rows' errors back to the matrices that made them.
    fn learn_rows(&self, makers: &RowMakers) -> Result<()> {
        let Model { device, inputs, hidden, hidden_errors, embeddings, embedding_errors, .. } =
            *self;
        let slopes = RowMakers::within(device.global("gradient")?);
        let [boards, forced] = rows_within(device.global("row_errors")?);
        device.multiply([embeddings.t(), boards], slopes.boards, 0.0, Quick)?;
        device.multiply([embeddings.t(), forced], slopes.forced, 0.0, Quick)?;
        device.multiply([forced, makers.forced.t()], embedding_errors, 0.0, Quick)?;
        for board in 0..9 {
            let factors = [boards.only(board), makers.boards.only(board).t()];
            device.multiply(factors, embedding_errors, 1.0, Quick)?;
        }
        device.multiply([hidden.t(), embedding_errors], slopes.embedding, 0.0, Quick)?;
        device.multiply([embedding_errors, makers.embedding.t()], hidden_errors, 0.0, Quick)?;
        device.launch(
            "rectify_errors",
            Grid::each(hidden.len()),
            &[&hidden.len(), &hidden, &hidden_errors],
        )?;
        device.multiply([inputs.t(), hidden_errors], slopes.encoder, 0.0, Quick)
    }
}

//! Working out every pattern's rows, which is most of the time that a launch takes.
//!
//! The encoder runs here, once for each pattern, so its size costs the search nothing. Sums are
//! taken in a fixed order and never fused, which gives the same tables on every processor.

use std::sync::{Mutex, PoisonError};
use std::thread;

use super::features::{active_features, features};
use super::layers::{Accumulator, Row, Tables};
use super::quantise::round_lane;
use super::simd::portable::{add_to, weighted_sum};
use super::simd::{Kernel, SimdPath, TILE};
use super::weights::{EMBEDDING, ENCODER, WIDTH, Weights};
use crate::game::Pattern;
use crate::platform;

/// The patterns in a batch: few enough for their embeddings to stay in the cache.
const BATCH: usize = 100;
/// More threads take longer to start than they save.
const MOST_THREADS: usize = 4;

/// The largest size that each lane takes: in each board's rows, and in each half of the forced board's.
pub(super) type Reaches = [[f32; WIDTH]; 11];

/// The rows of the patterns from `first` on.
struct Batch<'a> {
    first: usize,
    boards: Vec<&'a mut [Row]>,
    forced: &'a mut [Accumulator],
}

pub(super) fn fill(tables: &mut Tables, weights: &Weights) -> Reaches {
    const { assert!(BATCH.is_multiple_of(TILE) && Pattern::COUNT.is_multiple_of(TILE)) };
    let mut boards = tables.boards.each_mut().map(|rows| rows.chunks_mut(BATCH));
    let batches = tables.forced.chunks_mut(BATCH).enumerate().map(|(index, forced)| Batch {
        first: index * BATCH,
        boards: boards.iter_mut().filter_map(Iterator::next).collect(),
        forced,
    });
    let (batches, kernel) = (Mutex::new(batches), Kernel::new(SimdPath::fastest()));
    let next_batch = || batches.lock().unwrap_or_else(PoisonError::into_inner).next();
    let halves = [0, 1].map(|half| weights.forced.map(|row| row.as_chunks::<WIDTH>().0[half]));
    let work = || {
        let mut reaches = [[0.0; WIDTH]; 11];
        while let Some(batch) = next_batch() {
            kernel.accelerate(
                #[inline(always)]
                || fill_batch(kernel, batch, weights, &halves, &mut reaches),
            );
        }
        reaches
    };
    let cores = platform::HAS_THREADS.then(thread::available_parallelism).and_then(Result::ok);
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers =
            Vec::from_iter((1..cores.map_or(1, usize::from).min(MOST_THREADS)).map_while(spawn));
        let mut reaches = work();
        for helper in helpers {
            let others = helper.join().expect("working out rows does not panic");
            let lanes = reaches.as_flattened_mut().iter_mut().zip(others.as_flattened());
            lanes.for_each(|(own, &other)| *own = own.max(other));
        }
        reaches
    })
}

#[inline(always)]
fn fill_batch(
    kernel: Kernel,
    Batch { first, boards, forced }: Batch<'_>,
    weights: &Weights,
    forced_halves: &[[[f32; WIDTH]; EMBEDDING]; 2],
    reaches: &mut Reaches,
) {
    let mut embeddings = Vec::with_capacity(BATCH);
    for pattern in Pattern::all().skip(first).take(BATCH) {
        embeddings.push(embed(weights, pattern));
    }
    let tiles = embeddings.as_chunks::<TILE>().0;
    for (board, rows) in boards.into_iter().enumerate() {
        fill_rows(kernel, rows.iter_mut(), tiles, &weights.boards[board], &mut reaches[board]);
    }
    for (half, matrix) in forced_halves.iter().enumerate() {
        let rows = forced.iter_mut().map(|lanes| &mut lanes[half]);
        fill_rows(kernel, rows, tiles, matrix, &mut reaches[9 + half]);
    }
}

#[inline(always)]
fn embed(weights: &Weights, pattern: Pattern) -> [f32; EMBEDDING] {
    let mut hidden = weights.encoder_bias;
    for feature in active_features(features(pattern)) {
        add_to(&mut hidden, &weights.encoder[feature], 1.0);
    }
    // Most units are off. They are left out with no branch, since it could not be predicted.
    let (mut active, mut count) = ([0; ENCODER], 0);
    for (index, &unit) in hidden.iter().enumerate() {
        active[count] = index;
        count += usize::from(unit > 0.0);
    }
    weighted_sum(active[..count].iter().map(|&index| (hidden[index], &weights.embedding[index])))
}

/// Fills one row for each embedding, and raises `largest` to the size that each lane takes.
#[inline(always)]
fn fill_rows<'a>(
    kernel: Kernel,
    mut rows: impl Iterator<Item = &'a mut Row>,
    tiles: &[[[f32; EMBEDDING]; TILE]],
    matrix: &[[f32; WIDTH]; EMBEDDING],
    largest: &mut [f32; WIDTH],
) {
    for embeddings in tiles {
        let tile = kernel.project(embeddings, matrix);
        for (lanes, row) in tile.iter().zip(rows.by_ref()) {
            for ((stored, largest), &lane) in row.0.iter_mut().zip(&mut *largest).zip(lanes) {
                *stored = round_lane(lane);
                *largest = if lane.abs() > *largest { lane.abs() } else { *largest };
            }
        }
    }
}

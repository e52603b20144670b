//! The accumulator rows that a batch needs. Each distinct pattern is worked out only once.

use ninefold::Player;
use ninefold::unstable::training::{
    EMBEDDING, ENCODER, FEATURES, Pattern, WIDTH, Weights, features, prefetch,
};

use super::linear::{self, add};
use super::matrix::{LINE, Matrix};
use crate::samples::Sample;

/// Gives each distinct pattern a slot, in the order in which they turn up.
struct Slots {
    slot_of: Vec<u16>,
    patterns: Vec<Pattern>,
}

const NO_SLOT: u16 = u16::MAX;

impl Default for Slots {
    fn default() -> Slots {
        Slots { slot_of: vec![NO_SLOT; Pattern::COUNT], patterns: Vec::new() }
    }
}

impl Slots {
    fn clear(&mut self) {
        self.slot_of.fill(NO_SLOT);
        self.patterns.clear();
    }

    fn contains(&self, pattern: Pattern) -> bool {
        self.slot_of[pattern.index()] != NO_SLOT
    }

    fn insert(&mut self, pattern: Pattern) {
        if !self.contains(pattern) {
            self.slot_of[pattern.index()] = self.patterns.len() as u16;
            self.patterns.push(pattern);
        }
    }

    fn get(&self, pattern: Pattern) -> usize {
        usize::from(self.slot_of[pattern.index()])
    }
}

/// One linear map from embeddings to rows, for the patterns that the batch has in one place.
#[derive(Default)]
pub struct Projection<const N: usize> {
    slots: Slots,
    embeddings: Matrix<EMBEDDING>,
    rows: Matrix<N>,
    errors: Matrix<N>,
}

impl<const N: usize> Projection<N> {
    #[inline(always)]
    pub fn row(&self, pattern: Pattern) -> &[f32; N] {
        &self.rows[self.slots.get(pattern)]
    }

    #[inline(always)]
    pub fn add_error(&mut self, pattern: Pattern, error: &[f32; N]) {
        add(&mut self.errors[self.slots.get(pattern)], error);
    }

    /// A board's patterns take their slots in pairs, one for each perspective.
    #[inline(always)]
    fn both_views<'a>(&self, table: &'a [[f32; N]], pattern: Pattern) -> &'a [f32] {
        table[self.slots.get(pattern) & !1..][..2].as_flattened()
    }

    fn forward(&mut self, encoder: &Encoder, matrix: &[[f32; N]; EMBEDDING]) {
        let embedding = |&pattern: &Pattern| encoder.embeddings[encoder.slots.get(pattern)];
        self.embeddings.set(self.slots.patterns.iter().map(embedding));
        linear::forward(&self.embeddings, matrix, &mut self.rows);
        self.errors.reset(self.rows.len());
    }

    fn backward(
        &mut self,
        encoder: &mut Encoder,
        matrix: &[[f32; N]; EMBEDDING],
        gradient: &mut [[f32; N]; EMBEDDING],
    ) {
        linear::learn(&self.embeddings, &self.errors, gradient);
        let embedding_errors = &mut self.embeddings;
        linear::backward(&self.errors, matrix, embedding_errors);
        for (&pattern, error) in self.slots.patterns.iter().zip(embedding_errors.iter()) {
            add(&mut encoder.embedding_errors[encoder.slots.get(pattern)], error);
        }
    }
}

#[derive(Default)]
struct Encoder {
    slots: Slots,
    features: Matrix<FEATURES>,
    hidden: Matrix<ENCODER>,
    hidden_errors: Matrix<ENCODER>,
    embeddings: Matrix<EMBEDDING>,
    embedding_errors: Matrix<EMBEDDING>,
}

impl Encoder {
    fn forward(&mut self, weights: &Weights) {
        self.features.set(self.slots.patterns.iter().map(|&pattern| {
            let bits = features(pattern);
            std::array::from_fn(|bit| f32::from((bits >> bit) as u8 & 1))
        }));
        linear::forward(&self.features, &weights.encoder, &mut self.hidden);
        for units in self.hidden.iter_mut() {
            for (unit, bias) in units.iter_mut().zip(&weights.encoder_bias) {
                *unit = (*unit + bias).max(0.0);
            }
        }
        linear::forward(&self.hidden, &weights.embedding, &mut self.embeddings);
        self.embedding_errors.reset(self.embeddings.len());
    }

    fn backward(&mut self, weights: &Weights, gradient: &mut Weights) {
        linear::learn(&self.hidden, &self.embedding_errors, &mut gradient.embedding);
        linear::backward(&self.embedding_errors, &weights.embedding, &mut self.hidden_errors);
        for (errors, units) in self.hidden_errors.iter_mut().zip(self.hidden.iter()) {
            for (error, &unit) in errors.iter_mut().zip(units) {
                *error = if unit > 0.0 { *error } else { 0.0 };
            }
            add(&mut gradient.encoder_bias, errors);
        }
        linear::learn(&self.features, &self.hidden_errors, &mut gradient.encoder);
    }
}

#[derive(Default)]
pub struct Rows {
    encoder: Encoder,
    pub boards: [Projection<WIDTH>; 9],
    pub forced: Projection<{ 2 * WIDTH }>,
    pub lines: Matrix<{ 2 * WIDTH }>,
    pub line_errors: Matrix<{ 2 * WIDTH }>,
}

impl Rows {
    pub fn forward(&mut self, weights: &Weights, batch: &[Sample]) {
        self.encoder.slots.clear();
        self.forced.slots.clear();
        self.boards.iter_mut().for_each(|board| board.slots.clear());
        for Sample { inputs, .. } in batch {
            for (board, pattern) in self.boards.iter_mut().zip(inputs.patterns) {
                if !board.slots.contains(pattern) {
                    Player::BOTH.iter().for_each(|&side| board.slots.insert(pattern.seen_by(side)));
                }
            }
            self.forced.slots.insert(inputs.forced_pattern());
        }
        for slots in self.boards.iter().map(|board| &board.slots).chain([&self.forced.slots]) {
            slots.patterns.iter().for_each(|&pattern| self.encoder.slots.insert(pattern));
        }

        self.encoder.forward(weights);
        for (projection, matrix) in self.boards.iter_mut().zip(&weights.boards) {
            projection.forward(&self.encoder, matrix);
        }
        self.forced.forward(&self.encoder, &weights.forced);
        self.lines.set(weights.lines.iter().copied());
        self.line_errors.reset(weights.lines.len());
    }

    #[inline(always)]
    pub fn prefetch_rows(&self, sample: &Sample) {
        for (board, pattern) in self.boards.iter().zip(sample.inputs.patterns) {
            prefetch_all(board.both_views(&board.rows, pattern));
        }
        prefetch_all(self.forced.row(sample.inputs.forced_pattern()));
    }

    #[inline(always)]
    pub fn prefetch_errors(&self, sample: &Sample) {
        for (board, pattern) in self.boards.iter().zip(sample.inputs.patterns) {
            prefetch_all(board.both_views(&board.errors, pattern));
        }
        prefetch_all(&self.forced.errors[self.forced.slots.get(sample.inputs.forced_pattern())]);
    }

    /// Carries the errors that were added to the rows back to the weights.
    pub fn backward(&mut self, weights: &Weights, gradient: &mut Weights) {
        for (board, projection) in self.boards.iter_mut().enumerate() {
            projection.backward(
                &mut self.encoder,
                &weights.boards[board],
                &mut gradient.boards[board],
            );
        }
        self.forced.backward(&mut self.encoder, &weights.forced, &mut gradient.forced);
        self.encoder.backward(weights, gradient);
        for (gradient, errors) in gradient.lines.iter_mut().zip(self.line_errors.iter()) {
            add(gradient, errors);
        }
    }
}

#[inline(always)]
fn prefetch_all(values: &[f32]) {
    values.iter().step_by(LINE).for_each(prefetch);
}

//! Turning a training sample by the symmetries of the game, to make eight out of one.

use std::num::NonZeroU16;

use super::features::{self, FREE_MOVE, Inputs};
use crate::game::{Grid, Pattern, Position, Square, Symmetry};

/// A move that the policy should foresee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// A bit for each cell of the forced board that the search would try.
    pub options: NonZeroU16,
    /// The one that it chose.
    pub best: u8,
}

impl Choice {
    /// `None` for a free move, or if there was nothing to choose.
    pub fn new(position: &Position, best: Square) -> Option<Choice> {
        let options = position.safe_cells(best.board());
        let is_choice = features::forced(position).0 != FREE_MOVE
            && options.len() > 1
            && options.contains(best.cell());
        let options = NonZeroU16::new(options.bits()).filter(|_| is_choice)?;
        Some(Choice { options, best: best.cell() as u8 })
    }
}

/// One symmetry, with the image of every pattern worked out.
pub struct Augmenter {
    symmetry: Symmetry,
    images: Vec<Pattern>,
}

impl Augmenter {
    /// One for each symmetry, in the order of [`Symmetry::all`].
    pub fn all() -> Vec<Augmenter> {
        let new = |symmetry: Symmetry| Augmenter {
            symmetry,
            images: Pattern::all().map(|pattern| symmetry.pattern(pattern)).collect(),
        };
        Symmetry::all().map(new).collect()
    }

    /// The inputs of the turned position.
    pub fn inputs(&self, inputs: &Inputs) -> Inputs {
        let mut turned = *inputs;
        for (board, pattern) in inputs.patterns.iter().enumerate() {
            turned.patterns[self.symmetry.place(board)] = self.images[pattern.index()];
        }
        if usize::from(inputs.forced) != FREE_MOVE {
            turned.forced = self.symmetry.place(usize::from(inputs.forced)) as u8;
        }
        turned
    }

    /// The same choice in the turned position.
    pub fn choice(&self, Choice { options, best }: Choice) -> Choice {
        let turned = self.symmetry.grid(Grid::from_bits(options.get()));
        Choice {
            options: NonZeroU16::new(turned.bits()).unwrap_or(options),
            best: self.symmetry.place(usize::from(best)) as u8,
        }
    }
}

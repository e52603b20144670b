//! Turning a training sample by the symmetries of the game, to make eight out of one.

use std::num::NonZeroU16;

use ninefold::unstable::training::{self, FREE_MOVE, Inputs, Pattern};
use ninefold::{Position, Square, Symmetry};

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
        let is_choice = |cells: &u16| cells.count_ones() > 1 && cells >> best.cell() & 1 != 0;
        let options = NonZeroU16::new(training::cells_to_try(position).filter(is_choice)?)?;
        Some(Choice { options, best: best.cell() as u8 })
    }
}

/// One symmetry, with the image of every pattern worked out.
pub struct Augmenter {
    places: [usize; 9],
    images: Vec<Pattern>,
}

impl Augmenter {
    /// One for each symmetry, in the order of [`Symmetry::all`].
    pub fn all() -> Vec<Augmenter> {
        let new = |symmetry: Symmetry| Augmenter {
            places: std::array::from_fn(|place| training::turn_place(symmetry, place)),
            images: Pattern::all()
                .map(|pattern| training::turn_pattern(symmetry, pattern))
                .collect(),
        };
        Symmetry::all().map(new).collect()
    }

    /// The inputs of the turned position.
    pub fn inputs(&self, inputs: &Inputs) -> Inputs {
        let mut turned = *inputs;
        for (board, pattern) in inputs.patterns.iter().enumerate() {
            turned.patterns[self.places[board]] = self.images[pattern.index()];
        }
        if usize::from(inputs.forced) != FREE_MOVE {
            turned.forced = self.places[usize::from(inputs.forced)] as u8;
        }
        turned
    }

    /// The same choice in the turned position.
    pub fn choice(&self, Choice { options, best }: Choice) -> Choice {
        let turned = (0..9).map(|cell| (options.get() >> cell & 1) << self.places[cell]).sum();
        Choice {
            options: NonZeroU16::new(turned).unwrap_or(options),
            best: self.places[usize::from(best)] as u8,
        }
    }
}

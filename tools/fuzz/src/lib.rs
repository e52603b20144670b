//! One check for each kind of input. It panics on a fault, and says whether the input was accepted.

mod binary;
mod text;

use ninefold::Rules;

pub use binary::{network, training};
pub use text::{commands, dialects, pgn, positions};

const RULE_SETS: [Rules; 2] = [Rules::Standard, Rules::CodinGame];

//! One check for each kind of input. It panics on a fault, and says whether the input was accepted.

mod binary;
mod records;
mod text;

use ninefold::Rules;

pub use binary::{network, training};
pub use records::{pgn, records};
pub use text::{commands, dialects, positions};

const RULE_SETS: [Rules; 2] = [Rules::Standard, Rules::CodinGame];

/// A message must stay one short line, whatever it quotes.
fn check_message(message: &str) {
    assert!(message.len() < 4_096 && !message.contains(char::is_control), "{message:?}");
}

//! What the network should say of a position, and how wrong it is.

use ninefold::unstable::training::{OUTPUTS, POLICY, SCORE_PER_LOGIT};

use crate::augment::Choice;

/// How often the search should fall short of the evaluation by more than the risk.
const RISK_CHANCE: f32 = 0.1;
/// The risk matters less than the score, so it gets little say in the layers that they share.
const RISK_WEIGHT: f32 = 0.005;
const LEAST_SHORTFALL: f32 = 4.0;
const GREATEST_SHORTFALL: f32 = 800.0;

#[derive(Clone, Copy, Debug)]
pub enum Label {
    /// For the network that plays.
    Play {
        /// The expected score of the side to move.
        expected: f32,
        /// The score that this position's own search gave.
        searched: i16,
    },
    /// For the solver's guide.
    Proof {
        /// The chance that the side to move succeeds.
        chance: f32,
        /// The size of the defender's proof, as an output.
        size: f32,
        /// How much the size matters: little, if there is probably no such proof.
        weight: f32,
    },
}

impl Label {
    /// The loss, and its slope for each output.
    pub fn loss(self, [logit, second]: [f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]) {
        let said = sigmoid(logit);
        match self {
            // Squared error, and a quantile loss for the risk. The shortfall counts as given, so
            // that the risk never pulls on the score.
            Label::Play { expected, searched } => {
                let error = said - expected;
                let shortfall = logit * SCORE_PER_LOGIT - f32::from(searched);
                let excess = second - shortfall.clamp(LEAST_SHORTFALL, GREATEST_SHORTFALL).log2();
                let slope =
                    RISK_WEIGHT * if excess > 0.0 { RISK_CHANCE } else { RISK_CHANCE - 1.0 };
                (error * error + slope * excess, [2.0 * error * said * (1.0 - said), slope])
            }
            // Cross-entropy, which keeps small chances apart, and squared error for the size.
            Label::Proof { chance, size, weight } => {
                let entropy = logit.exp().ln_1p() - chance * logit;
                let error = second - size;
                (entropy + weight * error * error, [said - chance, 2.0 * weight * error])
            }
        }
    }
}

/// The cross-entropy of a softmax over the options, and its slope for each logit.
pub fn policy_loss(
    Choice { options, best }: Choice,
    logits: [f32; POLICY],
) -> (f32, [f32; POLICY]) {
    let best = usize::from(best);
    let odds: [f32; POLICY] = std::array::from_fn(|cell| {
        let is_option = options.get() >> cell & 1 == 1;
        if is_option { (logits[cell] - logits[best]).min(30.0).exp() } else { 0.0 }
    });
    let total: f32 = odds.iter().sum();
    let mut slopes = odds.map(|odds| odds / total);
    slopes[best] -= 1.0;
    (total.ln(), slopes)
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

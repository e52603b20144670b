//! The first proof and disproof numbers of a new position, as in df-pn+.
//!
//! Under `standard` most questions end in "no", and the work depends on which of the many drawing
//! moves the defender picks. So a network of the solver's own foresees the size of that proof.

use super::proof_numbers::ProofNumbers;
use super::question::{Options, Question};
use crate::assets::{Asset, asset};
use crate::eval::weights::SCORE_PER_LOGIT;
use crate::eval::{Evaluator, Network, SimdPath};
use crate::game::{Position, Rules};

/// The logarithm of the defender's proof size is this for each empty cell, plus the second output.
const DOUBLINGS_PER_EMPTY_CELL: f32 = 0.25;
/// What one unit of that output is worth.
const DOUBLINGS_PER_OUTPUT: f32 = 2.0;

/// No network predicts the size of the attacker's proof. Each empty cell adds this to its logarithm.
const ATTACK_DOUBLINGS_PER_EMPTY_CELL: f32 = 0.5;
/// The same for both proofs, if a player is the guide. It also adds this for each unit of its logit.
const PLAYER_DOUBLINGS_PER_EMPTY_CELL: f32 = 0.3;
const PLAYER_DOUBLINGS_PER_LOGIT: f32 = 1.5;
/// A player's score counts a draw as half, so the attacker needs this much for even odds of a win.
const LOGIT_OF_EVEN_ODDS: f32 = 0.3;
/// A position with a smaller proof or disproof number stays out of the shared table.
const LARGE_NUMBER: f32 = 32.0;

/// The network that gives new positions their numbers.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// One that was trained to guide proofs under `standard`.
    Guide(&'a Network),
    /// One that plays.
    Player(&'a Network),
}

impl<'a> Source<'a> {
    /// The best for `rules`. The first call under `standard` loads the built-in guide.
    pub fn best(rules: Rules, player: &'a Network) -> Source<'a> {
        static GUIDE: Asset<Network> = asset!("eval/nets/guide.nnue");
        match rules {
            Rules::Standard => Source::Guide(GUIDE.get(Network::embedded)),
            Rules::CodinGame => Source::Player(player),
        }
    }
}

/// What the guide's network makes of a position.
#[derive(Clone, Copy, Debug)]
pub struct GuideOutput {
    /// The logit of the chance that the attacker wins.
    pub logit: f32,
    /// The binary logarithm of the size of the defender's proof, if there is one.
    pub size: f32,
}

#[cfg(feature = "unstable")]
impl GuideOutput {
    /// The network's second output that stands for `size` in `position`.
    pub fn output_for(size: f32, position: &Position) -> f32 {
        (size - DOUBLINGS_PER_EMPTY_CELL * position.most_plies_left() as f32) / DOUBLINGS_PER_OUTPUT
    }
}

/// A new position's first numbers, and what else decides how it is searched.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub numbers: ProofNumbers,
    /// The logit of the chance that the side to move succeeds.
    pub logit: f32,
    /// Whether its children are worth looking up in the shared table.
    pub is_large: bool,
}

impl Estimate {
    #[inline(always)]
    pub fn is_underdog(self) -> bool {
        self.logit < 0.0
    }
}

/// Judges the positions along a line of play. Each must follow from one that it has entered.
pub struct Guide<'a> {
    pub(super) evaluator: Evaluator<'a>,
    pub(super) question: Question,
    /// Whether its network is a guide, and not a player.
    is_trained: bool,
    /// For each ply, the empty cells of the open boards.
    cells: [u8; 82],
}

impl<'a> Guide<'a> {
    /// A guide that has entered `root`.
    #[cfg(feature = "unstable")]
    pub fn new(network: &'a Network, question: Question, root: &Position) -> Guide<'a> {
        let mut guide = Guide::on_path(Source::Guide(network), question, SimdPath::fastest());
        guide.start_at(root);
        guide
    }

    pub(super) fn on_path(source: Source<'a>, question: Question, simd: SimdPath) -> Guide<'a> {
        let (Source::Guide(network) | Source::Player(network)) = source;
        let is_trained = matches!(source, Source::Guide(_));
        let evaluator = Evaluator::new(network, question.rules, simd);
        Guide { evaluator, question, is_trained, cells: [0; 82] }
    }

    /// Enters a position that follows from no other.
    pub(super) fn start_at(&mut self, root: &Position) {
        self.evaluator.refresh(root);
        self.cells[root.ply()] = root.most_plies_left() as u8;
    }

    /// Enters `child`, which is one move after `parent`.
    #[inline(always)]
    pub fn enter(&mut self, parent: &Position, child: &Position) {
        let board = child.last_move().map_or(0, |square| square.board());
        self.evaluator.advance(parent, child, board);
        let lost =
            if child.open().contains(board) { 1 } else { parent.empty_cells(board).len() as u8 };
        self.cells[child.ply()] = self.cells[parent.ply()] - lost;
    }

    /// The output under `standard`. The network's heads are for the defender and the attacker.
    #[inline(always)]
    pub fn output(&self, position: &Position) -> GuideOutput {
        let attacks = position.side_to_move() == self.question.attacker;
        let [logit, output] = self.evaluator.outputs(position, usize::from(attacks));
        GuideOutput {
            logit: if attacks { logit } else { -logit },
            size: DOUBLINGS_PER_EMPTY_CELL * f32::from(self.cells[position.ply()])
                + DOUBLINGS_PER_OUTPUT * output,
        }
    }

    #[inline(always)]
    pub(super) fn judge(&self, position: &Position, options: Options) -> Estimate {
        let attacks = position.side_to_move() == self.question.attacker;
        let cells = f32::from(self.cells[position.ply()]);
        let (logit, attack, defence, is_size_foreseen) = if self.is_trained {
            let GuideOutput { logit, size } = self.output(position);
            let attack = ATTACK_DOUBLINGS_PER_EMPTY_CELL * cells - logit - logit.max(0.0);
            (logit, attack, size + (logit + 1.0).max(0.0), attacks)
        } else {
            // A player knows no sizes, so the surer move is taken to be the quicker to prove.
            let logit = self.evaluator.evaluate(position).score as f32 / SCORE_PER_LOGIT;
            let lead = if attacks { logit } else { -logit } - LOGIT_OF_EVEN_ODDS;
            let lead = PLAYER_DOUBLINGS_PER_LOGIT * lead.clamp(-3.5, 3.5);
            let size = 1.0 + PLAYER_DOUBLINGS_PER_EMPTY_CELL * cells;
            (lead, size - lead, size + lead, false)
        };
        let (proof, disproof) = if attacks { (attack, defence) } else { (defence, attack) };
        let mut numbers = ProofNumbers::from_doublings(proof, disproof);
        // A refutation must answer every move, which only a foreseen size allows for.
        if !is_size_foreseen {
            numbers.disproof *= f32::from(options.count);
        }
        let is_large = numbers.proof.min(numbers.disproof) >= LARGE_NUMBER;
        Estimate { numbers, logit: if attacks { logit } else { -logit }, is_large }
    }
}

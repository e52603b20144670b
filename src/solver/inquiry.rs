//! Putting one question to many related positions, cheaply, on one thread.

use super::dfpn::{Prover, Trail};
use super::guide::{Guide, Source};
use super::proof_numbers::ProofNumbers;
use super::question::Question;
use super::table::{Recent, Table};
use crate::eval::{Network, SimdPath};
use crate::game::{Position, Square};
use crate::hash_table::HashTable;
use crate::memory::OutOfMemory;

/// The memory that one inquiry after another uses.
pub struct Workspace {
    table: HashTable,
    recent: Box<Recent>,
    trails: Vec<Trail>,
    player: Network,
}

impl Workspace {
    /// One with a table of this size.
    pub fn new(megabytes: usize) -> Result<Workspace, OutOfMemory> {
        let table = HashTable::new(megabytes)?;
        let (recent, trails) = (Recent::new(), bytemuck::zeroed_vec(1));
        Ok(Workspace { table, recent, trails, player: Network::default() })
    }

    /// Starts with an empty table, so that the same calls always give the same answers.
    pub fn ask(&mut self, question: Question) -> Inquiry<'_> {
        self.table.clear();
        self.recent.clear();
        self.table.begin_search();
        let source = Source::best(question.rules, &self.player);
        let guide = Guide::on_path(source, question, SimdPath::fastest());
        let (table, never_stops) = (Table(&self.table), Box::new(|_| false));
        Inquiry(Prover::new(table, &mut self.recent, guide, &self.trails, 0, never_stops))
    }
}

/// One question, and all that has been learnt about it. No position given to it may be over.
pub struct Inquiry<'a>(Prover<'a>);

impl Inquiry<'_> {
    /// The move with which the side to move succeeds, if any. `None` if [`Inquiry::nodes`]
    /// reached `node_limit` first; a later call goes on from there.
    pub fn answer(&mut self, position: &Position, node_limit: u64) -> Option<Option<Square>> {
        self.0.node_limit = node_limit;
        self.0.answer(position)
    }

    /// The moves that the rules do not refute, each with the numbers of the position after it.
    pub fn children(&mut self, position: &Position) -> Vec<(Square, ProofNumbers)> {
        self.0.children(position)
    }

    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes
    }
}

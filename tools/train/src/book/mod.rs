//! Making an opening book from the engine's own deep searches.

mod journal;
mod tree;

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::Result;
use ninefold::unstable::training::{self, BookMove};
use ninefold::{Limits, Player, Position, Rules, Searcher, Square};
use ninefold_shared::Progress;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use self::journal::Journal;
use self::tree::Tree;

/// A kill loses at most this many games.
const GAMES_BETWEEN_SAVES: u64 = 20;

/// Makes an opening book. Run it again to go on after a kill, or with more games.
#[derive(clap::Args)]
pub struct MakeBook {
    /// The book to write. Its searches are kept beside it, in FILE.journal
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The rule set
    #[arg(long, default_value_t)]
    rules: Rules,
    /// How many games to follow out of the book. Each adds a position, in about two searches
    #[arg(long, value_name = "N", default_value = "1000")]
    games: NonZeroU64,
    /// Nodes for each search
    #[arg(long, value_name = "N", default_value = "1000000")]
    nodes: NonZeroU64,
    /// Books with the same seed and settings are the same
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl MakeBook {
    pub fn run(&self) -> Result<()> {
        let MakeBook { ref out, rules, games, nodes, seed } = *self;
        let mut path = out.clone().into_os_string();
        path.push(".journal");
        let mut journal = Journal::open(path.into(), &format!("{rules} {nodes} {seed}"))?;
        journal.save()?;
        let mut searcher = Searcher::new((nodes.get() / 100_000).clamp(1, 1_024) as usize)?;
        searcher.set_rules(rules);

        let (mut tree, mut rng) = (Tree::default(), Pcg64::seed_from_u64(seed));
        let progress = Progress::new("games", 0, games.get());
        for (game, side) in (1..=games.get()).zip(Player::BOTH.into_iter().cycle()) {
            tree.grow(side, &mut rng, &mut |position, moves| {
                journal.next(&moves, || self.search(&mut searcher, position, &moves))
            })?;
            if game.is_multiple_of(GAMES_BETWEEN_SAVES) || game == games.get() {
                journal.save()?;
            }
            progress.advance(1, String::new());
        }
        ninefold_shared::write_whole(out, &BookMove::file(tree.into_moves(nodes.get())))
    }

    /// It starts afresh, so that a run that was killed makes the same book.
    fn search(
        &self,
        searcher: &mut Searcher,
        position: &Position,
        moves: &[Square],
    ) -> (Square, i16) {
        let mut limits = Limits::nodes(self.nodes.get());
        limits.search_moves = moves.to_vec();
        searcher.new_game();
        let line = &searcher.search(position, &limits).lines[0];
        (line.moves[0], training::raw_score(line))
    }
}

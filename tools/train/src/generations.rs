//! The whole loop: play, fit, and play again with the better network.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::Result;
use ninefold::Rules;
use ninefold::unstable::training::Kind;
use ninefold_shared::{Shard, print};

use crate::descent::{Pace, fraction};
use crate::fit::{Fit, Settings};
use crate::selfplay::{Selfplay, TRUE_STARTS};
use crate::storage;

/// A network that knows nothing scores at random, so its games are judged by their ends.
const FIRST_LAMBDA: f32 = 0.95;

/// Plays and fits in turn. Run it again to go on after a kill, or with more generations.
#[derive(clap::Args)]
pub struct Generations {
    /// The folder for the networks and games
    folder: PathBuf,
    /// The number of the last network to make
    #[arg(long, value_name = "N", default_value_t = 7)]
    generations: u64,
    /// The network to start from [default: random weights]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The only rule set to learn [default: both]
    #[arg(long)]
    rules: Option<Rules>,
    /// The share of games that have no random opening, as real games have none
    #[arg(long, value_name = "SHARE", value_parser = fraction, default_value_t = TRUE_STARTS)]
    true_starts: f32,
    /// Games in each generation
    #[arg(long, value_name = "N", default_value_t = 30_000)]
    games: u64,
    /// Nodes for each move
    #[arg(long, value_name = "N", default_value = "500")]
    nodes: NonZeroU64,
    /// Training steps in each generation
    #[arg(long, value_name = "N", default_value = "600")]
    steps: NonZeroU64,
    /// How many generations of games each network learns from
    #[arg(long, value_name = "N", default_value = "3")]
    window: NonZeroU64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    settings: Settings,
}

impl Generations {
    pub fn run(&self) -> Result<()> {
        if !self.network(0).exists() {
            let first = storage::first_weights(self.from.as_deref(), self.settings.pace.seed)?;
            storage::save_network(&self.network(0), Kind::Player, first)?;
        }
        for generation in
            (0..self.generations).filter(|generation| !self.network(generation + 1).exists())
        {
            ninefold_shared::note(format_args!(
                "making network {} of {}",
                generation + 1,
                self.generations
            ));
            self.step(generation)?;
        }
        print(self.network(self.generations).display())
    }

    fn step(&self, generation: u64) -> Result<()> {
        let seed = self.settings.pace.seed.wrapping_mul(1_000).wrapping_add(generation);
        let selfplay = Selfplay {
            out: self.games(generation),
            games: self.games,
            nodes: self.nodes,
            network: Some(self.network(generation)),
            rules: self.rules,
            no_exploring: false,
            true_starts: self.true_starts,
            openings: None,
            seed,
            shard: Shard::WHOLE,
            threads: self.threads,
        };
        selfplay.run()?;
        let knows_nothing = generation == 0 && self.from.is_none();
        let lambda = if knows_nothing { FIRST_LAMBDA } else { self.settings.lambda };
        let fit = Fit {
            sources: (0..=generation)
                .rev()
                .take(self.window.get() as usize)
                .map(|number| self.games(number))
                .collect(),
            out: self.network(generation + 1),
            from: Some(self.network(generation)),
            steps: self.steps,
            settings: Settings {
                lambda,
                pace: Pace { seed, ..self.settings.pace },
                ..self.settings
            },
        };
        fit.run()
    }

    fn network(&self, generation: u64) -> PathBuf {
        self.folder.join(format!("network-{generation}.nnue"))
    }

    fn games(&self, generation: u64) -> PathBuf {
        self.folder.join(format!("games-{generation}"))
    }
}

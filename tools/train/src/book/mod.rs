//! Growing an opening tree from the engine's own deep searches. `docs/openings.md` describes it.

mod analyst;
mod expansion;
mod playout;
mod tree;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use ninefold::unstable::growing::{self, Header};
use ninefold::{OpeningTree, Rules};
use ninefold_shared::{Progress, Shard, in_parallel};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use self::analyst::Analyst;
use self::expansion::{Part, Task};
use self::playout::Patch;
use self::tree::Tree;

const DEFAULT_NODES: u64 = 1_000_000;
/// A file counts a node's positions in three bytes.
const MOST_POSITIONS: i64 = 16_000_000;
/// Values are backed up each time that the tree has grown by one part in this many.
const ROUND_SHARE: usize = 100;
/// A kill loses a round, so none has more searches.
const LARGEST_ROUND: usize = 1_000;
const POSITIONS_PER_PLAYOUT: usize = 250;
/// The start's value is noted when the tree reaches this size, and at each doubling after.
const FIRST_MILESTONE: usize = 125;
const SAVE_INTERVAL: Duration = Duration::from_secs(20);

/// Grows an opening tree. Run it again to go on after a kill, or with more positions.
#[derive(clap::Args)]
pub struct GrowBook {
    /// The tree to write, or to go on with
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A tree to start from. Several are merged
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<PathBuf>,
    /// The rule set [default: that of those trees, or standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// The size to grow it to. With 0 it only merges
    #[arg(long, alias = "games", value_name = "N", default_value_t = 1_000,
        value_parser = value_parser!(u32).range(..=MOST_POSITIONS))]
    positions: u32,
    /// Nodes for each position [default: as in those trees, or 1000000]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// Trees with the same seed and settings are the same
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Grows only part I of N of the lines that leave the --from trees, for one of N machines
    #[arg(long, value_name = "I/N", requires = "from")]
    shard: Option<Shard>,
    /// How many searches to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

enum Job {
    Search(Task),
    /// The game with this number.
    Playout(u32),
}

impl GrowBook {
    pub fn run(&self) -> Result<()> {
        let (mut tree, mut header, part) = self.load()?;
        let target = self.positions as usize;
        ensure!(target > 0 || !tree.nodes.is_empty(), "there is no tree to merge; give --from");
        let threads = self.threads.or(thread::available_parallelism().ok()).map_or(1, usize::from);
        let nodes = self.nodes.map_or(header.nodes, u64::from);
        let analysts = (0..threads).map(|_| Analyst::new(header.rules, nodes));
        let mut analysts = analysts.collect::<Result<Vec<Analyst>>>()?;
        let save = |tree: &Tree, header: &Header| {
            ninefold_shared::write_whole(&self.out, &tree.to_bytes(header))
        };

        let progress =
            Progress::new("positions", tree.nodes.len().min(target) as u64, target as u64);
        let mut last_save = None;
        while tree.nodes.len() < target {
            header.nodes = header.nodes.min(nodes);
            let jobs = plan(&tree, &mut header, &part, target);
            ensure!(!jobs.is_empty(), "no line is left for this shard; start from a larger tree");
            for (position, moves) in self.perform(&jobs, &tree, header.rules, &mut analysts) {
                tree.add(&position, moves);
            }
            tree.back_up();
            if tree.nodes.len() >= FIRST_MILESTONE << header.history.len() {
                header.history.push((tree.nodes.len() as u32, tree.nodes[0].score()));
            }
            if last_save.is_none_or(|time: Instant| time.elapsed() >= SAVE_INTERVAL) {
                save(&tree, &header)?;
                last_save = Some(Instant::now());
            }
            progress.reach(tree.nodes.len().min(target) as u64, String::new());
        }
        save(&tree, &header)
    }

    /// The `--from` trees and what `--out` holds so far, as one.
    fn load(&self) -> Result<(Tree, Header, Part)> {
        let (mut tree, mut header) = (Tree::default(), None::<Header>);
        let mut absorb = |tree: &mut Tree, path: &Path| {
            let context = || format!("cannot use the tree {}", path.display());
            let stored = OpeningTree::load(path).with_context(context)?;
            let theirs = growing::header(&stored);
            let rules = self.rules.unwrap_or(theirs.rules);
            let merged = header.get_or_insert_with(|| growing::new_header(rules, theirs.nodes));
            ensure!(
                theirs.rules == merged.rules,
                "{}: it is for {}, not {}",
                context(),
                theirs.rules,
                merged.rules
            );
            merged.nodes = merged.nodes.min(theirs.nodes);
            merged.playouts = merged.playouts.max(theirs.playouts);
            if theirs.history.len() > merged.history.len() {
                merged.history.clone_from(&theirs.history);
            }
            tree.absorb(&stored);
            Ok(())
        };
        self.from.iter().try_for_each(|path| absorb(&mut tree, path))?;
        let base = tree.nodes.iter().map(|node| node.key).collect();
        if self.out.exists() {
            absorb(&mut tree, &self.out)?;
        }
        tree.back_up();
        let nodes = self.nodes.map_or(DEFAULT_NODES, u64::from);
        let header =
            header.unwrap_or_else(|| growing::new_header(self.rules.unwrap_or_default(), nodes));
        Ok((tree, header, Part { shard: self.shard.unwrap_or(Shard::WHOLE), base }))
    }

    /// The results are in the order of `jobs`, so the number of threads changes nothing.
    fn perform(&self, jobs: &[Job], tree: &Tree, rules: Rules, analysts: &mut [Analyst]) -> Patch {
        let perform = |analyst: &mut Analyst, index: usize| match jobs[index] {
            Job::Search(ref task) => vec![(task.position, analyst.perform(task))],
            Job::Playout(number) => {
                // Each shard has grown other positions, and so plays other games.
                let keys = tree.nodes.iter().fold(0, |mixed, node| mixed ^ node.key);
                let words = [self.seed, number.into(), keys, 0].map(u64::to_le);
                playout::play_out(
                    tree,
                    rules,
                    analyst,
                    &mut Pcg64::from_seed(bytemuck::cast(words)),
                )
            }
        };
        in_parallel(analysts, jobs.len(), perform).concat()
    }
}

/// One round's work. It depends on the tree alone, so a run that was killed goes on as it would have.
fn plan(tree: &Tree, header: &mut Header, part: &Part, target: usize) -> Vec<Job> {
    let size = tree.nodes.len();
    let count = (size / ROUND_SHARE).clamp(4, LARGEST_ROUND).min(target - size);
    let due = header.playouts.max((size / POSITIONS_PER_PLAYOUT) as u32);
    let playouts = (std::mem::replace(&mut header.playouts, due)..due).map(Job::Playout);
    playouts.chain(expansion::cheapest(tree, part, count).into_iter().map(Job::Search)).collect()
}

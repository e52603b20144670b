//! `ninefold-arena study`: what a set of games says about the usual advice.
//!
//! `docs/strategy.md` has the results.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ninefold::unstable::facts;
use ninefold::{
    BoardState, Fact, Limits, Outcome, Player, Position, Record, Records, Searcher, Square,
};
use ninefold_shared::print;

const PLIES_TO_PROVE: [usize; 6] = [48, 44, 40, 36, 32, 28];
/// The cost of a free move is measured at these plies.
const PLIES_TO_FREE: [usize; 4] = [10, 20, 30, 40];
const CHOICES: [(Fact, &str); 4] = [
    (Fact::SendsToWinnable, "sends to a board that the opponent can win"),
    (Fact::ForcesBlock, "sends to a board that we can win"),
    (Fact::GivesFreeMove, "gives a free move"),
    (Fact::WinsBoard, "wins a board"),
];

/// Prints statistics on strategy, from the PGN of games between strong engines.
#[derive(clap::Args)]
pub struct Study {
    /// The games
    file: PathBuf,
    /// Nodes for each search
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    nodes: u64,
    /// Nodes for each try at a proof
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    proof_nodes: u64,
    /// Tries proofs in only this many of the games
    #[arg(long, value_name = "N", default_value_t = 100)]
    proof_games: usize,
}

/// The samples of each figure, by its name.
#[derive(Default)]
struct Figures(BTreeMap<String, Vec<f64>>);

impl Figures {
    fn add(&mut self, name: String, value: impl Into<f64>) {
        self.0.entry(name).or_default().push(value.into());
    }
}

impl Study {
    /// Reads the games and prints the figures.
    pub fn run(self) -> Result<()> {
        let context = || format!("cannot read {}", self.file.display());
        let (mut figures, mut searcher) = (Figures::default(), Searcher::new(16)?);
        for (number, record) in
            Records::new(File::open(&self.file).with_context(context)?).enumerate()
        {
            let record = record.with_context(context)?;
            searcher.set_rules(record.rules()?);
            let positions = record.positions();
            first_board(&record, &positions, &mut figures);
            for (position, played) in positions.iter().zip(record.moves()) {
                // The opening is random, and once the result is proven any move may do.
                if played.comment != "book" && !played.comment.contains('M') {
                    choices(position, played.square, &mut figures);
                }
            }
            self.free_moves(&positions, &mut searcher, &mut figures)?;
            if number < self.proof_games {
                self.proofs(&positions, &mut searcher, &mut figures);
            }
        }
        ensure!(!figures.0.is_empty(), "{} holds no game to study", self.file.display());
        for (name, samples) in figures.0 {
            let count = samples.len() as f64;
            let mean = samples.iter().sum::<f64>() / count;
            let error = 1.96
                * (samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>()).sqrt()
                / count;
            print(format_args!(
                "{:5.1} ±{:4.1} of {count:6}  {name}",
                100.0 * mean,
                100.0 * error
            ))?;
        }
        Ok(())
    }

    /// Compares each position with the same one in which the move is free.
    fn free_moves(
        &self,
        positions: &[Position],
        searcher: &mut Searcher,
        figures: &mut Figures,
    ) -> Result<()> {
        for position in positions.iter().filter(|position| PLIES_TO_FREE.contains(&position.ply()))
        {
            let fen = position.to_string();
            let free: Position =
                format!("{} 0000", fen.rsplit_once(' ').map_or("", |(head, _)| head)).parse()?;
            if free.legal_moves().count() > position.legal_moves().count() {
                let [forced, free] = [position, &free].map(|position| {
                    searcher.new_game();
                    searcher.search(position, &Limits::nodes(self.nodes)).lines[0]
                        .wdl
                        .expected_score()
                });
                figures.add(
                    format!("points that a free move is worth at ply {}", position.ply()),
                    free - forced,
                );
            }
        }
        Ok(())
    }

    /// Works back from the end, and takes a failure to hold for the plies before it too.
    fn proofs(&self, positions: &[Position], searcher: &mut Searcher, figures: &mut Figures) {
        let mut is_proven = true;
        for ply in PLIES_TO_PROVE {
            if let Some(position) =
                positions.iter().find(|position| position.ply() == ply && !position.is_over())
            {
                searcher.new_game();
                is_proven = is_proven
                    && searcher.solve(position, &Limits::nodes(self.proof_nodes)).value.is_some();
                figures.add(format!("proven at ply {ply}"), is_proven);
            }
        }
    }
}

fn first_board(record: &Record, positions: &[Position], figures: &mut Figures) {
    let winner_of = |(board, state): (usize, BoardState)| {
        if let BoardState::Won(winner) = state { Some((board, winner)) } else { None }
    };
    let first = positions
        .iter()
        .find_map(|position| position.boards().into_iter().enumerate().find_map(winner_of));
    let Some(result) = record.result else { return };
    let score = |player: Player| {
        if result == Outcome::Draw { 0.5 } else { f64::from(result == Outcome::Win(player)) }
    };
    let kind =
        |board: usize| if board == 4 { "the centre" } else { ["a corner", "an edge"][board % 2] };
    if let Some((board, winner)) = first {
        figures.add(
            format!("score of whoever wins the first board, if it is {}", kind(board)),
            score(winner),
        );
    }
    for (board, winner) in record.end().boards().into_iter().enumerate().filter_map(winner_of) {
        figures.add(format!("score of whoever ends up with {}", kind(board)), score(winner));
    }
}

/// Among positions that offer both, whether the move had a trait, and how often chance would.
fn choices(position: &Position, played: Square, figures: &mut Figures) {
    let options: Vec<Vec<Fact>> =
        position.legal_moves().map(|square| facts(position, square)).collect();
    let chosen = facts(position, played);
    let mut compare = |name: &str, has_trait: &dyn Fn(&[Fact]) -> bool| {
        let share =
            options.iter().filter(|option| has_trait(option)).count() as f64 / options.len() as f64;
        if share > 0.0 && share < 1.0 {
            figures.add(format!("move {name}: as played"), has_trait(&chosen));
            figures.add(format!("move {name}: by chance"), share);
        }
    };
    for (fact, name) in CHOICES {
        compare(name, &|facts| facts.contains(&fact));
    }
    for (name, blocks) in
        [("draws a board and so blocks a line", true), ("draws a board and blocks no line", false)]
    {
        compare(name, &|facts| {
            facts.contains(&Fact::DrawsBoard) && facts.contains(&Fact::BlocksThreat) == blocks
        });
    }
}

//! Finding the moves that cost a bot the most.

use std::fmt;

use anyhow::Result;
use ninefold::{Limits, Player, Position, Record, Rules, Searcher, Square};
use serde::Serialize;

/// Every move gets a glance, and the worst of each game a close look.
const GLANCE_NODES: u64 = 10_000;
const CLOSE_NODES: u64 = 400_000;
const MOST_GAMES: usize = 40;
const MOST_CLOSE_LOOKS: usize = 12;
const MOST_NAMED: usize = 5;
/// A move that gives away less of the expected score is no mistake.
const LEAST_COST: f64 = 0.06;

#[derive(Serialize)]
pub struct Mistake {
    /// The number of the game, from 1.
    game: u64,
    /// The position before the move, and the moves that led to it.
    fen: String,
    moves: String,
    played: String,
    best: String,
    /// The bot's expected score after the best move, and after its own.
    score_of_best: f64,
    score_of_played: f64,
}

/// One of the bot's games.
pub struct Game {
    pub number: u64,
    pub side: Player,
    pub record: Record,
}

/// The costliest mistakes in the first of `games`, worst first. No game or position is named twice.
pub fn costliest(games: &[Game], rules: Rules) -> Result<Vec<Mistake>> {
    let mut searcher = Searcher::new(4)?;
    searcher.set_rules(rules);
    let mut suspects: Vec<(f64, &Game, usize)> = Vec::new();
    for game in games.iter().take(MOST_GAMES) {
        let first = usize::from(game.side != Player::X);
        let own_plies = (first..game.record.moves().len()).step_by(2);
        let costs = own_plies
            .filter_map(|ply| Some((judge(&mut searcher, game, ply, GLANCE_NODES)?.cost(), ply)));
        let worst = costs.max_by(|a, b| a.0.total_cmp(&b.0));
        suspects.extend(worst.map(|(cost, ply)| (cost, game, ply)));
    }
    suspects.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut mistakes: Vec<Mistake> = Vec::new();
    for (_, game, ply) in suspects.into_iter().take(MOST_CLOSE_LOOKS) {
        let is_new = |found: &Mistake| mistakes.iter().all(|known| known.fen != found.fen);
        let found = judge(&mut searcher, game, ply, CLOSE_NODES);
        mistakes.extend(found.filter(|found| found.cost() >= LEAST_COST && is_new(found)));
    }
    mistakes.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
    mistakes.truncate(MOST_NAMED);
    Ok(mistakes)
}

/// Compares the move at `ply` with the best one, unless it is the best.
fn judge(searcher: &mut Searcher, game: &Game, ply: usize, nodes: u64) -> Option<Mistake> {
    let record = &game.record;
    let (position, played): (Position, Square) =
        (record.positions()[ply], record.moves()[ply].square);
    let mut search = |moves: Vec<Square>| {
        let mut limits = Limits::nodes(nodes);
        limits.search_moves = moves;
        searcher.search(&position, &limits).lines.into_iter().next()
    };
    let best = search(Vec::new()).filter(|line| line.moves[0] != played)?;
    let moves: Vec<String> = record.squares().take(ply).map(|square| square.to_string()).collect();
    Some(Mistake {
        game: game.number,
        fen: position.to_string(),
        moves: moves.join(" "),
        played: played.to_string(),
        best: best.moves[0].to_string(),
        score_of_best: best.wdl.expected_score(),
        score_of_played: search(vec![played])?.wdl.expected_score(),
    })
}

impl Mistake {
    fn cost(&self) -> f64 {
        self.score_of_best - self.score_of_played
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Mistake { game, fen, moves, played, best, .. } = self;
        let [kept, left] = [self.score_of_best, self.score_of_played].map(|score| 100.0 * score);
        writeln!(
            f,
            "Game {game}: {played} left it {left:.0}%, where {best} would keep {kept:.0}%"
        )?;
        write!(f, "  fen {fen}\n  moves {moves}")
    }
}

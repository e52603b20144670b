//! The fixed opponents of `rate`: Ninefold's levels, on a network that never changes.

use std::io;

use anyhow::Result;
use ninefold::unstable::Lines;
use ninefold::{Limits, Network, Position, Record, Rules, Searcher, Square};
use ninefold_shared::print;

/// Replacing it would move every rating.
const NETWORK: &[u8] = include_bytes!("ladder.nnue");
pub const LEVELS: usize = 9;

/// The ratings of levels 1 to 9, which define the scale. `docs/arena.md` has their matches.
pub fn ratings(rules: Rules) -> [f64; LEVELS] {
    let ratings: [i16; LEVELS] = match rules {
        Rules::CodinGame => [1000, 1208, 1576, 1871, 2107, 2255, 2377, 2518, 2702],
        _ => [1000, 1217, 1457, 1674, 1887, 2025, 2155, 2308, 2480],
    };
    ratings.map(f64::from)
}

/// Plays as one of the opponents of `rate`, in UGI. It ignores the limits of `go`.
#[derive(clap::Args)]
pub struct Ladder {
    /// From 1 to 9
    #[arg(default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=LEVELS as i64))]
    level: u8,
}

impl Ladder {
    pub fn run(self) -> Result<()> {
        let (mut opponent, mut position) = (Opponent::new(self.level)?, Position::start());
        for line in Lines::new(io::stdin()) {
            let line = line??;
            match line.split_whitespace().collect::<Vec<&str>>()[..] {
                ["ugi"] => print(format_args!(
                    "id name Ninefold ladder\n\
                     option name Rules type combo default standard var standard var codingame\n\
                     option name Level type spin default {} min 1 max {LEVELS}\n\
                     option name Seed type spin default 0 min 0 max {}\nugiok",
                    self.level,
                    u32::MAX
                ))?,
                ["isready"] => print("readyok")?,
                ["setoption", "name", "Rules", "value", rules] => {
                    opponent.searcher.set_rules(rules.parse()?)
                }
                ["setoption", "name", "Level", "value", level] => {
                    opponent.level = level.parse::<u8>()?.clamp(1, LEVELS as u8)
                }
                ["setoption", "name", "Seed", "value", seed] => opponent.seed = seed.parse()?,
                ["uginewgame"] => opponent.seed = opponent.seed.wrapping_add(1),
                ["position", ..] => position = line.parse::<Record>()?.end(),
                ["go", ..] => {
                    let square = opponent.choose(&position).map(|square| square.to_string());
                    print(format_args!("bestmove {}", square.as_deref().unwrap_or("0000")))?
                }
                ["quit"] => break,
                [] => {}
                _ => print("info string error the ladder does not know that command")?,
            }
        }
        Ok(())
    }
}

/// One level of the ladder.
pub struct Opponent {
    pub searcher: Searcher,
    level: u8,
    /// Sets its misjudgements, and goes up by one with each game.
    pub seed: u32,
}

impl Opponent {
    pub fn new(level: u8) -> Result<Opponent> {
        let mut searcher = Searcher::new(1)?;
        searcher.set_network(Network::from_bytes(NETWORK)?);
        Ok(Opponent { searcher, level, seed: 0 })
    }

    pub fn choose(&mut self, position: &Position) -> Option<Square> {
        self.searcher.set_level(self.level);
        // Two levels that meet must not share their misjudgements.
        self.searcher.set_seed(Some(10 * u64::from(self.seed) + u64::from(self.level)));
        self.searcher.search(position, &Limits::default()).best_move()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If this fails, ratings from before the change cannot be compared with those after it.
    #[test]
    fn every_level_plays_as_it_always_has() {
        let mut opponent = Opponent::new(1).unwrap();
        let checksums = [Rules::Standard, Rules::CodinGame].map(|rules| {
            opponent.searcher.set_rules(rules);
            [1, 2, 3, 4, 5, 6, 7, 8, 9].map(|level| {
                opponent.level = level;
                let mut game = Record::default();
                while let Some(square) = opponent.choose(&game.end()) {
                    game.play(square).unwrap();
                }
                let moves: String = game.squares().map(|square| square.to_string()).collect();
                format!("{:08x}", crc32fast::hash(moves.as_bytes()))
            })
        });
        assert_eq!(
            checksums.map(|row| row.join(" ")),
            [
                "2c8d1788 148c0934 e10486a4 5d0ba63e 194a8a16 76a4676c f51bbe25 05902273 8c6d75ca",
                "2c8d1788 148c0934 c4290df1 8184ddc5 8ea4c51c 3bef48f1 5e1fac7a 0e80bba4 3bdd4ef6"
            ]
        );
    }
}

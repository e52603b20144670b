//! What `rate` found, as text and as JSON.

use std::fmt;

use serde::Serialize;

use super::mistakes::Mistake;
use crate::stats::{Rating, Row, as_text};

#[derive(Serialize)]
pub struct Verdict {
    #[serde(flatten)]
    pub rating: Option<Rating>,
    pub rules: String,
    /// The bot against the whole ladder, unless it has finished no game.
    pub bot: Option<Row>,
    pub levels: Vec<Level>,
    pub mistakes: Vec<Mistake>,
}

/// The bot against one level.
#[derive(Serialize)]
pub struct Level {
    pub level: usize,
    pub rating: f64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((bot, Rating(rating))) = self.bot.as_ref().zip(self.rating) else {
            return write!(f, "No pair of games was finished, so there is no rating");
        };
        let figure = match rating.estimate {
            f64::INFINITY => format!("above {:.0}", rating.low),
            f64::NEG_INFINITY => format!("below {:.0}", rating.high),
            _ => format!("{rating:.0}"),
        };
        let (name, games, rules) = (as_text(&bot.name), bot.games, &self.rules);
        writeln!(f, "{name} is rated {figure}, with 95% confidence, under the {rules} rules")?;
        write!(f, "{games} distinct games, {:.1} ms a move", bot.ms_per_move.unwrap_or_default())?;
        bot.faults().iter().try_for_each(|line| write!(f, "\n{line}"))?;

        write!(f, "\n\nLevel  Rating    Wins   Draws  Losses")?;
        for Level { level, rating, wins, draws, losses } in &self.levels {
            write!(f, "\n{level:5} {rating:7} {wins:7} {draws:7} {losses:7}")?;
        }
        if !self.mistakes.is_empty() {
            write!(f, "\n\nIts costliest mistakes, by its expected score:")?;
        }
        self.mistakes.iter().try_for_each(|mistake| write!(f, "\n{mistake}"))
    }
}

//! `ninefold play`

mod game;
mod view;

use std::io::{self, Write};

use anyhow::Result;
use clap::ColorChoice;

use super::flags::EngineFlags;
use crate::game::Player;
use crate::notation::MoveFormat;
use crate::notation::lines::Lines;
use game::Game;

/// Plays a game against you in the terminal, at level 3 unless --level says otherwise
#[derive(clap::Args)]
pub(super) struct Play {
    /// Your side. X moves first
    #[arg(long, value_name = "x|o", default_value = "x")]
    side: Player,
    /// When to use colour
    #[arg(long, alias = "colour", value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// How the moves are written in the files that `load` reads [default: as squares]
    #[arg(long, value_name = "NOTATION", ignore_case = true)]
    from: Option<MoveFormat>,
}

impl Play {
    pub fn run(self, flags: &EngineFlags) -> Result<()> {
        let colour = match self.color {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        };
        let mut out = anstream::AutoStream::new(io::stdout(), colour);
        let mut game = Game::new(flags, self.side, self.from)?;
        writeln!(out, "{}\n{}", include_str!("welcome.txt"), game.go_on())?;
        let mut lines = Lines::new(io::stdin().lock());
        loop {
            write!(out, "> ")?;
            out.flush()?;
            let Some(line) = lines.next().transpose()? else { return Ok(writeln!(out)?) };
            match line.map_err(Into::into).and_then(|line| game.obey(&line)) {
                Ok(Some(reply)) => writeln!(out, "{reply}")?,
                Ok(None) => return Ok(writeln!(out, "Goodbye.")?),
                Err(cause) => writeln!(out, "Sorry, {cause:#}.")?,
            }
        }
    }
}

//! Talking to whoever started the engine, in their dialect.

mod codingame;
#[cfg(feature = "unstable")]
pub(crate) mod fuzzing;
mod riddles;
mod streams;
pub(crate) mod ugi;

use std::io;
use std::time::Duration;

use crate::engine::{Engine, Options, Setting};
use crate::game::Rules;
use crate::search::Searcher;
use streams::{Input, Output};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Dialect {
    /// UGI and UCI
    #[value(alias = "uci")]
    Ugi,
    /// CodinGame's turns
    #[value(name = "codingame")]
    CodinGame,
    /// Riddles.io and TheAIGames
    #[value(alias = "theaigames")]
    Riddles,
}

impl Dialect {
    fn of_first_line(line: &str) -> Dialect {
        let first_word = line.split_whitespace().next().unwrap_or_default();
        if codingame::parse_pair(line).is_some() {
            Dialect::CodinGame
        } else if first_word.eq_ignore_ascii_case("settings") {
            Dialect::Riddles
        } else {
            Dialect::Ugi
        }
    }
}

/// Serves standard input until it ends. A dialect or rules that the user did not name are inferred.
pub(crate) fn serve(
    mut searcher: Searcher,
    mut options: Options,
    dialect: Option<Dialect>,
    rules_were_given: bool,
) -> io::Result<()> {
    let (lines, output) = (streams::read_stdin()?, Output::new(io::stdout()));
    let Ok(first) = lines.recv() else { return Ok(()) };
    let inferred = || first.line.as_deref().map_or(Dialect::Ugi, Dialect::of_first_line);
    let dialect = dialect.unwrap_or_else(inferred);
    if dialect == Dialect::Ugi {
        return ugi::serve(Engine::start(searcher, options)?, first, &lines, output);
    }
    let turns = std::iter::once(first).chain(lines);
    if dialect == Dialect::Riddles {
        return riddles::serve(&mut searcher, &options, turns, output);
    }
    if !rules_were_given {
        options.apply(Setting::Rules(Rules::CodinGame), &mut searcher).map_err(io::Error::other)?;
    }
    codingame::serve(&mut searcher, &options, turns, output)
}

/// The text of a referee's line. One that cannot be read is logged, and gives none.
fn text_of(input: Input) -> Option<String> {
    input.line.inspect_err(|bad| log::error!("{bad}")).ok()
}

/// The part of a clock that the search may share out.
///
/// The last few overheads of it are spent slowly, so that several late moves in a row do not lose.
fn spendable(clock: Duration, overhead: Duration) -> Duration {
    clock.saturating_sub(4 * overhead).max(clock.saturating_sub(overhead) / 5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_low_clock_is_mostly_kept_back() {
        let spend =
            |clock| spendable(Duration::from_millis(clock), Duration::from_millis(10)).as_millis();
        assert_eq!([0, 10, 20, 40, 60, 1_000].map(spend), [0, 0, 2, 6, 20, 960]);
    }
}

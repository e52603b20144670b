//! UGI and UCI engines.

use anyhow::{Result, bail, ensure};
use ninefold::Square;
use ninefold::unstable::quote;
use ninefold_shared::ugi::{Identity, position_command, synchronise};
use ninefold_shared::{Fault, Process};

use super::dialect::Dialect;
use super::entrant::{Assignment, Entrant};
use super::turn::Turn;

/// The outer error is a wrong option, which would spoil the whole match.
pub fn begin_game(
    process: &mut Process,
    entrant: &Entrant,
    identity: &mut Identity,
    is_new: bool,
) -> Result<Result<(), Fault>> {
    let greeting = if entrant.dialect == Dialect::Uci { "uci" } else { "ugi" };
    let mut commands = Vec::new();
    if is_new {
        *identity = match Identity::ask(process, greeting, entrant.patience) {
            Ok(identity) => identity,
            Err(fault) => return Ok(Err(fault)),
        };
        commands.extend(
            identity
                .option("Rules")
                .map(|_| format!("setoption name Rules value {}", entrant.rules)),
        );
    }
    for option in entrant.options.iter().filter(|option| is_new || option.each_game) {
        commands.push(setoption(option, entrant, identity)?);
    }
    commands.push(format!("{greeting}newgame"));
    match process.send(&commands.join("\n")).and_then(|()| synchronise(process, entrant.patience)) {
        Ok(Some(complaint)) if is_new && !entrant.options.is_empty() => {
            bail!("{} refused an option: {complaint}", entrant.name)
        }
        ready => Ok(ready.map(drop)),
    }
}

fn setoption(option: &Assignment, entrant: &Entrant, identity: &Identity) -> Result<String> {
    let (engine, listed) = (&entrant.name, identity.option(&option.name));
    ensure!(listed.is_some() || option.each_game, "{engine} has no option {}", quote(&option.name));
    let name = listed.map_or(&option.name, |listed| &listed.name);
    let value = option.value.as_deref().unwrap_or_default();
    if let Some(Err(wanted)) = listed.map(|listed| listed.check(value)) {
        bail!("the option {name} of {engine} takes {wanted}, not {}", quote(value));
    }
    Ok(match &option.value {
        Some(value) => format!("setoption name {name} value {value}"),
        None => format!("setoption name {name}"),
    })
}

/// Waits until the engine has taken the position in, which is not yet thinking time.
pub fn set_position(
    process: &mut Process,
    entrant: &Entrant,
    turn: &Turn<'_>,
) -> Result<(), Fault> {
    process.send(&position_command(turn.record))?;
    synchronise(process, entrant.patience).map(drop)
}

pub fn go_command(entrant: &Entrant, turn: &Turn<'_>) -> String {
    let mut prompt = "go".to_owned();
    if let Some(own) = turn.clocks[turn.position.side_to_move().index()] {
        let prefixes = if entrant.dialect == Dialect::Uci { ["w", "b"] } else { ["p1", "p2"] };
        for (prefix, clock) in prefixes.into_iter().zip(turn.clocks) {
            let (time, increment) = clock.unwrap_or(own);
            prompt += &format!(
                " {prefix}time {} {prefix}inc {}",
                time.as_millis(),
                increment.as_millis()
            );
        }
    }
    prompt.extend(turn.moves_to_go.map(|moves| format!(" movestogo {moves}")));
    let limits = entrant.limits;
    prompt.extend(limits.move_time.map(|time| format!(" movetime {}", time.as_millis())));
    prompt.extend(limits.nodes.map(|nodes| format!(" nodes {nodes}")));
    prompt.extend(limits.depth.map(|depth| format!(" depth {depth}")));
    prompt
}

/// For a `bestmove` line, its move if that can be read.
pub fn parse_answer(line: &str) -> Option<Option<Square>> {
    let mut words = line.split_whitespace();
    (words.next() == Some("bestmove")).then(|| words.next()?.parse().ok())
}

//! Timed matches.

use anyhow::{Context, Result};
use serde_json::Value;

use crate::lab::{Lab, ours, output, program};
use crate::page::{Block, count};

/// The last release gets more. The other rivals are too weak for more to show anything.
const FEW_GAMES: u32 = 100;
const COLUMNS: &str = "Rules | ms a move | Games | Wins, draws, losses | Elo (95% interval)";

#[derive(Clone, Copy)]
struct Terms {
    rules: &'static str,
    openings: &'static str,
    millis: u32,
    games: u32,
}

const STANDARD: Terms = Terms { rules: "standard", openings: "sharp", millis: 50, games: 1_000 };
const SLOW: Terms = Terms { millis: 500, games: 300, ..STANDARD };
const CODINGAME: Terms =
    Terms { rules: "codingame", openings: "openings", millis: 20, games: 2_000 };

pub fn against_rivals(lab: &Lab) -> Result<Vec<Block>> {
    lab.last_release()?;
    let mut rows = Vec::new();
    for (number, rival) in lab.rivals.iter().enumerate() {
        let few = [STANDARD, CODINGAME].map(|terms| Terms { games: FEW_GAMES, ..terms });
        let matches: &[Terms] = if number == 0 { &[STANDARD, SLOW, CODINGAME] } else { &few };
        for &terms in matches {
            let flags = format!("--concurrency {}", lab.cores);
            let result = play(lab, &format!("rival-{number}"), &rival.command, terms, &flags)?;
            rows.push(format!("{} | {}", rival.name, row(terms, &result)?));
        }
    }
    Ok(vec![Block::table("rivals", &format!("Opponent | {COLUMNS}"), &rows)])
}

pub fn two_threads(lab: &Lab) -> Result<Vec<Block>> {
    let result = play(lab, "threads", &program("ninefold"), STANDARD, "--option 1:Threads=2")?;
    Ok(vec![Block::table("threads", COLUMNS, &[row(STANDARD, &result)?])])
}

/// Ninefold's row of the result.
fn play(lab: &Lab, name: &str, opponent: &str, terms: Terms, flags: &str) -> Result<Value> {
    let (Terms { rules, openings, millis, .. }, games) = (terms, terms.games * lab.scale);
    let flags = format!(
        "match --json --rules {rules} --openings tests/data/{openings}.txt --movetime {millis} \
         --games {games} --name 1:ours --option OwnBook=false {flags} --pgn"
    );
    let record = lab.folder.join(format!("{name}-{rules}-{millis}.pgn"));
    let printed =
        output(ours("ninefold-arena", &flags).arg(record).args([&program("ninefold"), opponent]))?;
    let summary: Value = serde_json::from_str(&printed)?;
    let mut rows = summary["engines"].as_array().into_iter().flatten();
    rows.find(|row| row["name"] == "ours").cloned().context("the match has no result")
}

fn row(Terms { rules, millis, .. }: Terms, result: &Value) -> Result<String> {
    let number = |field: &str| result[field].as_u64().map(count).context("a count is missing");
    let [elo, low, high] = ["elo", "elo_low", "elo_high"].map(|field| {
        result[field]
            .as_f64()
            .map_or("unbounded".to_owned(), |elo| format!("{elo:+.0}").replace('-', "−"))
    });
    let (games, wins, draws, losses) =
        (number("games")?, number("wins")?, number("draws")?, number("losses")?);
    Ok(format!(
        "`{rules}` | {millis} | {games} | {wins}, {draws}, {losses} | {elo} ({low} to {high})"
    ))
}

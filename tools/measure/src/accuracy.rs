//! Exact values, and how true the stated chances are.

use std::fs;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use ninefold::Rules;
use serde_json::Value;

use crate::lab::{Lab, ROOT, ask, ours, output, program, start};
use crate::page::{Block, count};

const SOLVER_MILLIS: u32 = 6_000;
const SUITE_MILLIS: u32 = 50;
const CHANCE_GAMES: u32 = 150;
/// No network is calibrated on the games of these seeds.
const FIRST_SEED: usize = 9_000;

pub fn solved_positions(lab: &Lab) -> Result<Vec<Block>> {
    let release = lab.last_release()?;
    let engines = [program("ninefold"), release.command.clone()];
    let positions = fs::read_to_string(ROOT.join("tests/data/ply28.txt"))?;
    let positions = Vec::from_iter(positions.lines());
    let proofs = lab.each(positions.len(), |index| {
        Ok([prove(&engines[0], positions[index])?, prove(&engines[1], positions[index])?])
    })?;
    let by_both = Vec::from_iter(
        proofs.iter().filter_map(|[ours, theirs]| Some([ours.as_ref()?, theirs.as_ref()?])),
    );
    ensure!(by_both.iter().all(|[ours, theirs]| ours.0 == theirs.0), "the solvers disagree");
    let solved = [0, 1].map(|engine| proofs.iter().filter(|both| both[engine].is_some()).count());
    let seconds = [0, 1].map(|engine| by_both.iter().map(|both| both[engine].1).sum::<f64>());
    let mut rows = vec![
        format!(
            "Of the {} positions in `tests/data/ply28.txt`, those proven within {} s | {} | {}",
            positions.len(),
            SOLVER_MILLIS / 1_000,
            solved[0],
            solved[1]
        ),
        format!(
            "Seconds for the {} that both proved | {:.0} | {:.0}",
            by_both.len(),
            seconds[0],
            seconds[1]
        ),
    ];
    for rules in Rules::ALL {
        let scores = lab.each(2, |engine| {
            let flags = format!("suite --json --rules {rules} --movetime {SUITE_MILLIS}");
            let result: Value = serde_json::from_str(&output(
                ours("ninefold-arena", &flags).arg(&engines[engine]),
            )?)?;
            Ok(format!("{} of {}", result["solved"], result["positions"]))
        })?;
        rows.push(format!(
            "Right moves in the `{rules}` suite, at {SUITE_MILLIS} ms | {}",
            scores.join(" | ")
        ));
    }
    Ok(vec![Block::table("solver", &format!("What | Ninefold | {}", release.name), &rows)])
}

/// The value and the seconds that it took, if there was time.
fn prove(engine: &str, fen: &str) -> Result<Option<(String, f64)>> {
    let mut process = start(engine)?;
    ask(
        &mut process,
        &format!("setoption name Hash value 256\nposition fen {fen}\nisready"),
        "readyok",
    )?;
    let begun = Instant::now();
    let lines =
        ask(&mut process, &format!("go solve movetime {SOLVER_MILLIS}"), "info string value")?;
    let value = lines.last().filter(|line| !line.ends_with("unknown"));
    Ok(value.map(|value| (value.clone(), begun.elapsed().as_secs_f64())))
}

pub fn chances(lab: &Lab) -> Result<Vec<Block>> {
    let mut rows = Vec::new();
    for rules in Rules::ALL {
        let folder = lab.folder.join(format!("chances-{rules}-{}", lab.scale));
        let each = (CHANCE_GAMES * lab.scale).div_ceil(lab.cores as u32);
        let openings = match rules {
            Rules::Standard => "--true-starts 1 --openings tests/data/sharp.txt",
            _ => "--true-starts 1 --openings tests/data/openings.txt",
        };
        lab.each(lab.cores, |core| {
            let flags = format!(
                "selfplay --no-exploring --nodes 100000 --threads 1 --rules {rules} {openings} \
                 --games {each} --seed {} --out",
                FIRST_SEED + core
            );
            output(ours("ninefold-train", &flags).arg(&folder))
        })?;
        let flags = format!("calibrate --network src/eval/nets/{rules}.nnue");
        let printed = output(ours("ninefold-train", &flags).arg(&folder))?;
        let word_after = |start: &str| {
            let mut rests = printed.lines().filter_map(|line| line.strip_prefix(start));
            rests
                .next()
                .and_then(|rest| rest.split(' ').next())
                .context("calibrate printed something else")
        };
        let positions = count(word_after(&format!("{rules}: "))?.parse()?);
        let games = count(u64::from(each) * lab.cores as u64);
        rows.push(format!(
            "`{rules}` | {games} | {positions} | {} points",
            word_after("largest gap: ")?
        ));
    }
    Ok(vec![Block::table("chances", "Rules | Games | Positions | Largest gap", &rows)])
}

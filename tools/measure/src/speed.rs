//! The engine's speed and size, in turn with the last release's.

use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result};
use ninefold_shared::ugi::Info;

use crate::lab::{Lab, ask, program, start};
use crate::page::Block;

const RUNS: usize = 9;
const STOPS: u64 = 100;

/// It gives a figure for an engine's command, or none if that engine has no such figure.
type Probe = Box<dyn Fn(&str) -> Result<Option<f64>>>;

pub fn measure(lab: &Lab) -> Result<Vec<Block>> {
    let release = lab.last_release()?;
    let mut probes: Vec<(String, usize, Probe)> = Vec::new();
    for path in ["avx512", "avx2", "neon", "portable"] {
        let name = format!("Million nodes a second in `bench {path}`");
        probes.push((name, RUNS, Box::new(move |engine| bench(engine, path))));
    }
    probes.push((
        "Nodes of two threads against one, in 250 ms".into(),
        RUNS,
        Box::new(thread_gain),
    ));
    probes.push((
        "Milliseconds from launch to the answer to `go depth 1`".into(),
        RUNS,
        Box::new(launch),
    ));
    probes.push((
        format!("Milliseconds from `stop` to `bestmove`, the longest of {STOPS}"),
        1,
        Box::new(stop),
    ));
    probes.push(("Peak memory in MB, after a search and a proof".into(), 1, Box::new(memory)));

    let mut rows = Vec::new();
    for (name, runs, probe) in probes {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..runs {
            ours.extend(probe(&program("ninefold"))?);
            theirs.extend(probe(&release.command)?);
        }
        if !ours.is_empty() {
            rows.push(format!("{name} | {} | {}", median(ours), median(theirs)));
        }
    }
    let processors = fs::read_to_string("/proc/cpuinfo")?;
    let field = |name: &str| {
        let line =
            processors.lines().find(|line| line.split(':').next().map(str::trim) == Some(name));
        line.and_then(|line| line.split(": ").nth(1)).unwrap_or("unknown")
    };
    let (name, family, cores) = (field("model name"), field("cpu family"), lab.cores);
    let text = format!(
        "The machine has {cores} logical cores of an {name} (family {family}), under Linux.\n"
    );
    Ok(vec![
        Block::table("speed", &format!("What | Ninefold | {}", release.name), &rows),
        Block { name: "machine".to_owned(), text },
    ])
}

fn median(mut figures: Vec<f64>) -> String {
    figures.sort_by(f64::total_cmp);
    let text = |figure: f64| format!("{figure:.*}", if figure < 10.0 { 2 } else { 0 });
    match figures[..] {
        [] => String::new(),
        [only] => text(only),
        [least, .., most] => {
            format!("{} ({} to {})", text(figures[figures.len() / 2]), text(least), text(most))
        }
    }
}

fn bench(engine: &str, path: &str) -> Result<Option<f64>> {
    let lines = ask(&mut start(engine)?, &format!("bench {path}\nwait\nisready"), "readyok")?;
    let speed = lines
        .iter()
        .find_map(|line| line.strip_suffix(" nps")?.rsplit(' ').next()?.parse::<f64>().ok());
    Ok(speed.map(|speed| speed / 1e6))
}

fn thread_gain(engine: &str) -> Result<Option<f64>> {
    let nodes = |threads: u8| -> Result<f64> {
        let options =
            format!("setoption name OwnBook value false\nsetoption name Threads value {threads}");
        let search = format!("{options}\nposition startpos moves e5 d6 a9 c7\ngo movetime 250");
        let lines = ask(&mut start(engine)?, &search, "bestmove")?;
        Ok(
            lines
                .iter()
                .rev()
                .find_map(|line| Info::parse(line))
                .context("there is no score")?
                .nodes as f64,
        )
    };
    Ok(Some(nodes(2)? / nodes(1)?))
}

fn launch(engine: &str) -> Result<Option<f64>> {
    let begun = Instant::now();
    let mut process = start(engine)?;
    ask(&mut process, "go depth 1", "bestmove")?;
    Ok(Some(begun.elapsed().as_secs_f64() * 1e3))
}

fn stop(engine: &str) -> Result<Option<f64>> {
    let (mut process, mut longest) = (start(engine)?, Duration::ZERO);
    for wait in 0..STOPS {
        ask(&mut process, "go infinite\nisready", "readyok")?;
        thread::sleep(Duration::from_millis(wait / 2));
        let begun = Instant::now();
        ask(&mut process, "stop", "bestmove")?;
        longest = longest.max(begun.elapsed());
    }
    Ok(Some(longest.as_secs_f64() * 1e3))
}

fn memory(engine: &str) -> Result<Option<f64>> {
    let mut process = start(engine)?;
    for go in ["go movetime 20", "go nodes 2000000", "go solve nodes 1000000"] {
        ask(&mut process, go, "bestmove")?;
    }
    let status = fs::read_to_string(format!("/proc/{}/status", process.id()))?;
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Ok(peak.map(str::parse::<f64>).transpose()?.map(|kilobytes| kilobytes / 1024.0))
}

//! Python, the web package and the board's server, by their own benchmarks.

use anyhow::{Context, Result};

use crate::lab::{Lab, ask, bounded, output, program, start};
use crate::page::Block;

const GAMES_AT_ONCE: &str = "1000";

pub fn measure(lab: &Lab) -> Result<Vec<Block>> {
    let engine = program("ninefold");
    let environment = lab.folder.join("../python");
    output(bounded("python3").args(["-m", "venv"]).arg(&environment))?;
    let python = environment.join("bin/python").to_string_lossy().into_owned();
    output(bounded(&python).args([
        "-m",
        "pip",
        "install",
        "--quiet",
        "open_spiel",
        "./tools/python",
    ]))?;
    let in_python = output(bounded(&python).args(["tools/python/benchmark.py", &engine]))?;
    let on_the_web =
        output(bounded(".ci/with").args(["wasm", "tools/wasm/check", &engine, "--measure"]))?;
    let figures = Vec::from_iter(on_the_web.lines().skip_while(|line| !line.starts_with("Bytes")));
    Ok(vec![
        Block::verbatim("python", &in_python),
        Block::verbatim("web", &figures.join("\n")),
        Block::verbatim("board", &board(lab)?),
    ])
}

fn board(lab: &Lab) -> Result<String> {
    let database = lab.folder.join(format!("board-{}.sqlite", std::process::id()));
    let flags =
        format!("--port 0 --listen 127.0.0.1 --trust-proxy --database '{}'", database.display());
    let mut server = start(&format!("'{}' {flags}", program("ninefold-board")))?;
    let announcement = ask(&mut server, "", "http://")?.concat();
    let port =
        announcement.trim_end_matches('/').rsplit(':').next().context("the board named no port")?;
    let load = [
        "run",
        "--quiet",
        "--package=ninefold-board",
        "--example=load",
        "--",
        port,
        "--games",
        GAMES_AT_ONCE,
    ];
    Ok(format!("{GAMES_AT_ONCE} games: {}", output(bounded("cargo").args(load))?))
}

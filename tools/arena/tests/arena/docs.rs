//! Every `sh` example in the docs is run, with its counts made small.

use std::fs;
use std::os::unix::fs::symlink;

use crate::harness::*;

/// Flags whose value only says how long an example runs, and the value to use instead.
const SHORTENED: [(&str, &str); 11] = [
    ("--positions", "40"),
    ("--games", "4"),
    ("--pairs", "1"),
    ("--rounds", "1"),
    ("--count", "4"),
    ("--steps", "2"),
    ("--generations", "1"),
    ("--nodes", "300"),
    ("--movetime", "2"),
    ("--time", "0.01"),
    ("--proof-nodes", "300"),
];

/// Stands in for Slurm, which no test machine has: it runs each task of the array in turn.
const SBATCH: &str = r#"sbatch() {
    for task in $(seq "${2##*-}"); do SLURM_ARRAY_TASK_ID=$task sh -ec "$4"; done
}"#;

fn shorten(example: &str) -> String {
    let mut words: Vec<&str> = example.split(' ').collect();
    for index in 1..words.len() {
        let word = words[index];
        if let Some((_, small)) = SHORTENED.iter().find(|(flag, _)| *flag == words[index - 1])
            && word.parse::<f64>().is_ok()
        {
            words[index] = small;
        }
    }
    words.join(" ")
}

/// Each page's examples, as one script, so that later ones may use the files of earlier ones.
fn scripts() -> Vec<String> {
    let docs = fs::read_dir(ROOT.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages =
        docs.chain(["README.md", "CONTRIBUTING.md", "protocol.md"].map(|name| ROOT.join(name)));
    let examples = |page: String| -> Vec<String> {
        page.split("```sh\n")
            .skip(1)
            .map(|block| block.split_once("```").unwrap().0.to_owned())
            .collect()
    };
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .map(|path| {
            examples(fs::read_to_string(path).unwrap())
                .concat()
                .replace("cargo run --release -p ", "")
        })
        .collect()
}

/// The server never ends by itself, so it is ended once it has said where it is. It gets any free
/// port, and stays on loopback.
const BOARD: &str = r#"ninefold-board() {
    local arguments=("${@/0.0.0.0/127.0.0.1}")
    exec 3< <(exec env ninefold-board --no-open --port 0 "${arguments[@]/:9099/:0}")
    read -r -u 3 announcement
    kill $!
    [[ $announcement == *http://127.0.0.1* ]]
}"#;

/// The examples' own bots. `rate` plays one pair, since no flag of its example says how long it runs.
const BOTS: &str = r#"printf '#!/bin/sh\nexec ninefold --level 2\n' | tee bot > old-bot
chmod +x bot old-bot
ninefold-arena() {
    [ "$1" = rate ] && set -- "$@" --time 0
    command ninefold-arena "$@"
}"#;

/// Building within a test would take too long, so `.ci/run` must hold each such line itself.
fn is_cargo(line: &str) -> bool {
    line.starts_with("cargo ")
}

fn run_scripts(wanted: impl Fn(&str) -> bool) {
    let scripts: Vec<String> = scripts().into_iter().filter(|script| wanted(script)).collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        let lines: Vec<String> =
            script.lines().filter(|line| !is_cargo(line)).map(shorten).collect();
        let scratch = Scratch::new();
        for folder in ["src", "tests", "tools", "docs"] {
            symlink(ROOT.join(folder), scratch.path(folder)).unwrap();
        }
        let program =
            format!("set -euxo pipefail\n{SBATCH}\n{BOARD}\n{BOTS}\n{}", lines.join("\n"));
        let output = scratch.command("bash").args(["-c", &program]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn examples_run() {
    run_scripts(|script| !script.contains("parallel "));
}

#[test]
#[ignore = "needs GNU parallel"]
fn examples_with_gnu_parallel_run() {
    run_scripts(|script| script.contains("parallel "));
}

#[test]
fn the_line_for_psyleague_plays_a_game_under_the_rules_of_codingame() {
    let page = fs::read_to_string(ROOT.join("docs/arena-reference.md")).unwrap();
    let line = page.lines().find_map(|line| line.strip_prefix("cmd_play_game = ")).unwrap();
    let command = line.trim_matches('"').replace("%DIR%/%P1%.exe", "./bot");
    let command = command.replace("%DIR%/%P2%.exe", "./old-bot");
    let scratch = Scratch::new();
    let program = format!("{BOTS}\n{command} --margin 60000 --pgn out.pgn");
    assert!(scratch.command("bash").args(["-c", &program]).output().unwrap().status.success());
    let pgn = scratch.read("out.pgn");
    assert_eq!([tags(&pgn, "Rules"), tags(&pgn, "Termination")], [["codingame"], ["normal"]]);
}

#[test]
fn ci_runs_every_cargo_example() {
    let (ci, scripts) = (fs::read_to_string(ROOT.join(".ci/run")).unwrap(), scripts().concat());
    let commands: Vec<&str> = scripts.lines().filter(|line| is_cargo(line)).collect();
    assert!(commands.len() >= 2);
    for command in commands {
        assert!(ci.contains(command.split(" #").next().unwrap().trim()), "{command}");
    }
}

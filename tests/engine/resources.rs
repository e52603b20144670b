//! Too little memory, stack or disk.

use ninefold::{Limits, Position, Searcher};

/// Windows gives the main thread 1 MB.
#[test]
fn the_deepest_searches_fit_half_a_megabyte_of_stack() {
    let work = || {
        let (mut searcher, limits) = (Searcher::new(1).unwrap(), Limits::nodes(500_000));
        assert!(searcher.search(&Position::start(), &limits).best_move().is_some());
        assert_eq!(searcher.solve(&Position::start(), &limits).value, None);
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap();
}

#[cfg(target_os = "linux")]
mod under_ulimit {
    use crate::harness::*;

    fn limited(limit: &str, arguments: &[&str], input: String) -> Run {
        let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" \"$@\"");
        let shell = ["-c", &script, ENGINE];
        run_program("sh", &[&shell, arguments].concat(), input)
    }

    #[test]
    fn what_does_not_fit_is_refused_and_the_rest_works() {
        let input = ["Hash value 4096", "Threads value 256", "Threads value 32", "Hash value 150"]
            .map(|option| {
                format!("setoption name {option}\ngo movetime 20\ngo solve movetime 20\n")
            });
        let run = limited("-v 300000", &["--own-book", "false"], input.concat());
        assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
        let refusals =
            ["Hash: _ 4096 MB", "Threads: _ 256 threads", "Hash: _ 150 MB"].map(|text| {
                format!("info string error {text}")
                    .replace('_', "there is not enough free memory for")
            });
        assert_eq!(starting(&run.lines, "info string error"), refusals);
        assert_eq!(starting(&run.lines, "bestmove").len(), 8);
    }

    #[test]
    fn a_save_that_cannot_be_written_leaves_the_earlier_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.pgn");
        let (arguments, save) = (["play", "--level", "1"], format!("save {}\n", path.display()));
        run(&arguments, format!("e5\n{save}"));
        let saved = std::fs::read(&path).unwrap();

        let run = limited("-f 0", &arguments, format!("load {}\nundo\n{save}", path.display()));
        assert!(run.lines.concat().contains("File too large"), "{run:?}");
        assert_eq!(std::fs::read(&path).unwrap(), saved);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

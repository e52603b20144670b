//! What the arena says to engines and bots, and what it accepts from them.

use serde_json::json;

use crate::harness::*;

/// A CodinGame bot that plays the first move in its list, and notes the list of its first turn.
const LIST_READER: &str = r#"while read last && read count; do
    list=; for i in $(seq $count); do read move; list="$list$move,"; done
    [ -z "$has_moved" ] && echo "$list" >> first-lists; has_moved=1
    echo "${list%%,*}"
done"#;
/// One that never sees the list.
const LIST_IGNORER: &str = r#"while read last && read count; do
    for i in $(seq $count); do read move; done; echo "$last"; echo 0
done | ninefold --level 2"#;
const AGAINST_BOT: &str = "match sh~bot.sh ninefold --dialect 1:codingame --depth 1 --pgn out.pgn";

fn scratch_with_bot(script: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("bot.sh", script);
    scratch
}

#[test]
fn a_codingame_bot_is_offered_each_book_move_alone() {
    let scratch = scratch_with_bot(LIST_READER);
    scratch.write("openings.txt", "a9 b8 d6 c7");
    scratch.run(&format!("{AGAINST_BOT} --movetime 1:60000 --games 2 --openings openings.txt"));
    let pgn = scratch.read("out.pgn");
    assert_eq!(books(&pgn), ["a9 b8 d6 c7"; 2]);
    assert_eq!(tags(&pgn, "Termination"), ["normal"; 2]);
    assert_eq!(scratch.read("first-lists"), "0 0,\n1 1,\n");
}

#[test]
fn a_bot_that_ignores_the_list_plays_from_the_empty_board() {
    let scratch = scratch_with_bot(LIST_IGNORER);
    let (_, stderr) = scratch.run(&format!("{AGAINST_BOT} --movetime 1:60000 --games 4 -j 2"));
    let pgn = scratch.read("out.pgn");
    assert_eq!(stderr.matches("sh ignores the list of legal moves").count(), 1, "{stderr}");
    assert_eq!((tags(&pgn, "Termination"), pgn.contains("{book}")), (vec!["normal"; 4], false));
}

#[test]
fn the_list_is_shuffled_and_moves_within_the_margin_are_counted_as_late() {
    let scratch = scratch_with_bot(LIST_READER);
    scratch.write("openings.txt", "startpos");
    let flags = "--movetime 1:0 --margin 60000 --games 3 --openings openings.txt";
    let summary = scratch.json(&format!("{AGAINST_BOT} {flags}"));
    let lists = scratch.read("first-lists");
    let lists: Vec<&str> = lists.lines().collect();
    assert!(lists[0] != lists[2] && lists[0].matches(',').count() == 81, "{lists:?}");

    let late = column(&summary, "late_moves");
    assert!(late[0].as_u64().unwrap() >= 20 && late[1] == 0, "{late}");
    assert!(scratch.run("report out.pgn").0.contains(&format!("sh made {} late moves", late[0])));
}

#[test]
fn a_bot_for_theaigames_may_answer_in_real_numbers() {
    let script = r#"ninefold --level 1 | while read word x y; do echo $word $x.0 $y.0; done"#;
    let summary = scratch_with_bot(script)
        .json("match sh~bot.sh ninefold --dialect 1:theaigames --tc 1:100 --depth 2:1 --games 1");
    assert_eq!(column(&summary, "forfeits"), json!([{}, {}]));
}

#[test]
fn the_log_shows_a_careful_caller() {
    let scratch = scratch_with_bot("echo warming up >&2; ninefold; touch ended");
    scratch.write("openings.txt", "9/9/9/9/4x4/9/9/9/9 o 1 e5");
    scratch.run("match ninefold sh~bot.sh --depth 1 --games 1 --openings openings.txt --log log");
    let log = scratch.read("log");
    let dialogue: Vec<&str> =
        log.lines().filter_map(|line| Some(line.split_once(" sh ")?.1)).collect();
    let turn =
        ["< position fen 9/9/9/9/4x4/9/9/9/9 O 1 e5", "< isready", "> readyok", "< go depth 1"];
    assert!(dialogue.windows(4).any(|lines| lines == turn), "{log}");
    assert!(dialogue.contains(&"! warming up") && dialogue.ends_with(&["< quit"]), "{log}");
    assert!(scratch.path("ended").exists());
}

/// An engine that takes any value for its options, and for one that it does not list.
const OPTION_TAKER: &str = r#"
echo option name Width type spin default 5 min 1 max 9
echo option name Book type check default true
echo option name Style type combo default Solid var Solid var Very Risky
while read line; do case $line in setoption*) echo $line >> options;; *) echo $line;; esac
[ "$line" = quit ] && exit; done | ninefold"#;

#[test]
fn options_are_checked_against_their_listing() {
    let scratch = scratch_with_bot(OPTION_TAKER);
    let arguments = "match sh~bot.sh ninefold --depth 1 --games 1 --option 1:";
    for (option, cause) in [
        ("Width=10", "a whole number from 1 to 9, not '10'"),
        ("width", "a whole number from 1 to 9"),
        ("Book=maybe", "true or false"),
        ("Style=Wild", "Solid or Very Risky"),
    ] {
        let stderr = scratch.refusal(&format!("{arguments}{option}"));
        assert!(stderr.contains(cause), "{stderr}");
    }
    scratch.run(&format!("{arguments}Width=9 --option 1:Style=Very~Risky"));
}

#[test]
fn tuning_resumes_with_names_that_the_engine_no_longer_lists() {
    let scratch = scratch_with_bot(OPTION_TAKER);
    scratch.write(
        "tune.json",
        include_str!("../data/tune-v1.json").replace("MoveOverhead", "OldWidth"),
    );
    let flags = "--depth 1 --pairs 3 --state tune.json --params";
    assert!(scratch.refusal(&format!("tune sh~bot.sh {flags} Width")).contains("other options"));
    assert!(scratch.refusal(&format!("tune ninefold {flags} Old*")).contains("refused an option"));
    assert_eq!(scratch.run(&format!("tune sh~bot.sh {flags} Old*")).0, "OldWidth=77\n");
    assert!(scratch.read("options").contains("setoption name OldWidth value 1077"));
}

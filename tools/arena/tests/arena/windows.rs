//! Finding programs as the shell of Windows does.

use serde_json::json;

use crate::harness::*;

#[test]
fn a_cmd_file_and_a_program_in_the_current_folder_both_play() {
    let scratch = Scratch::new();
    let engine =
        std::path::Path::new(env!("CARGO_BIN_EXE_ninefold-arena")).with_file_name("ninefold.exe");
    std::fs::copy(engine, scratch.path("beside.exe")).unwrap();
    scratch.write("script.cmd", "@ninefold --level 2\r\n");
    let summary = scratch.json("match script beside --depth 1 --games 2");
    assert_eq!((&summary["games"], column(&summary, "forfeits")), (&json!(2), json!([{}, {}])));
}

//! Tables and EPD, and the columns that pass through them.

use serde_json::{Value, json};

use crate::harness::*;

const FEN: &str = "9/9/7o1/5x3/9/9/9/9/9 x 2 h7";

/// Each record's JSON, without the fields that every one has.
fn fields(input: &str) -> Vec<Value> {
    let run = run(&["convert", "--to", "json"], input.replace('@', FEN));
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{input}");
    let mut objects = json_lines(&run.lines);
    for object in &mut objects {
        assert_eq!(object["fen"], FEN, "{input}");
        object
            .as_object_mut()
            .unwrap()
            .retain(|name, _| !["format", "version", "fen", "moves"].contains(&name.as_str()));
    }
    objects
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    let expected =
        [json!({ "id": "#007", "note": "a, \"b\"; c" }), json!({ "id": "", "note": "d" })];
    for table in [
        "id,fen,note\n#007,@,\"a, \"\"b\"\"; c\"\n,@,d",
        "\u{feff}sep=;\r\nid;FEN;note\r\n#007;@;\"a, \"\"b\"\"; c\"\r\n;@;d\r\n;;\r\n",
        "id\tFen \tnote\n#007\t@\ta, \"b\"; c\n\t@\td\n",
        "\"note\", \"id\", \"fen\",\n\"a, \"\"b\"\"; c\", #007, @,\n\n  \n# a comment\nd,,\"@\",",
        "My positions,,\n,,\n# saved today\nid,fen,note\n#007,@,\"a, \"\"b\"\"; c\"\nfen,note,id\n@,d,",
    ] {
        assert_eq!(fields(table), expected, "{table}");
    }
}

#[test]
fn no_cell_is_lost() {
    assert_eq!(
        fields(",fen,a,a,moves\n0,@,1,\"two\n\n# lines\",12"),
        [json!({ "column_1": "0", "a": "1", "a_4": "two\n\n# lines", "input_moves": "12" })]
    );
    assert_eq!(fields("#;fen;tags\n1;@;easy"), [json!({ "#": "1", "input_tags": "easy" })]);
    assert_eq!(fields("FEN\n@"), [json!({})]);
}

#[test]
fn a_bad_row_is_refused_with_its_line() {
    let run = run(
        &["convert"],
        format!("id,fen\n\"a\nb\",{FEN}\n1,2,{FEN}\n\nTotal,\n2,{FEN}\n3,{FEN},\"open\n4,{FEN}"),
    );
    assert_eq!((run.code, run.lines), (Some(1), vec![FEN.to_owned(); 2]));
    let messages: Vec<&str> = run.stderr.lines().collect();
    assert_eq!(messages.len(), 3, "{messages:?}");
    for (message, cause) in
        messages.iter().zip(["4: the row has 3 cells", "6: there is nothing", "8: a quote"])
    {
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_title_that_might_be_a_record_gets_advice_and_the_table_is_read() {
    let run = run(&["convert"], format!("Some positions\nfen\n{FEN}"));
    assert!(run.lines == [FEN] && run.stderr.contains("a title needs a #"), "{run:?}");
}

#[test]
fn each_row_is_answered_before_the_next_comes() {
    let mut engine = Engine::start(&["analyse", "--depth", "1"]);
    assert_eq!(json_lines(&engine.ask("moves,id\ne5,1", "{"))[0]["id"], "1");
    assert_eq!(json_lines(&engine.ask("d6,2", "{"))[0]["id"], "2");
}

#[test]
fn epd_is_read_with_or_without_its_move_number() {
    let expected = json!({ "bm": "e2 d1", "id": "a; #b", "noop": "" });
    for line in [
        "@\u{a0}bm e2 d1; id \"a; #b\"; noop;",
        "@;bm e2 d1 ;id \"a; #b\";noop; # a comment",
        "9/9/7o1/5x3/9/9/9/9/9 x h7 bm e2 d1; id \"a; #b\"; noop;",
    ] {
        assert_eq!(fields(line), std::slice::from_ref(&expected), "{line}");
    }
    assert_eq!(fields("@ ;D1 9 ;D2 80"), [json!({ "D1": "9", "D2": "80" })]);
    assert!(run(&["convert"], format!("{FEN} id a; id b;")).stderr.contains("'id' is given twice"));
}

#[test]
fn columns_pass_through_an_answer_and_choose_its_rules() {
    let table = format!("fen,rules,value,input_value\n{NO_LINE},codingame,mine,older");
    let solved = &json_lines(&run(&["solve", "--hash", "1"], table.clone()).lines)[0];
    assert_eq!(
        [&solved["value"], &solved["rules"], &solved["input_value"], &solved["input_input_value"]],
        ["loss", "codingame", "mine", "older"]
    );
    let overruled =
        &json_lines(&run(&["solve", "--hash", "1", "--rules", "standard"], table).lines)[0];
    assert_eq!([&overruled["value"], &overruled["rules"]], ["draw", "standard"]);
}

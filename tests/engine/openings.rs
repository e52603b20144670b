//! Reading the opening trees.

use ninefold::{OpeningTree, OpeningTreeError, Position, Record, Records, Rules, Symmetry};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::harness::{batch, field, json_lines, played, run, seeded};

const SAMPLE: &str = "tests/data/openings-v1.tree";

#[test]
fn the_library_the_command_and_the_protocol_give_the_same_moves() {
    for (&rules, line) in
        Rules::ALL.iter().flat_map(|rules| ["", "e5", "e5 f4"].map(|it| (rules, it)))
    {
        let (name, known) = (rules.to_string(), OpeningTree::built_in(rules).moves(&played(line)));
        let printed =
            json_lines(&run(&["openings", "--json", "--rules", &name], line).lines).remove(0);
        let asked = batch(format!(
            "setoption name Rules value {name}\nposition startpos moves {line}\nquery openings"
        ));
        assert_eq!(
            serde_json::from_str::<Value>(field(&asked[0], "response")).unwrap(),
            printed["moves"]
        );
        let table = run(&["openings", "--rules", &name], line).lines;
        assert_eq!(printed["moves"].as_array().unwrap().len(), known.len());
        for ((known, object), row) in
            known.iter().zip(printed["moves"].as_array().unwrap()).zip(&table[3..])
        {
            assert_eq!(
                [&object["move"], &object["wdl"]],
                [&json!(known.square.to_string()), &json!(known.wdl.per_mille())]
            );
            let chance = format!(" {:.1}% ", 100.0 * object["chance"].as_f64().unwrap());
            assert!(row.starts_with(&known.square.to_string()) && row.contains(&chance), "{row}");
        }
    }
}

#[test]
fn an_empty_file_does_not_stand_for_the_start() {
    let empty = tempfile::NamedTempFile::new().unwrap();
    assert!(run(&["openings", empty.path().to_str().unwrap()], "").lines.is_empty());
}

#[test]
fn every_first_move_is_followed_and_every_reply_is_known() {
    for &rules in Rules::ALL {
        let tree = OpeningTree::built_in(rules);
        for first in Position::start().legal_moves() {
            let position = played(&first.to_string());
            let known: usize = tree.moves(&position).iter().map(|it| 1 + it.mirrors.len()).sum();
            assert_eq!(known, position.legal_moves().count(), "{rules} {first}");
        }
    }
}

#[test]
fn a_main_line_keeps_its_value_and_is_the_same_in_every_mirror_image() {
    let tree = OpeningTree::built_in(Rules::Standard);
    let mut position = Position::start();
    for &square in &tree.moves(&position)[0].line {
        let chances =
            |position: &Position| Vec::from_iter(tree.moves(position).iter().map(|it| it.wdl));
        assert!(
            Symmetry::all().all(|turn| chances(&turn.position(&position)) == chances(&position))
        );
        let best = tree.moves(&position).swap_remove(0);
        let for_x = if position.ply().is_multiple_of(2) { best.wdl.win } else { best.wdl.loss };
        assert_eq!(best.square, square);
        assert!((for_x - tree.moves(&Position::start())[0].wdl.win).abs() < 1e-9);
        position.play(square).unwrap();
    }
    assert!(position.ply() >= 8 && tree.moves(&position).is_empty());
}

#[test]
fn a_repertoire_has_one_move_for_its_side_and_every_reply() {
    let repertoire = |side: &str| {
        let pgn = run(&["openings", "-p", "e5", "--pgn", "--plies", "2", "--side", side], "")
            .lines
            .join("\n");
        let record: Record = Records::new(pgn.as_bytes()).next().unwrap().unwrap();
        assert_eq!(record.end().ply(), 3);
        pgn.matches('(').count()
    };
    let tree = OpeningTree::built_in(Rules::Standard);
    let defence = tree.moves(&played("e5"))[0].square;
    let tries = tree.moves(&played(&format!("e5 {defence}")));
    assert_eq!(
        [repertoire("x"), repertoire("o")],
        [1, tries.iter().filter(|it| it.positions > 0).count() - 1]
    );
}

#[test]
fn a_tree_of_version_1_is_read_and_played_from() {
    let tree = OpeningTree::load(SAMPLE).unwrap();
    let known = tree.moves(&played("e5"));
    assert_eq!((tree.rules(), tree.positions(&Position::start())), (Rules::CodinGame, 60));
    assert_eq!(
        (known[0].square.to_string(), known[0].wdl.per_mille()),
        ("d6".to_owned(), [11, 120, 869])
    );

    let ask = |rules: &str| {
        let options =
            format!("setoption name BookFile value {SAMPLE}\nsetoption name Rules value {rules}");
        batch(format!("{options}\nposition startpos moves e5\nquery openings\ngo movetime 1"))
    };
    let (own, other) = (ask("codingame"), ask("standard"));
    assert!(own[0].contains(&format!("\"positions\":{},", known[0].positions)));
    assert_eq!(field(&own[1], "depth"), "0");
    assert_eq!(other[0], batch("position startpos moves e5\nquery openings")[0]);
    let mismatch = run(&["openings", "--book-file", SAMPLE, "--rules", "standard"], "");
    assert!(mismatch.code == Some(1) && mismatch.stderr.contains("for codingame, not standard"));
}

#[test]
fn a_bad_book_file_is_refused_with_its_cause() {
    let bytes = std::fs::read(SAMPLE).unwrap();
    let cut = OpeningTree::from_bytes(bytes[..bytes.len() - 9].to_vec());
    assert!(matches!(cut, Err(OpeningTreeError::Damaged)));
    for (file, cause) in [
        ("Cargo.toml", "not a Ninefold opening tree"),
        ("src", "not a Ninefold"),
        ("none", "os error"),
    ] {
        let lines = batch(format!("setoption name BookFile value {file}"));
        assert!(
            lines[0].starts_with("info string error BookFile") && lines[0].contains(cause),
            "{lines:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_changed_tree_with_a_right_checksum_is_refused_or_gives_legal_moves(
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6),
    ) {
        let mut bytes = std::fs::read(SAMPLE).unwrap();
        bytes.truncate(bytes.len() - 4);
        for (index, byte) in changes {
            *index.get_mut(&mut bytes) = byte;
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        for known in OpeningTree::from_bytes(bytes).iter().flat_map(|tree| tree.moves(&Position::start())) {
            let mut position = Position::start();
            prop_assert!(known.line.iter().all(|&square| position.play(square).is_ok()));
            prop_assert_eq!(known.wdl.per_mille().iter().sum::<u32>(), 1000);
        }
    }
}

//! What the library adds for GUIs and trainers, through its public items alone.

use std::collections::HashSet;

use ninefold::{
    Limits, Notation, Position, ReadError, Record, Records, Searcher, Square, Symmetry, Value,
};

const ENDGAME: &str =
    "o1o1oxoxo/ox1o1xo1x/x3ooxo1/xoo1xx3/x2o2o1o/xxx4xx/x2xxx1xx/3x1o1o1/oo2o3o o 23 a4";

fn games() -> Vec<Record> {
    let games: Result<Vec<Record>, _> =
        Records::new(&include_bytes!("../data/games.jsonl")[..]).collect();
    games.unwrap()
}

#[test]
fn legality_and_the_forced_board_agree_with_the_legal_moves() {
    for position in games().iter().flat_map(Record::positions) {
        assert!(Square::all().filter(|&it| position.is_legal(it)).eq(position.legal_moves()));
        let sent_to = position.last_move().map(Square::cell);
        let is_forced = position.legal_moves().any(|square| Some(square.board()) == sent_to);
        assert_eq!(position.forced_board(), sent_to.filter(|_| is_forced), "{position}");
    }
}

#[test]
fn all_images_of_a_position_have_one_canonical_form() {
    for position in games().iter().take(20).flat_map(Record::positions) {
        let images = Symmetry::all().map(|symmetry| symmetry.position(&position));
        let forms: HashSet<Position> = images.map(|image| image.canonical().0).collect();
        let (form, symmetry) = position.canonical();
        assert_eq!(forms, HashSet::from([form]));
        assert_eq!(symmetry.position(&position), form);
    }
}

#[test]
fn the_canonical_form_is_the_one_that_users_have_stored() {
    let canonical = |moves: &str| moves.parse::<Record>().unwrap().end().canonical().0;
    assert_eq!(canonical("i1 h1").to_string(), "xo7/9/9/9/9/9/9/9/9 x 2 b9");
    assert_eq!(canonical("e1 e2").to_string(), "4x4/4o4/9/9/9/9/9/9/9 x 2 e8");
}

#[test]
fn every_notation_of_a_game_reads_back_as_its_moves() {
    use Notation::*;
    for game in games().iter().take(20) {
        for notation in [Moves, Index, RowCol, OpenSpiel, Letters, BoardCell, Link, Pgn, Json] {
            let text = game.write(notation).unwrap();
            let again = Records::with_notation(text.as_bytes(), notation).next().unwrap().unwrap();
            assert!(again.squares().eq(game.squares()), "{text}");
        }
    }
}

#[test]
fn no_tag_or_comment_changes_the_game_that_its_pgn_reads_as() {
    let mut record: Record = "e5 d6".parse().unwrap();
    for name in ["FEN", "Result", "SetUp", "two words", "a\"]\n1. a1", "", "Kept"] {
        record.set_tag(name, "1");
    }
    record.set_comment(0, "} a1 {\n\n[Event");
    let again = Records::new(record.to_string().as_bytes()).next().unwrap().unwrap();
    assert_eq!((again.end(), again.result, again.tag("Kept")), (record.end(), None, Some("1")));
}

#[test]
fn a_file_that_cannot_be_read_is_told_from_a_bad_record() {
    struct Broken;
    impl std::io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("the disk is gone"))
        }
    }
    assert!(matches!(Records::new(Broken).next(), Some(Err(ReadError::Io(_)))));
    assert!(matches!(
        Records::new(&b"\nz9"[..]).next(),
        Some(Err(ReadError::Parse { line: 2, .. }))
    ));
}

#[test]
fn only_the_chosen_moves_are_solved() {
    let mut limits = Limits::default();
    limits.search_moves = ["c1", "b3", "e5"].map(|name| name.parse().unwrap()).into();
    let moves = Searcher::new(1).unwrap().solve_moves(&ENDGAME.parse().unwrap(), &limits);
    let values = Vec::from_iter(moves.iter().map(|(square, one)| (square.to_string(), one.value)));
    assert_eq!(values, [("b3".into(), Some(Value::Loss)), ("c1".into(), Some(Value::Draw))]);
}

#[test]
fn the_moves_share_one_node_limit() {
    let moves = Searcher::new(1).unwrap().solve_moves(&Position::start(), &Limits::nodes(20_000));
    assert_eq!(moves.len(), 81);
    assert!(moves.iter().all(|(_, solution)| solution.value.is_none()));
    let nodes: u64 = moves.iter().map(|(_, solution)| solution.nodes).sum();
    assert!((20_000..40_000).contains(&nodes), "{nodes}");
}

#[test]
fn a_line_of_comments_is_not_the_empty_board() {
    for line in [r#"{"moves": "e5 d6"}"#, "# e5 d6", "; e5 d6"] {
        let parsed = line.parse::<ninefold::Record>().map(|record| record.end());
        assert_ne!(parsed.ok(), Some(Position::start()), "{line}");
    }
    assert_eq!(" ".parse::<ninefold::Record>().unwrap().end(), Position::start());
}

#[test]
fn a_search_that_is_stopped_after_a_fail_high_keeps_its_line() {
    let game = "e5 d6 a9 c9 i9 g8 a5 c6 h9 e9 e7 e1 f1 i1 h3 d7 a1 c2";
    let position = game.parse::<ninefold::Record>().unwrap().end();
    for nodes in (2..=12).map(|step| step * 25_000) {
        let report = Searcher::new(16).unwrap().search(&position, &Limits::nodes(nodes));
        assert!(report.lines[0].moves.len() > 1, "{nodes}");
    }
}

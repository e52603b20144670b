//! The parsers of commands and positions.

use std::cell::RefCell;

use ninefold::unstable::fuzzing::{self, Request};
use ninefold::{Limits, Position, Rules, Searcher, Square};
use ninefold_shared::ugi::Info;

use crate::{RULE_SETS, check_message};

/// Enough for a search to use all that it was given, and few enough to be quick.
const NODES: u64 = 100;

thread_local! {
    static SEARCHER: RefCell<Searcher> = RefCell::new(Searcher::new(1).expect("1 MB is free"));
}

/// Lines of UGI, in both directions. Any `go` that is accepted must give a legal move.
pub fn commands(input: &[u8]) -> bool {
    let (mut position, mut is_accepted) = (Position::start(), true);
    for request in fuzzing::read_commands(input) {
        match request {
            Request::Position(new) => position = new,
            Request::Go(mut limits) => {
                limits.nodes = Some(limits.nodes.map_or(NODES, |nodes| nodes.min(NODES)));
                check_search(&position, Rules::Standard, &limits);
            }
            Request::Refused(error) => {
                check_message(&error);
                is_accepted = false;
            }
            Request::Other => {}
        }
    }
    String::from_utf8_lossy(input).lines().map(Info::parse).for_each(drop);
    is_accepted
}

/// A referee's side of a game, read as each dialect. Nothing but moves may be printed.
pub fn dialects(input: &[u8]) -> bool {
    let printed = SEARCHER.with_borrow_mut(|searcher| {
        // The weakest level answers at once, whatever the clock.
        searcher.set_level(1);
        searcher.set_seed(Some(1));
        [fuzzing::answer_codingame, fuzzing::answer_riddles].map(|answer| answer(searcher, input))
    });
    let printed = String::from_utf8(printed.map(Result::unwrap).concat()).expect("it is text");
    let moves = printed.lines().filter(|&line| line != "no_moves").inspect(|line| {
        let (row, column) = line.trim_start_matches("place_move ").split_once(' ').expect(line);
        Square::from_row_column(row.parse().expect(line), column.parse().expect(line)).expect(line);
    });
    moves.count() > 0
}

/// A position in any notation. One that is accepted can be written, searched and solved.
pub fn positions(input: &[u8]) -> bool {
    let parsed = String::from_utf8_lossy(input).parse::<Position>();
    let Ok(position) = parsed.inspect_err(|error| check_message(&error.to_string())) else {
        return false;
    };
    for text in fuzzing::spellings(&position) {
        let read: Position = text.parse().expect(&text);
        assert!(Square::all().all(|square| read.mark_at(square) == position.mark_at(square)));
        assert!(read.legal_moves().eq(position.legal_moves()), "{text}");
    }
    for rules in RULE_SETS {
        check_search(&position, rules, &Limits::nodes(NODES));
        let solution =
            SEARCHER.with_borrow_mut(|searcher| searcher.solve(&position, &Limits::nodes(NODES)));
        check_moves(position, solution.best_move.as_slice());
    }
    true
}

fn check_search(position: &Position, rules: Rules, limits: &Limits) {
    let report = SEARCHER.with_borrow_mut(|searcher| {
        searcher.set_level(10);
        searcher.set_rules(rules);
        searcher.new_game();
        searcher.search(position, limits)
    });
    assert_eq!(report.best_move().is_none(), position.is_over(), "{position}");
    report.lines.iter().for_each(|line| check_moves(*position, &line.moves));
}

fn check_moves(mut position: Position, moves: &[Square]) {
    for &square in moves {
        assert_eq!(position.play(square), Ok(()), "{square} in {position}");
    }
}

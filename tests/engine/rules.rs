//! The rules, against checked games and against a naive implementation.

use ninefold::{BoardState, IllegalMove, Outcome, Player, Position, Rules, Square, Symmetry};
use proptest::prelude::*;

use crate::harness::*;

#[test]
fn recorded_games_agree() {
    for game in json_lines(data("games.jsonl").lines()) {
        let mut position = Position::start();
        let counts = game["legal_counts"].as_array().unwrap();
        assert_eq!(counts.len(), text(&game["moves"]).split(' ').count());
        for (square, count) in text(&game["moves"]).split(' ').zip(counts) {
            assert_eq!(*count, position.legal_moves().count(), "{position}");
            assert_eq!(position.outcome(Rules::Standard), None);
            position = after(position, square);
        }
        assert_eq!(position.to_string(), game["final_fen"]);
        assert_eq!(position.legal_moves().count(), 0);
        for rules in [Rules::Standard, Rules::CodinGame] {
            let result = match position.outcome(rules).unwrap() {
                Outcome::Win(Player::X) => "p1win",
                Outcome::Win(Player::O) => "p2win",
                Outcome::Draw => "draw",
            };
            assert_eq!(game[rules.to_string()], result);
        }
    }
}

#[test]
fn perft_agrees() {
    let start =
        format!("{}\t81 720 6336 55080 473256 4020960 33782544 281067408", Position::start());
    let (mut commands, mut expected) = (String::new(), Vec::new());
    for line in data("perft.tsv").lines().chain([start.as_str()]) {
        let (fen, counts) = line.split_once('\t').unwrap();
        commands += &format!("position fen {fen}\n");
        for (depth, count) in (1..).zip(counts.split(' ')) {
            commands += &format!("go perft {depth}\n");
            expected.push(format!("Nodes searched: {count}"));
        }
    }
    assert_eq!(starting(&batch(commands), "Nodes"), expected);
}

#[test]
fn closed_boards_free_the_move() {
    assert_eq!(played("d6 b8 e6 e8 f6 h8").legal_moves().count(), 69);
    assert_eq!(played("d6 b8 f4 h2 e5").legal_moves().count(), 70);
    let drawn = played("d6 b8 f6 h8 f5 h5 e4 e2 e5 e6 e8 d5 b5 d4 b2 f4 h2");
    assert_eq!((drawn.boards()[4], drawn.legal_moves().count()), (BoardState::Drawn, 64));
}

#[test]
fn a_ninth_mark_can_win_its_board() {
    let position = played("d6 b8 e6 e8 f5 h5 e5 f6 h8 d5 b5 d4 b2 e4 e2 f4");
    assert_eq!(position.boards()[4], BoardState::Won(Player::O));
}

#[test]
fn an_illegal_move_names_its_cause_and_changes_nothing() {
    for (moves, square, cause) in [
        ("e5", "e5", IllegalMove::Taken),
        ("e5", "a1", IllegalMove::WrongBoard(4)),
        ("d6 b8 e6 e8 f6 h8", "e5", IllegalMove::BoardClosed),
        (X_WON, "a1", IllegalMove::GameOver),
    ] {
        let mut position = played(moves);
        assert_eq!(position.play(square.parse().unwrap()), Err(cause));
        assert_eq!(position, played(moves));
    }
}

/// The rules as they are told to a child.
struct Naive {
    cells: [[Option<Player>; 9]; 9],
    sent_to: Option<usize>,
}

fn line_owner(grid: [Option<Player>; 9]) -> Option<Player> {
    let lines =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    lines
        .into_iter()
        .find_map(|[a, b, c]| grid[a].filter(|_| grid[a] == grid[b] && grid[b] == grid[c]))
}

impl Naive {
    fn state(&self, board: usize) -> BoardState {
        match line_owner(self.cells[board]) {
            Some(winner) => BoardState::Won(winner),
            None if self.cells[board].contains(&None) => BoardState::Open,
            None => BoardState::Drawn,
        }
    }

    fn moves(&self) -> Vec<Square> {
        let forced = self.sent_to.filter(|&board| self.state(board) == BoardState::Open);
        let allowed = |square: &Square| {
            line_owner(self.cells.map(line_owner)).is_none()
                && self.state(square.board()) == BoardState::Open
                && self.cells[square.board()][square.cell()].is_none()
                && forced.is_none_or(|board| board == square.board())
        };
        Square::all().filter(allowed).collect()
    }

    fn outcome(&self, rules: Rules) -> Option<Outcome> {
        let winners = self.cells.map(line_owner);
        let count = |player| winners.iter().filter(|&&winner| winner == Some(player)).count();
        let leader = Player::BOTH
            .into_iter()
            .find(|&player| rules == Rules::CodinGame && count(player) > count(!player));
        self.moves()
            .is_empty()
            .then(|| line_owner(winners).or(leader).map_or(Outcome::Draw, Outcome::Win))
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn bitboards_match_the_naive_rules(choices in choices()) {
        let (mut position, mut naive) = (Position::start(), Naive { cells: [[None; 9]; 9], sent_to: None });
        for (ply, choice) in choices.iter().enumerate() {
            let moves = naive.moves();
            prop_assert_eq!(&position.legal_moves().collect::<Vec<_>>(), &moves);
            prop_assert_eq!(position.boards(), std::array::from_fn(|board| naive.state(board)));
            for rules in [Rules::Standard, Rules::CodinGame] {
                prop_assert_eq!(position.outcome(rules), naive.outcome(rules));
            }
            // Reading a FEN computes the key and all else from nothing, and equality covers it all.
            prop_assert_eq!(position.to_string().parse::<Position>(), Ok(position));
            if moves.is_empty() {
                break;
            }
            let square = *choice.get(&moves);
            position.play(square).unwrap();
            naive.cells[square.board()][square.cell()] = Some(Player::BOTH[ply % 2]);
            naive.sent_to = Some(square.cell());
        }
    }

    #[test]
    fn a_turned_game_is_the_same_game(choices in choices(), turn in 0..8usize) {
        let symmetry = Symmetry::all().nth(turn).unwrap();
        let (mut position, mut turned) = (Position::start(), Position::start());
        for choice in choices {
            let moves: Vec<Square> = position.legal_moves().collect();
            if !moves.is_empty() {
                position.play(*choice.get(&moves)).unwrap();
                turned.play(symmetry.square(*choice.get(&moves))).unwrap();
                prop_assert_eq!(symmetry.position(&position), turned);
            }
        }
    }
}

import copy
import pickle

import pytest

from ninefold import Game, Position, read_games


def test_a_game_is_built_written_and_read_back():
    game = Game("e5")
    game.play("d6", comment="sharp")
    game.set_tag("White", "first")
    game.result = "o"
    again = Game(str(game))
    assert (again.moves(), again.comments()) == (["e5", "d6"], ["", "sharp"])
    assert (again.tags()["White"], again.result, again.rules) == ("first", "o", "standard")
    assert again.positions() == [Position(), Position("e5"), Position("e5 d6")]
    assert (again.undo(), again.result) == ("d6", None)


def test_copies_and_pickles_keep_everything(data):
    game = Game('[Z "z"]\n[A "a"]\n\n{before} 1. e5 $2 (1. a1) d6 *')
    game.play("b8", comment="two\nlines }")
    game.set_tag("Event", "tab\there")
    from_fen = Game("9/9/9/9/4x4/9/9/9/9 o 1 e5 moves d6")
    for original in (game, from_fen, Game(), *read_games(data / "games.jsonl")):
        assert pickle.loads(pickle.dumps(original)) == original == copy.deepcopy(original)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game: game.undo(), "no move"),
        (lambda game: game.set_tag("two words", "x"), "letters, digits"),
        (lambda game: game.set_tag("Result", "1-0"), "follow from the game"),
        (lambda game: game.set_tag("Rules", "chess"), "not a rule set"),
        (lambda game: setattr(game, "result", "won"), "not a result"),
    ],
)
def test_a_bad_change_is_refused(change, cause):
    game = Game()
    with pytest.raises(ValueError, match=cause):
        change(game)
    assert game == Game()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_reading_goes_on_after_a_bad_record(tmp_path, encoding):
    path = tmp_path / "games.txt"
    path.write_text("e5 d6\r\n\r\ne5 e5\r\nA1\r\n", encoding, newline="")
    games = read_games(path)
    assert next(games).moves() == ["e5", "d6"]
    with pytest.raises(ValueError, match=r"games\.txt, line 3: illegal move 'e5'"):
        next(games)
    assert [game.moves() for game in games] == [["a1"]]


def test_a_file_that_cannot_be_read_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.pgn"):
        read_games(tmp_path / "absent.pgn")
    with pytest.raises(OSError, match="cannot read"):
        list(read_games(tmp_path))

import copy
import pickle
from xml.etree import ElementTree

import pytest

from ninefold import SQUARES, Game, Position, Symmetry

RESULTS = {"p1win": "x", "p2win": "o", "draw": "draw"}


def test_the_checked_games_replay(games):
    assert len(games) == 200
    for game in games:
        position = Position()
        for move, count in zip(game["moves"].split(), game["legal_counts"], strict=True):
            assert len(position.legal_moves()) == count
            assert position.result() is None
            position.play(move)
        assert position.is_over()
        assert position.fen() == game["final_fen"]
        for rules in ("standard", "codingame"):
            assert position.result(rules) == RESULTS[game[rules]]


def test_position_strings_are_read_written_and_pickled(games):
    for sample in (game["sample"] for game in games):
        position = Position(sample["fen"])
        for notation in ("fen", "ultimattt", "utttai"):
            assert position.write(notation) == sample[notation]
            read = Position(sample[notation])
            assert read.legal_moves() == position.legal_moves()
            assert pickle.loads(pickle.dumps(read)) == read


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("e5 d6 b8", None),
        ("\ufeff E5, D6, B8\r\n", None),
        ("9/9/9/9/4x4/9/9/9/9 o 1 e5 moves d6 b8", None),
        ("https://uttt.ai/init?actions=x40o36x4", None),
        ('[White "a"]\n\n1. e5 d6\n2. b8 *\n', None),
        ('{"moves": "e5 d6 b8"}', None),
        ("[40, 36, 4]", "index"),
        ("4 4 3 3 1 1", "RowCol"),
        ("4, 4, 0, 4", "openspiel"),
    ],
)
def test_every_notation_gives_the_same_position(text, notation):
    assert Position(text, notation).fen() == "9/1x7/9/3o5/4x4/9/9/9/9 o 2 b8"


@pytest.mark.parametrize(
    ("text", "notation", "cause"),
    [
        ("e5 e5", None, "^illegal move 'e5': the square is taken"),
        ("e5 z9", None, "'z9'"),
        ("hello", None, "'hello'"),
        ("9/9/9 x", None, "rows|ranks"),
        ("4 4 3 3 1 1", None, "the notation rowcol"),
        ("e5 d6\ne5 f6", None, "more than one game"),
        ("# one\n# two", None, "no game"),
        ("e5", "morse", "'morse' is not a notation"),
        ("\ud800", None, "surrogate"),
    ],
)
def test_bad_text_is_a_value_error_with_the_cause(text, notation, cause):
    with pytest.raises(ValueError, match=cause):
        Position(text, notation)


def test_an_illegal_move_changes_nothing():
    position = Position("e5")
    with pytest.raises(ValueError, match="must be in the centre board"):
        position.play("a1")
    assert position == Position("e5")


def test_a_position_describes_itself():
    position = Position("e5 d6")
    assert (position.side_to_move, position.ply) == ("x", 2)
    assert (position.last_move, position.forced_board) == ("d6", 0)
    assert [position.mark_at(square) for square in ("e5", "d6", "a1")] == ["x", "o", None]
    assert set(filter(position.is_legal, SQUARES)) == set(position.legal_moves())
    assert position.boards() == [None] * 9
    assert eval(repr(position)) == position
    assert "| . X . |" in str(position)
    assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize("duplicate", [Position.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_its_own(duplicate):
    position = Position("e5")
    other = duplicate(position)
    other.play("d6")
    assert position == Position("e5")
    assert other == position.after("d6") != position


def test_mirror_images_share_a_canonical_form():
    moves = ["f4", "i2", "i6"]
    position = Position(" ".join(moves))
    for symmetry in Symmetry.all():
        image = position.transformed(symmetry)
        assert image == Game(" ".join(map(symmetry.square, moves))).end()
        form, turn = image.canonical()
        assert form == position.canonical()[0]
        assert form.transformed(turn.inverse()) == image
    assert len(set(pickle.loads(pickle.dumps(Symmetry.all())))) == 8
    with pytest.raises(ValueError, match="from 0 to 7"):
        Symmetry(-1)

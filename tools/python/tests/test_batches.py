import numpy as np
import pytest

from ninefold import SQUARES, Engine, Game, Position, legal_masks, planes

NUMBERS = {"win": 1, "draw": 0, "loss": -1}


@pytest.fixture(scope="module")
def positions(games):
    return [position for game in games[:50] for position in Game(game["moves"]).positions()]


def test_arrays_lie_as_the_board_is_drawn():
    assert (SQUARES[0], SQUARES[8], SQUARES[80]) == ("a9", "i9", "i1")
    [array] = planes(["b9"])
    assert np.argwhere(array[1]).tolist() == [[0, 1]]
    assert array[2, :3, 3:6].all()
    assert array.sum() == 10


def test_planes_and_masks_agree_with_each_position(positions):
    arrays, masks = planes(positions, jobs=3), legal_masks(iter(positions))
    assert arrays.any(axis=(0, 2, 3)).all()
    for position, array, mask in zip(positions, arrays, masks, strict=True):
        sides = ["x", "o"] if position.side_to_move == "x" else ["o", "x"]
        marks = np.array([position.mark_at(square) for square in SQUARES]).reshape(9, 9)
        boards = np.array(position.boards()).reshape(3, 3).repeat(3, 0).repeat(3, 1)
        expected = [marks == side for side in sides] + [mask.reshape(9, 9)]
        expected += [boards == result for result in [*sides, "draw"]]
        assert (array == expected).all()
        assert {SQUARES[index] for index in mask.nonzero()[0]} == set(position.legal_moves())


def test_evaluations_are_those_of_single_calls(positions):
    engine = Engine("codingame")
    expected = np.float32([engine.evaluate(position).chances for position in positions])
    assert (engine.evaluate_batch(positions) == expected).all()


def test_searches_are_those_of_a_new_engine(positions):
    sample = positions[:60]
    moves, chances = Engine().search_batch(sample, nodes=3_000, jobs=3)
    assert -1 in moves
    for position, move, row in zip(sample, moves, chances, strict=True):
        found = Engine().search(position, nodes=3_000)
        assert (SQUARES[move] if move >= 0 else None) == found.best_move
        assert (row == np.float32(found.evaluation.chances)).all()


@pytest.mark.parametrize("rules", ["standard", "codingame"])
def test_exact_values_are_the_checked_ones(endgames, rules):
    sample = endgames[:40]
    expected = [[NUMBERS.get(one[rules].get(name), np.nan) for name in SQUARES] for one in sample]
    fens = [one["fen"] for one in sample]
    np.testing.assert_array_equal(Engine(rules).solve_moves_batch(fens), expected)
    np.testing.assert_array_equal(Engine(rules).solve_batch(fens), np.nanmax(expected, axis=1))


def test_an_unknown_value_is_nan():
    assert np.isnan(Engine().solve_batch([Position()], nodes=100)).all()


def test_an_empty_batch_keeps_its_shape():
    assert planes([]).shape == (0, 6, 9, 9)
    assert Engine().solve_moves_batch([]).shape == (0, 81)


def test_a_bad_item_is_named():
    with pytest.raises(ValueError, match="position 1: illegal move 'e5'"):
        planes(["e5", "e5 e5"])
    with pytest.raises(TypeError, match=r"position 1: .* not NoneType"):
        planes(["e5", None])
    with pytest.raises(TypeError, match="in a list"):
        planes("e5")

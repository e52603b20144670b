import pickle

import numpy as np
import pytest

import ninefold
from ninefold import Engine, Game, Position

BLUNDER = "o1o1oxoxo/ox1o1xo1x/x3ooxo1/xoo1xx3/x2o2o1o/xxx4xx/x2xxx1xx/3x1o1o1/oo2o3o o 23 a4"
CODINGAME = '[Rules "codingame"]\n\n1. e5 d6 *'


def test_a_move_may_be_the_integer_that_a_batch_gives():
    position, game = Position("e5 d6"), Game("e5 d6")
    [move], _ = Engine().search_batch([position], nodes=500)
    name = ninefold.SQUARES[move]
    assert position.is_legal(move)
    assert position.after(move) == position.after(name)
    assert Engine().search(position, nodes=500, moves=[move]).best_move == name
    game.play(move)
    assert game.end() == position.after(name)
    for bad in [-1, 81]:
        with pytest.raises(ValueError, match=str(bad)):
            position.play(bad)


def test_a_batch_can_score_every_move():
    positions = [Position("e5"), Position("e5 d6 b8")]
    moves, chances, scores = Engine().search_batch(positions, nodes=5_000, scores=True)
    assert (np.isfinite(scores) == ninefold.legal_masks(positions)).all()
    assert np.allclose(scores[[0, 1], moves], chances[:, 0] + chances[:, 1] / 2)


def test_a_game_keeps_its_rules():
    position = pickle.loads(pickle.dumps(Game(CODINGAME).end().after("b8")))
    assert (position.rules, Position("e5").rules) == ("codingame", None)
    assert Engine("codingame").search(position, nodes=100).best_move
    for call in [Engine().evaluate, Engine().search, lambda it: Engine().solve_batch([it])]:
        with pytest.raises(ValueError, match="rules are codingame"):
            call(position)


def test_only_a_proof_is_certain():
    assert Engine().search(BLUNDER).evaluation.value == "draw"
    assert not Engine().search("e5 d6", nodes=1_000).evaluation.proven


def test_a_mark_is_explained():
    [verdict] = Engine().review(Game(f"{BLUNDER} moves b3"))
    assert verdict.mark == "blunder"
    assert verdict.better_line[0] == verdict.better
    assert verdict.better in verdict.reason
    assert Game(f"{BLUNDER} moves b3 {' '.join(verdict.refutation)}").result == "x"


def test_mirror_moves_can_share_a_line():
    assert len(Engine().search("e5", nodes=2_000, lines=3, distinct_moves=True).lines) == 2


def test_a_rating_weakens_the_search():
    assert Engine(elo=800).search("e5 d6", nodes=50_000).nodes < 100
    with pytest.raises(ValueError, match="elo"):
        Engine(elo=100)

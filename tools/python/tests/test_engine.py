import copy
import math
import multiprocessing
import pickle
from pathlib import Path

import pytest

from ninefold import Engine, Game, Position

RULES = ["standard", "codingame"]
BY_WORTH = ["loss", "draw", "win"]


@pytest.mark.parametrize("rules", RULES)
def test_a_search_gives_the_move_and_the_node_count_of_the_binary(binary, games, rules):
    for fen in [Position().fen()] + [game["sample"]["fen"] for game in games[:10]]:
        [expected] = binary("analyse", "-p", fen, "--nodes", "50000", "--rules", rules)
        found = Engine(rules).search(fen, nodes=50_000)
        assert (found.best_move, found.nodes) == (expected["bestmove"], expected["nodes"])
        assert list(found.lines[0].moves) == expected["pv"]
        assert found.lines[0].depth == expected["depth"]
        assert found.evaluation.centipawns == expected["score"].get("cp")
        assert found.evaluation.mate == expected["score"].get("mate")


@pytest.mark.parametrize("rules", RULES)
def test_the_checked_endgames_are_solved(endgames, rules):
    engine = Engine(rules)
    for endgame in endgames:
        values = endgame[rules]
        solution = engine.solve(endgame["fen"])
        assert solution.value == max(values.values(), key=BY_WORTH.index)
        assert values[solution.best_move] == solution.value
        assert engine.solve_moves(endgame["fen"]) == values


def test_a_limit_leaves_the_value_unknown():
    assert Engine().solve(Position(), nodes=1_000).value == "unknown"
    assert Engine().solve(Position(), seconds=0.01).value == "unknown"


def test_a_finished_game_has_a_value_and_no_move(games):
    game = next(game for game in games if game["standard"] != "draw")
    engine, end = Engine(), Position(game["final_fen"])
    found = engine.search(end)
    assert (found.best_move, found.lines, found.evaluation.mate) == (None, (), 0)
    assert found.evaluation.chances == engine.evaluate(end).chances == (0, 0, 1)
    assert (engine.solve(end).value, engine.solve_moves(end)) == ("loss", {})


def test_lines_moves_and_progress():
    seen = []
    found = Engine().search(
        "e5 d6", depth=6, lines=2, moves=["a9", "b9", "c7"], on_progress=seen.append
    )
    firsts = {line.moves[0] for line in found.lines}
    assert len(firsts) == 2
    assert firsts <= {"a9", "b9", "c7"}
    assert [report.lines[0].depth for report in [*seen, found]] == [1, 6]
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    "limits",
    [{"seconds": 0}, {"nodes": 1}, {"nodes": 1e3}, {"clock": 0}, {"clock": 0.2, "increment": 0.01}],
)
def test_the_least_limit_still_gives_a_move(limits):
    assert Engine().search("e5", **limits).best_move in Position("e5").legal_moves()


def test_a_review_is_the_one_of_the_binary_at_any_level(binary, games):
    moves = games[0]["moves"]
    [expected] = binary("review", "-p", moves, "--nodes", "2000", "--format", "json")
    verdicts = Engine(level=1).review(moves, nodes=2_000)
    assert any(verdict.mark for verdict in verdicts)
    assert [(one.move, one.mark, one.better, list(one.facts)) for one in verdicts] == [
        (one["move"], one["mark"], one["better"], one["facts"]) for one in expected["moves"]
    ]


def test_a_game_under_other_rules_is_not_reviewed():
    game = Game("e5")
    game.set_tag("Rules", "codingame")
    with pytest.raises(ValueError, match="rules are codingame"):
        Engine().review(game)


def test_a_copy_has_the_same_options(data):
    engine = Engine("CodinGame", level=3, seed=7, network=data / "trained-v1.nnue")
    for other in (copy.copy(engine), pickle.loads(pickle.dumps(engine))):
        assert other.rules == "codingame"
        assert other.evaluate("e5") == engine.evaluate("e5")
        assert other.search("e5").best_move == engine.search("e5").best_move
    assert Engine(network=data / "network-v1.nnue").evaluate("e5") != Engine().evaluate("e5")


def test_an_unseeded_level_plays_another_game_in_each_forked_child():
    engine, context = Engine(level=2), multiprocessing.get_context("fork")
    games = context.Queue()

    def play():
        position = Position()
        while move := engine.search(position).best_move:
            position.play(move)
        games.put(position.fen())

    for _ in range(3):
        context.Process(target=play, daemon=True).start()
    assert len({games.get(timeout=60) for _ in range(3)}) > 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Engine("chess"), "'chess' is not a rule set"),
        (lambda: Engine(hash=0), "hash must be from 1"),
        (lambda: Engine(threads=-1), "threads must be from 1"),
        (lambda: Engine(level=11), "level must be from 1 to 10"),
        (lambda: Engine(network=__file__), "not a Ninefold network"),
        (lambda: Engine().search("e5 e5"), "the square is taken"),
        (lambda: Engine().search("e5", nodes=-1), "nodes must be"),
        (lambda: Engine().search("e5", nodes=2**70), "nodes must be"),
        (lambda: Engine().search("e5", depth=1.5), "whole number"),
        (lambda: Engine().search("e5", moves=["a1"]), "illegal move 'a1'"),
        (lambda: Engine().search("e5", moves=[]), "moves is empty"),
        (lambda: Engine().search("e5", increment=1), "needs a clock"),
        (lambda: Engine().solve("e5", seconds=math.nan), "seconds must be"),
        (lambda: Engine().solve("e5", seconds=1e300), "seconds must be"),
    ],
)
def test_bad_input_is_a_value_error_with_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_openings_come_from_the_built_in_tree_or_a_file():
    known = Engine().openings("e5")
    assert [len(move.mirrors) for move in known] == [3, 3]
    assert known[0].line[0] == known[0].move
    assert known[0].chances.expected_score >= known[1].chances.expected_score
    sample = Path(__file__).parents[3] / "tests/data/openings-v1.tree"
    assert [move.positions for move in Engine("codingame", book=sample).openings("e5")] == [20, 5]
    with pytest.raises(ValueError, match="for codingame, not standard"):
        Engine(book=sample)

"""The figures in docs/python.md, by CPU time: python benchmark.py path/to/ninefold"""

import json
import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import pyspiel

import ninefold

ROUNDS, NODES, PLAYOUTS = 7, 3_000_000, 10_000
OPENING = "e5 d6 b8"


def search_here() -> None:
    ninefold.Engine().search(OPENING, nodes=NODES)


def search_in_binary() -> None:
    command = [sys.argv[1], "analyse", "-p", OPENING, "--nodes", str(NODES)]
    assert json.loads(subprocess.check_output(command))["nodes"] >= NODES


def playouts_here() -> None:
    for _ in range(PLAYOUTS):
        position = ninefold.Position()
        while moves := position.legal_moves():
            position.play(random.choice(moves))


def playouts_in_openspiel() -> None:
    game = pyspiel.load_game("ultimate_tic_tac_toe")
    for _ in range(PLAYOUTS):
        state = game.new_initial_state()
        while actions := state.legal_actions():
            state.apply_action(random.choice(actions))


def cpu_time(task: Callable[[], None]) -> float:
    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = now()
    task()
    return now() - start


def compare(count: int, ours: Callable[[], None], theirs: Callable[[], None]) -> None:
    rounds = [(cpu_time(ours), cpu_time(theirs)) for _ in range(ROUNDS)]
    for task, times in zip((ours, theirs), zip(*rounds, strict=True), strict=True):
        print(f"{task.__name__}: {count / statistics.median(times):,.0f} a second")
    ratios = sorted(other / own for own, other in rounds)
    print(f"ratio: {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})")


compare(NODES, search_here, search_in_binary)
compare(PLAYOUTS, playouts_here, playouts_in_openspiel)

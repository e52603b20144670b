"""Labels each position of a file of games: python label.py games.jsonl labels.npz"""

import sys

import numpy as np

import ninefold

source, destination = sys.argv[1:]

positions = [
    position
    for game in ninefold.read_games(source)
    for position in game.positions()
    if not position.is_over()
]
rules = np.array([position.rules or "standard" for position in positions])

best_moves = np.zeros(len(positions), np.int64)
chances = np.zeros((len(positions), 3), np.float32)
values = np.zeros(len(positions), np.float32)
for name in np.unique(rules):
    engine, rows = ninefold.Engine(str(name)), np.flatnonzero(rules == name)
    chosen = [positions[row] for row in rows]
    best_moves[rows], chances[rows] = engine.search_batch(chosen, nodes=5_000)
    values[rows] = engine.solve_batch(chosen, nodes=5_000)

np.savez_compressed(
    destination,
    planes=ninefold.planes(positions),
    legal=ninefold.legal_masks(positions),
    rules=rules,
    best_moves=best_moves,
    chances=chances,
    values=values,
)
print(f"{len(positions)} positions, of which {np.isfinite(values).sum()} are solved")

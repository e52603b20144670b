"""Labels each position of a file of games: python label.py games.jsonl labels.npz"""

import sys

import numpy as np

import ninefold

source, destination = sys.argv[1:]
engine = ninefold.Engine()

positions = [
    position
    for game in ninefold.read_games(source)
    for position in game.positions()
    if not position.is_over()
]
best_moves, chances = engine.search_batch(positions, nodes=5_000)
values = engine.solve_batch(positions, nodes=5_000)

np.savez_compressed(
    destination,
    planes=ninefold.planes(positions),
    legal=ninefold.legal_masks(positions),
    best_moves=best_moves,
    chances=chances,
    values=values,
)
print(f"{len(positions)} positions, of which {np.isfinite(values).sum()} are solved")

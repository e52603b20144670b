"""Ultimate Tic-Tac-Toe: the rules, game records, a search, exact values and NumPy batches.

>>> position = Position("e5 d6")
>>> position.play("b8")
>>> Engine().search(position, nodes=10_000).best_move in position.legal_moves()
True
"""

from ._native import SQUARES, Game, Position, Symmetry, __version__, read_games
from .arrays import legal_masks, planes
from .engine import Engine
from .results import (
    Chances,
    Evaluation,
    Explanation,
    Line,
    MoveReview,
    OpeningMove,
    SearchResult,
    Solution,
    Value,
)

__all__ = [
    "SQUARES",
    "Chances",
    "Engine",
    "Evaluation",
    "Explanation",
    "Game",
    "Line",
    "MoveReview",
    "OpeningMove",
    "Position",
    "SearchResult",
    "Solution",
    "Symmetry",
    "Value",
    "__version__",
    "legal_masks",
    "planes",
    "read_games",
]

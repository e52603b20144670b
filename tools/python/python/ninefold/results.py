"""The engine's answers. All are for the side to move."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ._native import Position

Value = Literal["win", "draw", "loss", "unknown"]


class Chances(NamedTuple):
    """The probabilities of the three results, which add up to 1."""

    win: float
    draw: float
    loss: float

    @property
    def expected_score(self) -> float:
        """From 0 to 1, counting a draw as half."""
        return self.win + self.draw / 2


@dataclass(frozen=True)
class Evaluation:
    """How good a position is. Exactly one of `centipawns` and `mate` is None."""

    chances: Chances
    centipawns: int | None
    """An estimate. The expected score is 1 / (1 + 10 ** (-centipawns / 400))."""
    mate: int | None
    """A proven win within this many plies if it is above 0, and otherwise a proven loss."""


@dataclass(frozen=True)
class Line:
    """The moves that a search expects, and what the first is worth."""

    moves: tuple[str, ...]
    evaluation: Evaluation
    depth: int


@dataclass(frozen=True)
class SearchResult:
    """What a search found. A finished game has no best move and no line."""

    best_move: str | None
    evaluation: Evaluation
    lines: tuple[Line, ...]
    """Best first."""
    nodes: int
    seconds: float


@dataclass(frozen=True)
class Solution:
    """The exact value, or "unknown" if a limit came first, and a move that keeps it."""

    value: Value
    best_move: str | None
    nodes: int
    seconds: float


@dataclass(frozen=True)
class MoveReview:
    """The verdict on one move. Chances and values are the mover's."""

    position: Position
    """The position before the move."""
    move: str
    chances_before: Chances
    chances_after: Chances
    value_before: Value
    value_after: Value
    loss: float
    """The expected score that the move gave away, from 0 to 1."""
    mark: Literal["inaccuracy", "mistake", "blunder"] | None
    better: str | None
    """A move that the engine rates higher."""
    facts: tuple[str, ...]
    """What the move does, such as "wins-board"."""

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

    @property
    def value(self) -> Value:
        """The exact value if it is proven, or else "unknown". Only a proof gives a chance of 1."""
        values: dict[tuple[float, float, float], Value] = {
            (1, 0, 0): "win",
            (0, 1, 0): "draw",
            (0, 0, 1): "loss",
        }
        return values.get(self.chances, "unknown")

    @property
    def proven(self) -> bool:
        """Whether the value is exact."""
        return self.value != "unknown"


@dataclass(frozen=True)
class Line:
    """The moves that a search expects, and what the first is worth."""

    moves: tuple[str, ...]
    evaluation: Evaluation
    depth: int
    bound: Literal["lower", "upper"] | None = None
    """Set if the search ended when it knew only a bound on the evaluation."""


@dataclass(frozen=True)
class SearchResult:
    """What a search found. A finished game has no best move and no line."""

    best_move: str | None
    evaluation: Evaluation
    lines: tuple[Line, ...]
    """Best first. Those that an unfinished iteration had not reached come last."""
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
class OpeningMove:
    """A move that opening theory knows."""

    move: str
    mirrors: tuple[str, ...]
    """The other moves that are its mirror images."""
    chances: Chances
    line: tuple[str, ...]
    """The main line, which starts with the move."""
    positions: int
    """How many searched positions lie behind it."""
    only_move: bool
    """Whether it is the only move that holds."""


@dataclass(frozen=True)
class Explanation:
    """Why a move is marked."""

    reason: str
    """What happens in the two lines, in plain words."""
    refutation: tuple[str, ...]
    """The play that punishes the move, from the opponent's reply."""
    better_line: tuple[str, ...]
    """The play that the better move leads to, starting with that move."""
    boards: tuple[int, ...]
    """The boards that the reason names, from 0 in reading order."""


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
    only_move: bool = False
    """Whether every other move would be a blunder."""
    explanation: Explanation | None = None
    """Every mark has one."""

    @property
    def reason(self) -> str | None:
        """That of the explanation."""
        return self.explanation.reason if self.explanation else None

    @property
    def refutation(self) -> tuple[str, ...] | None:
        """That of the explanation."""
        return self.explanation.refutation if self.explanation else None

    @property
    def better_line(self) -> tuple[str, ...] | None:
        """That of the explanation."""
        return self.explanation.better_line if self.explanation else None

"""Searching, solving and reviewing."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._limits import MOST_NODES, Limits, whole
from ._native import Game, Position
from .arrays import Positions, gather
from .results import Evaluation, MoveReview, OpeningMove, SearchResult, Solution, Value

Moves = NDArray[np.int64]
Floats = NDArray[np.float32]


class Engine:
    """Searches positions, and keeps what it learnt for the next search of the same game.

    Its calls release the GIL and end on Ctrl-C. It runs one at a time, so give each thread its
    own. A copy or a pickle has the same options, and starts a new game.

    The batch calls use `jobs` threads or else all cores, each with a table of `hash` megabytes.
    They take each position afresh, with the limits to itself.

    Args:
        rules: "standard" or "codingame".
        hash: The size of the transposition table, in megabytes.
        threads: The threads of each search. With one, and no time limit, results repeat exactly.
        level: The strength of play, from 1 to 10.
        elo: The strength of play as a rating, from 800 to 2500, in place of a level.
        seed: Makes the book and levels 1 to 9 repeat their play.
        contempt: How hard a timed search plays for a win under "standard", from 0 to 200.
        own_book: Whether a search that is limited only by time may answer from the opening book.
        network: A network file to use in place of the built-in one.
        book: An opening tree's file to use in place of the built-in one.
    """

    def __init__(
        self,
        rules: str = "standard",
        *,
        hash: int = 16,
        threads: int = 1,
        level: int = 10,
        elo: int | None = None,
        seed: int | None = None,
        contempt: int = 30,
        own_book: bool = True,
        network: str | os.PathLike[str] | None = None,
        book: str | os.PathLike[str] | None = None,
    ) -> None:
        if elo is not None and level != 10:
            raise ValueError("give a level or an elo, not both")
        self._options: dict[str, Any] = {
            "rules": rules,
            "hash": whole("hash", hash, 1, 1_048_576),
            "threads": whole("threads", threads, 1, 256),
            "level": whole("level", level, 1, 10),
            "elo": None if elo is None else whole("elo", elo, 800, 2500),
            "seed": None if seed is None else whole("seed", seed, 0, 2**64 - 1),
            "contempt": whole("contempt", contempt, 0, 200),
            "own_book": own_book,
            "network": None if network is None else str(Path(network).absolute()),
            "book": None if book is None else str(Path(book).absolute()),
        }
        self._settings = _native.Settings(**self._options)
        self._searcher = _native.Searcher(self._settings)

    @property
    def rules(self) -> str:
        """The rule set."""
        return self._settings.rules

    def new_game(self) -> None:
        """Forgets all earlier searches."""
        self._searcher.new_game()

    def evaluate(self, position: Position | str) -> Evaluation:
        """What the network and the rules say of a position, with no search."""
        return self._searcher.evaluate(position)

    def openings(self, position: Position | str = "") -> list[OpeningMove]:
        """The moves that opening theory knows, best first. Outside the tree there are none."""
        return self._searcher.openings(position)

    def search(
        self,
        position: Position | str,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        depth: int | None = None,
        clock: float | None = None,
        increment: float = 0,
        lines: int = 1,
        distinct_moves: bool = False,
        moves: Iterable[str | SupportsIndex] | None = None,
        on_progress: Callable[[SearchResult], object] | None = None,
    ) -> SearchResult:
        """Searches until the first limit is reached, or with none as `ninefold analyse` does.

        Args:
            nodes: The most positions to visit.
            seconds: The time to search for. With `math.inf`, `stop` ends the search.
            depth: The last depth, in plies.
            clock: The seconds that the mover has left, of which the search takes its share.
            increment: The seconds that the clock gains after each move.
            lines: How many of the best moves get a line.
            distinct_moves: Whether moves that mirror each other share one line.
            moves: The moves to choose from.
            on_progress: Is called on this thread whenever the lines change.
        """
        limits = Limits(nodes, seconds, depth, clock, increment)
        given = moves.split() if isinstance(moves, str) else moves
        chosen: list[str | SupportsIndex] = [] if given is None else list(given)
        if moves is not None and not chosen:
            raise ValueError("moves is empty, so there is nothing to choose from")
        lines = whole("lines", lines, 1, 81)
        return self._searcher.search(position, limits, chosen, lines, distinct_moves, on_progress)

    def solve(
        self, position: Position | str, *, nodes: int | None = None, seconds: float | None = None
    ) -> Solution:
        """Proves a position's exact value. With no limit, an early one takes far too long."""
        return self._searcher.solve(position, Limits(nodes, seconds))

    def solve_moves(
        self, position: Position | str, *, nodes: int | None = None, seconds: float | None = None
    ) -> dict[str, Value]:
        """The exact value of each legal move. The limits are for all the moves together."""
        return self._searcher.solve_moves(position, Limits(nodes, seconds))

    def stop(self) -> None:
        """Makes a running `search`, `solve` or `solve_moves` return what it has so far."""
        self._searcher.stop()

    def review(self, game: Game | str, *, nodes: int = 200_000) -> list[MoveReview]:
        """Judges each move at full strength, and explains each mark. `nodes` sets the effort."""
        game = Game(game) if isinstance(game, str) else game
        return self._searcher.review(game, whole("nodes", nodes, 1, MOST_NODES))

    def evaluate_batch(
        self, positions: Positions, *, jobs: int | None = None
    ) -> NDArray[np.float32]:
        """The chances of a win, a draw and a loss with no search, of shape (n, 3)."""
        batch = gather(positions, jobs)
        chances = np.zeros((len(batch), 3), np.float32)
        _native.fill_evaluations(batch, self._settings, chances)
        return chances

    @overload
    def search_batch(
        self,
        positions: Positions,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        depth: int | None = None,
        jobs: int | None = None,
        scores: Literal[False] = False,
    ) -> tuple[Moves, Floats]: ...

    @overload
    def search_batch(
        self,
        positions: Positions,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        depth: int | None = None,
        jobs: int | None = None,
        scores: Literal[True],
    ) -> tuple[Moves, Floats, Floats]: ...

    def search_batch(
        self,
        positions: Positions,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        depth: int | None = None,
        jobs: int | None = None,
        scores: bool = False,
    ) -> tuple[Moves, Floats] | tuple[Moves, Floats, Floats]:
        """The best moves, of shape (n,), and the chances after a search, of shape (n, 3).

        A move is an index into `SQUARES`, or -1 if the game is over. With `scores`, every move is
        searched, and a third array of shape (n, 81) has its expected score, or NaN if illegal.
        """
        limits, batch = Limits(nodes, seconds, depth), gather(positions, jobs)
        moves, chances = np.zeros(len(batch), np.int64), np.zeros((len(batch), 3), np.float32)
        each = np.zeros((len(batch), 81), np.float32) if scores else None
        _native.fill_searches(batch, self._settings, limits, moves, chances, each)
        return (moves, chances) if each is None else (moves, chances, each)

    def solve_batch(
        self,
        positions: Positions,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        jobs: int | None = None,
    ) -> NDArray[np.float32]:
        """Exact values, of shape (n,): 1 for a win, 0 for a draw, -1 for a loss, NaN if unknown."""
        limits, batch = Limits(nodes, seconds), gather(positions, jobs)
        values = np.zeros(len(batch), np.float32)
        _native.fill_values(batch, self._settings, limits, values)
        return values

    def solve_moves_batch(
        self,
        positions: Positions,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        jobs: int | None = None,
    ) -> NDArray[np.float32]:
        """The exact value of each of `SQUARES`, of shape (n, 81), or NaN if illegal or unknown."""
        limits, batch = Limits(nodes, seconds), gather(positions, jobs)
        values = np.zeros((len(batch), 81), np.float32)
        _native.fill_move_values(batch, self._settings, limits, values)
        return values

    def __repr__(self) -> str:
        options = (f"{name}={value!r}" for name, value in self._options.items())
        return f"Engine({', '.join(options)})"

    def __getstate__(self) -> dict[str, Any]:
        return self._options

    def __setstate__(self, options: dict[str, Any]) -> None:
        Engine.__init__(self, **options)

"""Positions as NumPy arrays.

Squares lie as they are drawn: [row, column] from the top left, or in the order of `SQUARES`.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._limits import whole
from ._native import Position

Positions = Iterable[Position | str]


def gather(positions: Positions, jobs: int | None) -> _native.Batch:
    if isinstance(positions, str | Position):
        raise TypeError("a batch takes many positions; put this one in a list")
    return _native.Batch(positions, None if jobs is None else whole("jobs", jobs, 1, 1024))


def planes(positions: Positions, *, jobs: int | None = None) -> NDArray[np.uint8]:
    """Inputs for a network, of shape (n, 6, 9, 9), from `jobs` threads or else all cores.

    The planes are the mover's marks, the opponent's marks, the legal moves, and the squares of the
    boards that the mover has won, that the opponent has won, and that are drawn.
    """
    batch = gather(positions, jobs)
    array = np.zeros((len(batch), 6, 9, 9), np.uint8)
    _native.fill_planes(batch, array)
    return array


def legal_masks(positions: Positions, *, jobs: int | None = None) -> NDArray[np.bool_]:
    """Which of `SQUARES` are legal, of shape (n, 81), from `jobs` threads or else all cores."""
    batch = gather(positions, jobs)
    array = np.zeros((len(batch), 81), np.bool_)
    _native.fill_legal_masks(batch, array)
    return array

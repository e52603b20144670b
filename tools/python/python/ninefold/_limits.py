"""Checking the numbers that callers give."""

import math
import operator
from dataclasses import dataclass

MOST_NODES = 2**63 - 1
MOST_PLIES = 2**32 - 1
MOST_SECONDS = 1e9


def whole(name: str, value: float, least: int, most: int) -> int:
    """`value` as an int. A float such as 1e6 will do if it is whole."""
    if isinstance(value, float):
        if not value.is_integer():
            raise ValueError(f"{name} must be a whole number, not {value}")
        value = int(value)
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def duration(name: str, value: float) -> float:
    if not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not (0 <= value <= MOST_SECONDS or value == math.inf):
        raise ValueError(f"{name} must be from 0 to {MOST_SECONDS:.0f} or math.inf, not {value}")
    return float(value)


@dataclass
class Limits:
    """When a call ends."""

    nodes: int | None = None
    seconds: float | None = None
    depth: int | None = None
    clock: float | None = None
    increment: float = 0

    def __post_init__(self) -> None:
        if self.nodes is not None:
            self.nodes = whole("nodes", self.nodes, 1, MOST_NODES)
        if self.depth is not None:
            self.depth = whole("depth", self.depth, 1, MOST_PLIES)
        if self.seconds is not None:
            self.seconds = duration("seconds", self.seconds)
        if self.clock is not None:
            self.clock = duration("clock", self.clock)
        self.increment = duration("increment", self.increment)
        if self.increment and self.clock is None:
            raise ValueError("an increment needs a clock")

"""Verdicts on a student's work."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, Literal

from . import _native
from ._files import read_file


@dataclass(frozen=True)
class Grade:
    """The verdict on an order of expansions. It is true if it is `valid`.

    Attributes:
        valid: Whether some tie-break takes the states in this order.
        finished: Whether the search can end with them.
        expanded: How many were expanded, up to any wrong one.
        step: The first wrong step, from 1, and `reason` why.
        allowed: The states that could be taken there, as text.
        expansions: The list as it was understood, as text.
    """

    valid: bool
    finished: bool
    expanded: int
    notes: list[str]
    step: int | None = None
    reason: str | None = None
    allowed: list[str] = field(default_factory=list)
    expansions: list[str] = field(default_factory=list, repr=False)

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True)
class Match:
    """Conventions that give a number of expansions: the command line's `options`, with any of these `orders`."""

    options: str
    orders: list[str]
    counts_goal: bool


@dataclass(frozen=True)
class CountCheck:
    """The verdict on a number of expansions. It is true if any tie-break or convention is known to give it.

    Attributes:
        valid: Whether any tie-break or convention gives it. `None` if that could not be decided.
        possible: Whether some tie-break gives it, the goal left out. `None` if there were too many to try.
        possible_with_goal: The same, if the goal counts.
        least: The fewest that any tie-break expands, where that can be worked out, and `most` the most.
    """

    expanded: int
    possible: bool | None
    possible_with_goal: bool | None
    least: int | None
    most: int | None
    conventions: list[Match]
    valid: bool | None = None

    def __bool__(self) -> bool:
        return bool(self.possible or self.possible_with_goal or self.conventions)


@dataclass(frozen=True)
class Mark:
    """An answer, replayed. If it reaches the goal, `excess` is what it costs beyond the proved `optimum`."""

    status: Literal["solved", "unfinished"]
    moves: list[str]
    cost: float
    optimum: float | None
    excess: float | None


@dataclass(frozen=True)
class Score:
    """Any answer, played as far as it can be.

    Attributes:
        played: The number of legal moves that it begins with. Those are its `moves`, and cost `cost`.
        remaining: The proved cost from there to the goal, with `inf` if that is out of reach. It is `None` where
            none was proved: a board of more than 16 cells is tried only under a `timeout` or `max_nodes`.
        reason: What is wrong with the next move.
    """

    status: Literal["solved", "unfinished", "illegal", "unreadable"]
    played: int
    remaining: float | None
    moves: list[str] = field(repr=False)
    cost: float = field(repr=False)
    reason: str | None = field(repr=False)


def _line(state: Any, form: str) -> str:
    if isinstance(state, str | Integral) or form == "graph":
        return str(state)
    cells = [cell for row in state for cell in ([row] if isinstance(row, str | Integral) else row)]
    if form == "maze":
        cells.reverse()
    return ("," if form in ("maze", "cells") else " ").join(map(str, cells))


def listing(items: str | os.PathLike[str] | Iterable[Any], form: str, lang: str) -> str:
    """Moves or states as the engine reads them: a text, a file's text, or a line for each."""
    if isinstance(items, os.PathLike):
        return _native.read_text(read_file(items), lang)
    return items if isinstance(items, str) else "\n".join(_line(item, form) for item in items)

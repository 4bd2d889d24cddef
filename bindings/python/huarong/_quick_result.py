"""Results of searches that take microseconds, and so must cost little to make."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._result import Result

SUMMARY = ("status", "length", "cost", "optimal")


def int_if_whole(cost: float) -> float:
    """A cost as the command line's JSON has it."""
    return int(cost) if cost.is_integer() and cost < 2**53 else cost


class QuickResult(Result):
    """A result that asks the engine for each part when it is first read."""

    def __init__(self, found: _native.Found) -> None:
        self._found = found

    def __getattr__(self, name: str) -> Any:
        if name == "moves":
            self.moves = self._found.moves()
        elif name in SUMMARY:
            self.status, self.length, cost, self.optimal = self._found.summary()
            self.cost = cost if cost is None else int_if_whole(cost)
        elif "_record" not in vars(self):
            record, puzzle, lang = self._found.in_full()
            super().__init__(json.loads(record), puzzle, lang)
        return object.__getattribute__(self, name)

    @cached_property
    def path(self) -> NDArray[np.intp] | None:
        """As `Result.path`."""
        return self._found.path()

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self._record, self._puzzle, self._lang), {"path": self.path}


class Results(Sequence[Result]):
    """The results of many queries, in order. While it is alive, the grid's next change begins with a copy.

    Attributes:
        costs: The cost of each: `inf` where there is no way, and `nan` where a limit ended the search.
    """

    __module__ = "huarong.maze"

    def __init__(self, result_at: Callable[[int], Result], costs: NDArray[np.float64]) -> None:
        self._result_at = result_at
        self.costs = costs

    def __len__(self) -> int:
        return len(self.costs)

    @overload
    def __getitem__(self, index: int) -> Result: ...

    @overload
    def __getitem__(self, index: slice) -> list[Result]: ...

    def __getitem__(self, index: int | slice) -> Result | list[Result]:
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return [self[number] for number in chosen]
        return self._result_at(chosen)

    def __reduce__(self) -> tuple[Any, ...]:
        return Results, (list(self).__getitem__, self.costs)

    def __repr__(self) -> str:
        return f"<maze.Results of {len(self)} queries, {np.isfinite(self.costs).sum()} solved>"

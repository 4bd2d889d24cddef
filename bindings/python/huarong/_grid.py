"""A map of costs that can be changed between queries."""

from __future__ import annotations

import copy
import json
import operator
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import costs_of
from ._errors import Error, refusal
from ._options import Lang, Limits, Options, job, limited_job
from ._puzzle import Puzzle
from ._result import MAX_DRAWN_CELLS, Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

Cell: TypeAlias = tuple[int, int]
Cells: TypeAlias = Cell | Iterable[Cell] | NDArray[np.integer[Any]]
Diagonals: TypeAlias = Literal["never", "clear", "one-side", "always"]
Visit: TypeAlias = Literal["nearest", "all"]

MIN_COST = 1e-290
MAX_COST = 1e290


def cell_of(value: Any, lang: str) -> Cell:
    try:
        row, column = map(operator.index, value)
    except (TypeError, ValueError):
        raise refusal("bad-option", "not-a-cell", lang, value=repr(value)) from None
    return row, column


class Grid:
    """The cost of entering each cell. 0, a negative number and `inf` are walls.

    It holds a copy of the costs. `grid[row, column]` reads one or changes it, in a time that does not grow with the
    map, and a negative index counts from the end.

    >>> grid = Grid([[1, 5, 1], [1, 1, 1]])
    >>> grid[1, 1] = 0
    >>> grid.solve((0, 0), (0, 2)).cost
    6

    Args:
        diagonals: When a diagonal move is allowed: `"clear"` needs both cells beside it open. It costs √2 times as
            much as a straight one.
    """

    __module__ = "huarong.maze"

    def __init__(self, costs: ArrayLike, *, diagonals: Diagonals = "never", lang: Lang = "en") -> None:
        self._lang: str = lang
        array = costs_of(costs, lang)
        if array.ndim != 2:
            raise refusal("size-mismatch", "not-a-grid", lang, shape=array.shape)
        try:
            self._native = _native.Grid.from_costs(array, diagonals, lang)
        except Error as error:
            if error.code != "bad-cost":
                raise
            is_cost = (array <= 0) | (array == np.inf) | ((array >= MIN_COST) & (array <= MAX_COST))
            cell = tuple(np.argwhere(~is_cost)[0].tolist())
            raise refusal("bad-cost", "bad-cost", lang, cell=cell, cost=array[cell]) from None

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and columns."""
        return self._native.shape()

    @property
    def diagonals(self) -> Diagonals:
        """When a diagonal move is allowed."""
        return self._native.diagonals()

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only copy of the costs, with `inf` for a wall."""
        costs = self._native.costs().reshape(self.shape)
        costs[costs == 0] = np.inf
        costs.flags.writeable = False
        return costs

    def _cell(self, value: Any) -> Cell:
        row, column = cell_of(value, self._lang)
        rows, columns = self.shape
        if not (-rows <= row < rows and -columns <= column < columns):
            raise refusal("outside-map", "outside", self._lang, cell=(row, column), shape=self.shape)
        return row % rows, column % columns

    def _end(self, value: Any) -> Cell:
        cell = self._cell(value)
        if self._native.cost(cell) == np.inf:
            raise refusal("on-wall", "on-wall", self._lang, cell=cell)
        return cell

    def _goals(self, goal: Any) -> list[Cell]:
        parts = list(goal) if isinstance(goal, Iterable) else [goal]
        if not parts:
            raise refusal("no-goal", "no-goal", self._lang)
        if isinstance(goal, tuple) and len(parts) == 2 and all(isinstance(part, np.ndarray) for part in parts):
            raise refusal("ambiguous", "two-arrays", self._lang)
        is_one = np.ndim(parts[0]) == 0
        return [self._end(cell) for cell in ([tuple(parts)] if is_one else parts)]

    def _options(self, options: Mapping[str, Any]) -> dict[str, Any]:
        return {"lang": self._lang, **options}

    def __getitem__(self, cell: Cell) -> float:
        return self._native.cost(self._cell(cell))

    def __setitem__(self, cell: Cell, cost: float) -> None:
        place = self._cell(cell)
        value = cost if isinstance(cost, float) else costs_of(cost, self._lang).item()
        try:
            self._native.set_cost(place, value)
        except Error as error:
            if error.code != "bad-cost":
                raise
            raise refusal("bad-cost", "bad-cost", self._lang, cell=place, cost=cost) from None

    def query(self, start: Cell, goal: Cells, *, goals: Visit = "nearest") -> Puzzle:
        """The puzzle of going from a cell to one or several, to trace, compare, audit or play.

        It keeps the map as it is now, so while it is alive, the grid's next change begins with a copy.
        """
        return Puzzle._of(self._native.query(self._end(start), self._goals(goal), goals, self._lang), self._lang)

    def solve(self, start: Cell, goal: Cells, *, goals: Visit = "nearest", **options: Unpack[Options]) -> Result:
        """The cheapest way from a cell to another. The result's `path` has its cells.

        Args:
            goal: A cell, or several.
            goals: Whether to reach the nearest of several, or to visit all in the best order.
        """
        query = self.query(start, goal, goals=goals)
        given = self._options(options)
        if callable(given.get("heuristic")):
            result = query.solve(**given)
            path = result.path
        else:
            with job(given) as work:
                record, numbers = _native.Grid.solve(work, query._native)
            result = Result(json.loads(record), query._native, given["lang"])
            path = numbers.reshape(-1, 2) if result.status == "solved" else None
        result.path = path
        rows, columns = self.shape
        # A result that kept a large map would make the grid's next change copy it.
        if rows * columns > MAX_DRAWN_CELLS:
            result._puzzle = None
        return result

    def field(self, goal: Cells, **limits: Unpack[Limits]) -> NDArray[np.float64]:
        """The cost of going from each cell to a goal, or the nearest of several, with `inf` where there is no way."""
        with limited_job(self._options(limits)) as work:
            return self._native.distances(work, self._goals(goal)).reshape(self.shape)

    def flow(self, goal: Cells, **limits: Unpack[Limits]) -> NDArray[np.int8]:
        """Each cell's next step towards the nearest goal, as rows and columns, with shape `(rows, columns, 2)`.

        It is `(0, 0)` at a goal and where there is no way. `agents += flow[tuple(agents.T)]` moves a whole crowd.
        """
        with limited_job(self._options(limits)) as work:
            return self._native.flow(work, self._goals(goal)).reshape(*self.shape, 2)

    def prepare(self, **limits: Unpack[Limits]) -> None:
        """Spend up to some seconds now, so that each query is quicker. Any change to the grid undoes it."""
        with limited_job(self._options(limits)) as work:
            self._native.prepare(work)

    def __copy__(self) -> Grid:
        return copy.deepcopy(self)

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Grid) else NotImplemented

    def __repr__(self) -> str:
        return f"<maze.Grid shape={self.shape}, diagonals={self.diagonals!r}>"

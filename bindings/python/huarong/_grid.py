"""A map of costs that can be changed between queries."""

from __future__ import annotations

import copy
import json
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import array_of, costs_of, packable
from ._cells import Cell, Cells, end_of, goals_of, indexed, pairs_of
from ._errors import Error, bad_option, refusal
from ._options import Lang, Limits, Options, job, limited_job, refuse_function
from ._puzzle import Puzzle
from ._quick_result import QuickResult, Results
from ._result import MAX_DRAWN_CELLS, Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

Diagonals: TypeAlias = Literal["never", "clear", "one-side", "always"]
Visit: TypeAlias = Literal["nearest", "all"]

MIN_COST = 1e-290
MAX_COST = 1e290
# So many inflated maps are kept, for as many sizes of agent.
MAX_RADII = 8


def _is_cost(costs: NDArray[np.float64]) -> NDArray[np.bool_]:
    is_wall: NDArray[np.bool_] = (costs <= 0) | (costs == np.inf)
    is_within: NDArray[np.bool_] = (costs >= MIN_COST) & (costs <= MAX_COST)
    return is_wall | is_within


class Grid:
    """The cost of entering each cell. 0, a negative number and `inf` are walls, so 1 and `True` are open.

    That is the reverse of `maze.solve`, for which 1 is a wall. `Grid.from_walls` takes such a mask.

    It holds a copy of the costs. Read or change them as in an array: by a cell, by slices or by a mask. What you read
    is a copy, and the time does not grow with the map. A negative index counts from the end, but a negative start
    or goal is outside the map.

    >>> grid = Grid([[1, 5, 1], [1, 1, 1]])
    >>> grid[1, 1] = 0
    >>> grid.solve((0, 0), (0, 2)).cost
    6

    Args:
        diagonals: When a diagonal move is allowed: `"clear"` needs both cells beside it open.
        diagonal_cost: What a diagonal move costs beside a straight one, from 1 to 2. It is √2 by default.
    """

    __module__ = "huarong.maze"

    def __init__(
        self, costs: ArrayLike, *, diagonals: Diagonals = "never", diagonal_cost: float | None = None, lang: Lang = "en"
    ) -> None:
        self._lang: str = lang
        array = packable(costs, lang)
        if array.ndim != 2:
            raise refusal("size-mismatch", "not-a-grid", lang, shape=array.shape)
        try:
            self._native = _native.Grid.from_costs(array, diagonals, diagonal_cost, lang)
        except Error as error:
            if error.code != "bad-cost":
                raise
            cell = tuple(np.argwhere(~_is_cost(costs_of(array, lang)))[0].tolist())
            raise refusal("bad-cost", "bad-cost", lang, cell=cell, cost=array[cell]) from None

    @classmethod
    def from_walls(
        cls, walls: ArrayLike, *, diagonals: Diagonals = "never", diagonal_cost: float | None = None, lang: Lang = "en"
    ) -> Grid:
        """The grid of a mask in which 1 or `True` is a wall, and 0 or `False` is an open cell that costs 1."""
        mask = array_of(walls, lang)
        is_open = mask == 0
        others = [] if mask.dtype.kind == "b" else mask[~is_open & (mask != 1)][:1].tolist()
        if others:
            raise refusal("unknown-token", "not-a-mask", lang, value=repr(others[0]))
        return cls(is_open, diagonals=diagonals, diagonal_cost=diagonal_cost, lang=lang)

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and columns."""
        return self._native.shape()

    @property
    def diagonals(self) -> Diagonals:
        """When a diagonal move is allowed."""
        return self._native.diagonals()

    @property
    def diagonal_cost(self) -> float:
        """What a diagonal move costs beside a straight one."""
        return self._native.diagonal_cost()

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only copy of the costs, with `inf` for a wall."""
        costs = self._native.costs().reshape(self.shape)
        costs[costs == 0] = np.inf
        costs.flags.writeable = False
        return costs

    @overload
    def __getitem__(self, index: Cell) -> float: ...  # type: ignore[overload-overlap]

    @overload
    def __getitem__(self, index: object) -> NDArray[np.float64]: ...

    def __getitem__(self, index: Any) -> float | NDArray[np.float64]:
        match index:
            case (int(row), int(column)) if 0 <= row < self.shape[0] and 0 <= column < self.shape[1]:
                return self._native.cost((row, column))
        rows, columns = indexed(index, self.shape, self._lang)
        costs = self._native.costs_at(rows.ravel(), columns.ravel()).reshape(rows.shape)
        # A row is a copy, so `grid[0][1] = 0` must fail, and not be lost.
        costs.flags.writeable = not isinstance(index, int | np.integer)
        return costs if costs.ndim else float(costs)

    def __setitem__(self, index: object, costs: ArrayLike) -> None:
        is_plain = type(index) is tuple and len(index) == 2 and isinstance(costs, float | int) and abs(costs) < 2**53
        if not (is_plain and self._native.try_set(index, costs)):  # type: ignore[arg-type]
            self._set_many(index, costs)
        vars(self).pop("_inflated", None)

    def _set_many(self, index: object, costs: ArrayLike) -> None:
        rows, columns = indexed(index, self.shape, self._lang)
        given = costs_of(costs, self._lang)
        try:
            values = np.broadcast_to(given, rows.shape).ravel()
        except ValueError:
            raise refusal("size-mismatch", "unequal-shapes", self._lang, given=given.shape, shape=rows.shape) from None
        for bad in np.flatnonzero(~_is_cost(values))[:1]:
            cell = (int(rows.flat[bad]), int(columns.flat[bad]))
            raise refusal("bad-cost", "bad-cost", self._lang, cell=cell, cost=values[bad])
        self._native.set_costs(rows.ravel(), columns.ravel(), values)

    @cached_property
    def _inflated(self) -> dict[float, _native.Grid]:
        return {}

    def _map(self, radius: float) -> _native.Grid:
        """The map with its walls grown by a radius. It is kept until the grid changes."""
        if not radius:
            return self._native
        kept = self._inflated
        if radius not in kept:
            if len(kept) == MAX_RADII:
                del kept[next(iter(kept))]
            kept[radius] = self._native.inflated(radius, self._lang)
        return kept[radius]

    def _check_open(self, cells: list[Cell], radius: float) -> None:
        inflated = self._map(radius)
        for cell in cells:
            if inflated.cost(cell) == np.inf:
                cause = "on-wall" if self._native.cost(cell) == np.inf else "near-wall"
                raise refusal("on-wall", cause, self._lang, cell=cell, radius=radius)

    def _options(self, options: Mapping[str, Any]) -> dict[str, Any]:
        return {"lang": self._lang, **options}

    def _query(self, start: Cell, goal: Cells, visit: Visit, radius: float, closest: bool) -> _native.Puzzle:
        first, goals = end_of(start, self.shape, self._lang), goals_of(goal, self.shape, self._lang)
        self._check_open([first] if closest else [first, *goals], radius)
        return self._map(radius).query(first, goals, visit, closest, self._lang)

    def query(self, start: Cell, goal: Cells, *, goals: Visit = "nearest", radius: float = 0) -> Puzzle:
        """The puzzle of going from a cell to one or several, to trace, compare, audit or play.

        It keeps the map as it is now, so while it is alive, the grid's next change begins with a copy.
        """
        return Puzzle._of(self._query(start, goal, goals, radius, closest=False), self._lang)

    def solve(
        self,
        start: Cell,
        goal: Cells,
        *,
        goals: Visit = "nearest",
        closest: bool = False,
        any_angle: bool = False,
        radius: float = 0,
        **options: Unpack[Options],
    ) -> Result:
        """The cheapest way from a cell to another. The result's `path` has its cells.

        Args:
            goal: A cell, or several.
            goals: Whether to reach the nearest of several, or to visit all in the best order.
            closest: If the goal is a wall or out of reach, goes to the cell that is nearest it in a straight line. The
                status is then `"unfinished"`.
            any_angle: Finds the shortest line, as the result's `waypoints`. Every open cell must cost 1.
            radius: Takes a cell for a wall if its centre is within so many cells of a wall's centre.
        """
        if not (options or any_angle) and goals == "nearest":
            found = (self._map(radius) if radius else self._native).try_solve(start, goal, self._lang)
            if found is not None and not (closest and found.summary()[0] == "unsolvable"):
                return QuickResult(found)
        query = self._query(start, goal, goals, radius, closest)
        if (closest or any_angle) and len(query.goals()) > 1:
            raise bad_option("goal", query.goals(), "one-cell", self._lang)
        given = self._options(options)
        if callable(given.get("heuristic")) and not (closest or any_angle):
            result = Puzzle._of(query, self._lang).solve(**given)
            path = result.path
        else:
            refuse_function(given)
            with job(given) as work:
                record, path = query.route(work, bool(closest), bool(any_angle))
            result = Result(json.loads(record), query, given["lang"])
        result.path = path
        rows, columns = self.shape
        # A result that kept a large map would make the grid's next change copy it.
        if rows * columns > MAX_DRAWN_CELLS:
            result._puzzle = None
        return result

    def solve_many(self, starts: Cells, goals: Cells, *, radius: float = 0, **options: Unpack[Options]) -> Results:
        """The cheapest way from each start to its goal, found on every core. Limits hold for each query.

        Args:
            starts: An array of shape `(n, 2)`, or one cell that all the queries share. So is `goals`.
        """
        given = self._options(options)
        refuse_function(given)
        ends = pairs_of(starts, goals, self.shape, self._lang)
        lang = given["lang"]
        try:
            with job(given) as work:
                paths = self._map(radius).solve_many(work, ends)
        except Error as error:
            if error.code == "on-wall":
                self._check_queries(ends, radius)
            raise
        return Results(lambda index: QuickResult(paths.found(index, lang)), paths.costs())

    def _check_queries(self, ends: NDArray[np.uintp], radius: float) -> None:
        for index, (row, column, goal_row, goal_column) in enumerate(ends.tolist()):
            try:
                self._check_open([(row, column), (goal_row, goal_column)], radius)
            except Error as error:
                raise refusal(error.code, "in-query", self._lang, index=index, cause=error) from None

    def _sources(self, goal: Cells, values: ArrayLike | None, radius: float) -> list[tuple[Cell, float]]:
        cells = goals_of(goal, self.shape, self._lang)
        self._check_open(cells, radius)
        if isinstance(goal, Mapping) and values is None:
            values = list(goal.values())
        numbers = costs_of(0 if values is None else values, self._lang)
        if numbers.shape not in ((), (len(cells),)):
            raise refusal("size-mismatch", "unequal-shapes", self._lang, given=numbers.shape, shape=(len(cells),))
        return list(zip(cells, np.broadcast_to(numbers, len(cells)).tolist(), strict=True))

    def field(
        self,
        goal: Cells,
        *,
        values: ArrayLike | None = None,
        max_cost: float | None = None,
        radius: float = 0,
        **limits: Unpack[Limits],
    ) -> NDArray[np.float64]:
        """The cost of going from each cell to a goal, or the nearest of several, with `inf` where there is no way.

        Args:
            values: What each goal starts from, in place of 0. It may be negative, as in a roguelike's map for fleeing.
                A dict of goals gives its own.
            max_cost: Leaves at `inf` any cell that would cost more, and searches no further.
        """
        sources = self._sources(goal, values, radius), max_cost
        with limited_job(self._options(limits)) as work:
            return self._map(radius).distances(work, sources).reshape(self.shape)

    def flow(
        self,
        goal: Cells,
        *,
        values: ArrayLike | None = None,
        max_cost: float | None = None,
        radius: float = 0,
        **limits: Unpack[Limits],
    ) -> NDArray[np.int8]:
        """Each cell's next step down its `field`, as rows and columns, with shape `(rows, columns, 2)`.

        It is `(0, 0)` at a goal and where there is no way. `agents += flow[tuple(agents.T)]` moves a whole crowd.
        """
        sources = self._sources(goal, values, radius), max_cost
        with limited_job(self._options(limits)) as work:
            return self._map(radius).flow(work, sources).reshape(*self.shape, 2)

    def prepare(self, *, radius: float = 0, **limits: Unpack[Limits]) -> None:
        """Spend up to some seconds now, so that each query is quicker. Any change to the grid undoes it."""
        with limited_job(self._options(limits)) as work:
            self._map(radius).prepare(work)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_inflated"}

    def __copy__(self) -> Grid:
        return copy.deepcopy(self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.costs, dtype)

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Grid) else NotImplemented

    def __repr__(self) -> str:
        return f"<maze.Grid shape={self.shape}, diagonals={self.diagonals!r}>"

"""Mazes and maps of costs. A cell is `(row, column)`, and that is what a heuristic of your own takes.

`Grid` is for arrays of costs and many queries. The functions read a maze as the command line does: from text, from a
`Path` to any file or picture, or from an array, in which 1 is a wall if there are only 0 and 1. In a `Grid`, 1 is open.
"""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np

from . import _native, _puzzle
from ._arrays import Source, array_of, content, costs_of
from ._audit import Audit
from ._boards import checked_shape
from ._camera import Corners, corners_text
from ._cells import Cell, cell_of
from ._comparison import Comparison
from ._errors import Error, bad_option, refusal
from ._files import read_file
from ._grid import Diagonals, Grid, Visit
from ._options import (
    Lang,
    Limits,
    Options,
    count,
    job,
    limited_job,
    refuse_function,
    refuse_unknown,
    seed_or_random,
    split,
)
from ._quick_result import Results
from ._result import Result
from ._searches import DEFAULT_STEPS, Run
from ._trace import Trace

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Grid", "Keywords", "Puzzle", "Reading", "Results", "audit", "compare", "new", "solve", "trace"]

DEFAULT_MAX_PATHS = 1000


class Reading(TypedDict, total=False):
    """The keywords that say how to read a maze.

    Attributes:
        start: Takes the place of any that the maze marks, as `goal` does.
        goals: Takes every goal that is marked, and `goal` too: the nearest, or all in the best order.
        diagonal_cost: What a diagonal move costs beside a straight one, from 1 to 2. It is √2 by default.
        radius: Takes a cell for a wall if its centre is within this distance of a wall's centre.
        closest: Lets the goal be a wall. If it cannot be reached, `solve` goes to the cell that is nearest it in a
            straight line, and the status is `"unfinished"`.
        world: On a ROS map, takes the ends as `(x, y)` and the radius in metres. So are a result's `cost` and
            `waypoints`, while its `path` has pixels. Such a puzzle can only be solved.
        costs: Reads numbers as the cost of entering each cell, with 0 for a wall.
        wall: The digit that is a wall in a matrix.
        rooms: Reads a picture as rooms and walls, and not as pixels.
        corners: The corners of a picture's maze in pixels, clockwise from the top left: four `(x, y)` pairs, or
            `"X,Y X,Y X,Y X,Y"`.
        cells: How every cell is given and written, in values and in text: `"xy"` for column and row from 0, `"rc"` for
            row and column from 0, or `"rc1"` for those from 1.
        legend: What the symbols mean, as in `"wall=X,open=O,start=A,goal=B"`.
        labels: Whether a table's first row and first column are labels, where its content does not say.
    """

    start: Cell | tuple[float, float] | None
    goal: Cell | tuple[float, float] | None
    goals: Visit | None
    diagonals: Diagonals | None
    diagonal_cost: float | None
    radius: float | None
    closest: bool
    world: bool
    costs: bool
    wall: Literal[0, 1] | None
    rooms: bool
    corners: Corners | None
    cells: Literal["xy", "rc", "rc1"] | None
    legend: str | None
    labels: Literal["none", "header", "index", "both"] | None
    format: str | None
    encoding: str | None


class Keywords(Reading, Options, total=False):
    """All the keywords of `Reading` and of `huarong.Options`."""


def _file(maze: Source, lang: str) -> bytes:
    if (text := content(maze)) is not None:
        return text
    if isinstance(maze, list | tuple) and all(isinstance(row, str) for row in maze):
        return "\n".join(map(str, maze)).encode()
    cells = array_of(maze, lang)
    if cells.dtype.kind == "U" and cells.ndim == 2:
        between = "" if all(len(cell) == 1 for cell in cells.flat) else ","
        return "\n".join(between.join(row) for row in cells).encode()
    file = io.BytesIO()
    np.save(file, np.ascontiguousarray(costs_of(cells, lang)))
    return file.getvalue()


def _written_end(name: str, reading: Reading, lang: str) -> str | None:
    """The start or the goal, as the engine reads it."""
    value: Any = reading.get(name)
    if value is None:
        return None
    if reading.get("world"):
        try:
            x, y = map(float, value)
        except (TypeError, ValueError):
            raise bad_option(name, value, "metres", lang) from None
        return f"{x},{y}"
    first, second = cell_of(value, lang)
    if min(first, second) < 0:
        raise refusal("outside-map", "negative-cell", lang, cell=(first, second))
    return f"{first},{second}" if reading.get("cells") else f"{second},{first}"


class Puzzle(_puzzle.Puzzle):
    """A maze with its ends. It takes the keywords of `Reading`."""

    _closest = False

    def __init__(self, maze: Source, *, lang: Lang = "en", **reading: Unpack[Reading]) -> None:
        refuse_unknown(reading, Reading.__annotations__)
        given: dict[str, Any] = dict(reading)
        for end in ("start", "goal"):
            given[end] = _written_end(end, reading, lang)
        given["corners"] = corners_text(given.get("corners"), lang)
        if given.pop("costs", False):
            given["format"] = "costs"
        source = _file(maze, lang)
        if isinstance(maze, os.PathLike) and (picture := _native.named_picture(source)) is not None:
            given["picture"] = read_file(Path(maze).parent / picture)
        try:
            super().__init__(_native.read_maze(source, lang=lang, **given), lang)
        except Error as error:
            if isinstance(maze, str) and os.path.isfile(maze):
                raise refusal(error.code, "text-or-path", lang, cause=error, name=maze) from None
            raise
        self._closest = bool(reading.get("closest"))

    def _options(self, options: Mapping[str, Any]) -> dict[str, Any]:
        if self._native.has_world:
            raise refusal("unsupported", "world-only-solves", self._lang)
        return super()._options(options)

    def solve(
        self,
        *,
        closest: bool = False,
        any_angle: bool = False,
        all_paths: bool = False,
        max_solutions: int = DEFAULT_MAX_PATHS,
        **options: Unpack[Options],
    ) -> Result:
        """Search for a way from the start to the goal.

        Args:
            closest: As in `Reading`.
            any_angle: Finds the shortest line, as the result's `waypoints`. Every open cell must cost 1.
            all_paths: Also lists every path that visits no cell twice, up to `max_solutions`, as the result's `paths`.
        """
        given = super()._options(options)
        closest = closest or self._closest
        if closest or any_angle or self._native.has_world:
            refuse_function(given)
            with job(given, self._search) as work:
                record, _ = self._native.route(work, bool(closest), bool(any_angle))
            result = self._result(json.loads(record), given["lang"])
        else:
            result = super().solve(**options)
        if not all_paths or result.limit is not None:
            return result
        with job(given) as work:
            found = json.loads(self._native.paths(work, None, count("max_solutions", max_solutions, given["lang"])))
        added = ["paths", "path_count", "paths_complete", *(["status", "limit"] if "limit" in found else [])]
        return Result(result._record | {name: found[name] for name in added}, self._native, given["lang"])

    def grid(self) -> Grid:
        """Its map, to change and to query anew."""
        grid = Grid.__new__(Grid)
        grid._native = _native.Grid.of(self._native)
        grid._lang = self._lang
        return grid


def solve(
    maze: Source | Puzzle,
    *,
    any_angle: bool = False,
    all_paths: bool = False,
    max_solutions: int = DEFAULT_MAX_PATHS,
    **keywords: Unpack[Keywords],
) -> Result:
    """Find the cheapest way through a maze. See `Puzzle.solve`.

    In an array of 0 and 1, a 1 is a wall. That is the reverse of `Grid`, which takes costs.

    >>> solve("S.#/..#/#.G").path[-1].tolist()
    [2, 2]
    """
    reading, options = split(keywords, Reading.__annotations__)
    closest = reading.pop("closest", False) if isinstance(maze, Puzzle) else False
    puzzle = Puzzle._given(maze, reading)
    return puzzle.solve(
        closest=closest, any_angle=any_angle, all_paths=all_paths, max_solutions=max_solutions, **options
    )


def trace(maze: Source | Puzzle, *, steps: int = DEFAULT_STEPS, **keywords: Unpack[Keywords]) -> Trace:
    """Watch a textbook search of a maze. See `huarong.Puzzle.trace`."""
    reading, options = split(keywords, Reading.__annotations__)
    return Puzzle._given(maze, reading).trace(steps=steps, **options)


def compare(maze: Source | Puzzle, runs: Iterable[Run] | None = None, **keywords: Unpack[Keywords]) -> Comparison:
    """Search a maze in several ways. See `huarong.Puzzle.compare`."""
    reading, options = split(keywords, Reading.__annotations__)
    return Puzzle._given(maze, reading).compare(runs, **options)


def audit(maze: Source | Puzzle, **keywords: Unpack[Keywords]) -> Audit:
    """Hold the `heuristic` against the true distance of each cell of a maze. See `huarong.Puzzle.audit`."""
    reading, options = split(keywords, Reading.__annotations__)
    return Puzzle._given(maze, reading).audit(**options)


def new(
    *,
    shape: tuple[int, int] | None = None,
    generator: Literal["backtracker", "prim", "kruskal", "wilson", "eller", "division"] | None = None,
    difficulty: Literal["easy", "medium", "hard", "expert"] | None = None,
    loops: float = 0.0,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Puzzle:
    """Make a maze with one way between any two rooms, and then open a share `loops` of its dead ends.

    `shape` counts rooms, so the maze has twice as many rows and columns of cells, and one more. It is (10, 15) by
    default, and the generator is the backtracker. A `difficulty` chooses both, for solving with a pencil.
    """
    lang = limits.get("lang", "en")
    rooms = None if shape is None else checked_shape(shape, lang)
    with limited_job(limits) as work:
        made = _native.new_maze(work, (rooms, generator, difficulty, loops), seed_or_random(seed, lang))
    return Puzzle._of(made, lang)

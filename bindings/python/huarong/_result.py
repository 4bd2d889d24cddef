"""What a search found."""

import copy
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _drawing, _native
from ._words import say

Status: TypeAlias = Literal["solved", "unsolvable", "unfinished", "limit"]

MAX_DRAWN_MOVES = 120
MAX_DRAWN_CELLS = 201 * 201


@dataclass(frozen=True)
class Stats:
    """The work that a search did. `seconds` leaves out reading and tables, and is not compared."""

    expanded: int
    generated: int
    peak_open: int
    seconds: float = field(compare=False)


def outline(read: dict[str, Any]) -> str:
    """What a graph was read as, in a few words."""
    ways = "both ways" if read["one_way"] == 0 else "one way" if read["one_way"] == read["edges"] else "mixed ways"
    cost = "" if read["cost"] is None else f", cost {read['cost']!r}"
    nodes, edges = (f"{read[name]} {name[:-1] if read[name] == 1 else name}" for name in ("nodes", "edges"))
    return f"{nodes}, {edges} {ways}{cost}"


class Result:
    """The command line's result, as an object. Results are equal if they differ only in time.

    Attributes:
        status: `"solved"`, `"unsolvable"`, which is proved, or `"limit"`. It is `"unfinished"` for a way that ends at
            the closest cell to a goal that cannot be reached.
        moves: The solution, or `None` if there is none. So are `length` and `cost` then.
        optimal: Whether the solution is proved cheapest.
        lower_bound: A cost that no solution can beat, after a limit too.
        limit: Which limit ended the search, if one did. It is `"stuck"` if a beam or a local search gave up.
        best: After a limit, the best moves that were found, if any were.
        notes: What was assumed about the input or the options.
    """

    def __init__(self, record: dict[str, Any], puzzle: _native.Puzzle | None, lang: str) -> None:
        self._record = record
        self._puzzle = puzzle
        self._lang = lang
        self.status: Status = record["status"]
        self.moves: list[Any] | None = record["moves"].copy() if "moves" in record else None
        self.length: int | None = record.get("length")
        self.cost: float | None = record.get("cost")
        self.optimal: bool = record.get("optimal", False)
        self.lower_bound: float | None = record.get("lower_bound")
        self.limit: str | None = record.get("limit")
        self.best: list[str] | None = record.get("best")
        self.algorithm: str = record["algorithm"]
        self.heuristic: str = record["heuristic"]
        self.notes: list[str] = record["notes"]
        self.stats = Stats(**record["stats"])

    @cached_property
    def path(self) -> NDArray[np.intp] | None:
        """For a solved maze, the `(row, column)` of each cell from the start to the goal, with shape `(n, 2)`.

        If the maze was read with `cells=`, they are in that notation.
        """
        is_maze = self._puzzle is not None and self._puzzle.family == "maze"
        return np.array(self.states, dtype=np.intp) if is_maze and self.states else None

    @cached_property
    def states(self) -> list[Any] | None:
        """The start, and the state after each move, in the form that a heuristic is given."""
        if self.moves is None:
            return None
        if self._puzzle is not None:
            return self._puzzle.states(" ".join(self._record["moves"]))
        return None if self.path is None else [tuple(cell) for cell in self.path.tolist()]

    @property
    def waypoints(self) -> NDArray[np.float64] | None:
        """The ends of a line at any angle, and each point at which it bends, with shape `(n, 2)`.

        A point is `(row, column)`, and the centre of the first cell is `(0.5, 0.5)`. With `cells="xy"` the column comes
        first. With `world=True` a point is `(x, y)` in metres, and a path from cell to cell has waypoints too.
        """
        if "waypoints" not in self._record:
            return None
        points = np.array(self._record["waypoints"], dtype=np.float64)
        return points if "unit" in self._record or self._record.get("cells") == "xy" else points[:, ::-1].copy()

    @property
    def reached(self) -> tuple[float, float] | None:
        """The cell at which a way ends, if it only comes closest to the goal. With `world=True`, it is in metres."""
        if "reached" not in self._record:
            return None
        first, second = json.loads(f"[{self._record['reached']}]")
        return (first, second) if "unit" in self._record or "cells" in self._record else (second, first)

    @property
    def actions(self) -> list[str] | None:
        """In a graph whose edges have names, as the classic problems' do, what each move is called."""
        return self._record.get("actions")

    @property
    def paths(self) -> list[list[tuple[int, int]]] | None:
        """The cells of each path that visits no cell twice, if `all_paths` was asked for."""
        if "paths" not in self._record:
            return None
        return [[self._cell(*map(int, cell.split(","))) for cell in path] for path in self._record["paths"]]

    def _cell(self, first: int, second: int) -> tuple[int, int]:
        """The engine writes the column first, unless a notation was chosen."""
        return (first, second) if self._puzzle and self._puzzle.cells else (second, first)

    @property
    def paths_complete(self) -> bool | None:
        """Whether there are no other `paths`."""
        return self._record.get("paths_complete")

    @property
    def triples(self) -> list[tuple[int, int, int]] | None:
        """For a solved maze, `(i, j, d)` for each cell, as `--triples` prints them."""
        triples = self._path_forms().get("triples")
        return None if triples is None else [(*self._cell(i, j), d) for i, j, d in triples]

    @property
    def compass(self) -> list[str] | None:
        """For a solved maze, its moves as points of the compass."""
        return self._path_forms().get("compass")

    def _path_forms(self) -> dict[str, Any]:
        if self._puzzle is None or self._puzzle.family != "maze" or self.moves is None:
            return {}
        forms: dict[str, Any] = json.loads(
            self._puzzle.paths(_native.Job({}, lang=self._lang), " ".join(self.moves), None)
        )
        return forms

    def to_dict(self) -> dict[str, Any]:
        """The command line's JSON. A maze's cells are `"X,Y"` there: the column, then the row."""
        return copy.deepcopy(self._record)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return {**self._record, "stats": self.stats} == {**other._record, "stats": other.stats}

    def _outline(self) -> str:
        return f"of {outline(self._record['read'])}: " if "read" in self._record else ""

    def __repr__(self) -> str:
        way = ["cost"] if self.length is None else ["length", "cost"]
        shown = {"solved": [*way, "optimal"], "unfinished": way, "unsolvable": [], "limit": ["limit", "lower_bound"]}
        fields = [f"{name}={getattr(self, name)!r}" for name in ["status", *shown[self.status], "algorithm"]]
        return f"<Result {self._outline()}{', '.join(fields)}, expanded={self.stats.expanded}>"

    def _summary(self) -> str:
        is_line = self.status == "solved" and self.length is None
        verdict = "line" if is_line else "stuck" if self.limit == "stuck" else self.status
        sentences = [say(verdict, self._lang, length=self.length, limit=self.limit)]
        if self.cost != self.length:
            sentences.append(say("cost", self._lang, cost=self.cost))
        if self.status == "solved":
            sentences.append(say("optimal" if self.optimal else "not-optimal", self._lang))
        work = say("work", self._lang, expanded=self.stats.expanded, generated=self.stats.generated)
        return _drawing.paragraph(*sentences, work)

    def _repr_html_(self) -> str:
        is_graph = self._puzzle is not None and self._puzzle.family == "graph"
        read = _drawing.paragraph(self._puzzle.outline(self._lang)[1]) if self._puzzle and is_graph else ""
        html = read + self._summary() + "".join(_drawing.paragraph(f"({note})") for note in self.notes)
        if self._puzzle is None:
            return html
        moves = self._record.get("moves", [])
        rows, columns = self._puzzle.shape
        if self._puzzle.family in ("maze", "graph"):
            picture = self._puzzle.picture("\n".join(moves)) if rows * columns <= MAX_DRAWN_CELLS else None
            return html + (_drawing.on_paper(picture) if picture else "")
        drawn = moves[:MAX_DRAWN_MOVES]
        states = self._puzzle.states(" ".join(drawn))
        captions = [say("start", self._lang), *(f"{number}. {move}" for number, move in enumerate(drawn, 1))]
        boards = [_drawing.board(state, columns, before) for before, state in zip([(), *states], states, strict=False)]
        html += _drawing.figures(zip(captions, boards, strict=True))
        return html + (_drawing.paragraph(say("first-moves", self._lang, count=len(drawn))) if drawn != moves else "")

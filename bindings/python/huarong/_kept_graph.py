"""A graph that is built once and asked many things."""

from __future__ import annotations

import copy
import math
import operator
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import Error, refusal
from ._graph_puzzle import Puzzle, Reading
from ._graphs import MAX_NAME
from ._options import Lang, Limits, Options, limited_job, refuse_unknown
from ._quick_result import int_if_whole
from ._result import Result
from ._sparse import Rows, is_sparse, rows_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A search of a larger graph may take long enough to be interrupted.
MAX_QUICK_NODES = 2**18
STATS = ("expanded", "generated", "peak_open", "seconds")


def _listed(goal: Any, lang: str) -> list[Any]:
    is_array = isinstance(goal, np.ndarray) and goal.ndim > 0
    goals = list(goal) if is_array or isinstance(goal, list | set | range) else [goal]
    if not goals:
        raise refusal("no-goal", "no-goal", lang)
    return goals


class Graph:
    """Nodes and edges, for many quick queries. It holds a copy of its source, and takes the keywords of `Reading`.

    In a SciPy sparse array, the nodes are numbers, and row `i` holds the costs of the edges that leave node `i`.

    >>> graph = Graph({"S": {"A": 1, "G": 3}, "A": {"G": 1}})
    >>> graph.solve("S", "G").moves
    ['A', 'G']
    >>> dict(graph.field("G"))
    {'S': 2.0, 'A': 1.0, 'G': 0.0}

    Attributes:
        nodes: Every node, in the order of a field's `array`.
        notes: What was assumed to read it.
    """

    __module__ = "huarong.graph"
    nodes: Sequence[Any]

    def __init__(self, source: Any, *, lang: Lang = "en", **reading: Unpack[Reading]) -> None:
        if is_sparse(source):
            refuse_unknown(reading, ["directed", "no_edge"])
            rows, notes = rows_of(source, reading.get("directed") in (None, True), reading.get("no_edge"), lang)
            self.__setstate__((rows, notes, lang))
        else:
            puzzle = Puzzle.__new__(Puzzle)
            puzzle._read(source, lang, reading, ignores_ends=True)
            self.__setstate__((puzzle, puzzle.notes, lang))

    def __getstate__(self) -> tuple[Rows | Puzzle, list[str], str]:
        is_numbered = self._puzzle is None or self._numbers is None
        return Rows(*self._native.rows()) if is_numbered else self._whole(), self.notes, self._lang

    def __setstate__(self, state: tuple[Rows | Puzzle, list[str], str]) -> None:
        source, self.notes, self._lang = state
        self._puzzle: Puzzle | None = None
        self._numbers: dict[Hashable, int] | None = None
        if isinstance(source, Rows):
            self._native = _native.SparseGraph(*source, self._lang)
            self.nodes = range(len(source.starts) - 1)
        else:
            self._puzzle = source
            self._native = _native.SparseGraph.of(source._native)
            self.nodes = tuple(map(source._node, source._native.nodes()))
            self._numbers = {node: number for number, node in enumerate(self.nodes)}

    def _whole(self) -> Puzzle:
        """The graph with names, as the textbook searches take it."""
        if self._puzzle is None:
            edges = Rows(*self._native.rows()).to_dict()
            self._puzzle = Puzzle(edges, start=0, goal=0, no_edge=math.inf, lang=self._lang)  # type: ignore[arg-type]
        return self._puzzle

    def _number(self, node: Any) -> int:
        try:
            number = operator.index(node) if self._numbers is None else self._numbers[node]
        except (KeyError, TypeError):
            number = -1
        if 0 <= number < len(self.nodes):
            return number
        if self._numbers is not None and self._whole()._names is None:
            # In a text, the engine knows a name in another case, and suggests the nearest to one that it lacks.
            return self._numbers[self._whole()._native.between(str(node), [str(node)], self._lang).goals()[0]]
        raise refusal("unknown-name", "no-node", self._lang, node=repr(node)[:MAX_NAME])

    def query(self, start: Hashable, goal: Any) -> Puzzle:
        """The puzzle of going from a node to one or several, to trace, compare or audit."""
        puzzle = copy.copy(self._whole())
        ends = (self.nodes[self._number(node)] for node in [start, *_listed(goal, self._lang)])
        first, *goals = (puzzle._names.of(node, self._lang) if puzzle._names else node for node in ends)
        puzzle._native = puzzle._native.between(first, goals, self._lang)
        return puzzle

    def solve(self, start: Hashable, goal: Any, **options: Unpack[Options]) -> Result:
        """The cheapest path to a node, or to the nearest of a list. The result's `states` has its nodes.

        With any keyword but those of `Limits`, it is the slower search of `query(start, goal)`.
        """
        if not options.keys() <= Limits.__annotations__.keys():
            return self.query(start, goal).solve(**options)
        first, goals = self._number(start), [self._number(node) for node in _listed(goal, self._lang)]
        if options or len(self.nodes) > MAX_QUICK_NODES:
            with limited_job({"lang": self._lang, **options}) as work:
                solution, limit, bound, algorithm, stats = self._native.path(work, first, goals)
        else:
            solution, limit, bound, algorithm, stats = self._native.path(None, first, goals)
        record: dict[str, Any] = {
            "status": "solved" if solution else "limit" if limit else "unsolvable",
            "start": str(self.nodes[first]),
            "goal": " ".join([str(self.nodes[number]) for number in goals]),
            "algorithm": algorithm,
            "heuristic": "zero",
            "notes": self.notes.copy(),
            "stats": dict(zip(STATS, stats, strict=True)),
        }
        moves = None
        if solution:
            moves = [self.nodes[number] for number in solution[0]]
            cost = int_if_whole(solution[1])
            record.update(moves=list(map(str, moves)), length=len(moves), cost=cost, optimal=True, lower_bound=cost)
        elif limit:
            record.update(limit=limit, lower_bound=bound)
        result = Result(record, None, options.get("lang", self._lang))
        result.moves = moves
        result.states = None if moves is None else [self.nodes[first], *moves]
        return result

    def field(self, goal: Any, *, max_cost: float | None = None, **limits: Unpack[Limits]) -> Field:
        """The cost of going from each node to a goal, or the nearest of a list.

        Args:
            max_cost: Leaves out any node that would cost more, and searches no further.
        """
        goals = [self._number(node) for node in _listed(goal, self._lang)]
        with limited_job({"lang": self._lang, **limits}) as work:
            return Field(self, self._native.field(work, goals, max_cost))

    def __repr__(self) -> str:
        return f"<graph.Graph of {len(self.nodes)} nodes>"


class Field(Mapping[Any, float]):
    """The cost to go from each node that can reach a goal.

    Attributes:
        array: The cost for each of the graph's `nodes`, with `inf` where there is no way.
    """

    __module__ = "huarong.graph"

    def __init__(self, graph: Graph, array: NDArray[np.float64]) -> None:
        self._graph = graph
        self.array = array

    def __getitem__(self, node: Any) -> float:
        try:
            cost = float(self.array[self._graph._number(node)])
        except Error:
            raise KeyError(node) from None
        if cost == math.inf:
            raise KeyError(node)
        return cost

    def __iter__(self) -> Iterator[Any]:
        return map(self._graph.nodes.__getitem__, np.flatnonzero(self.array < np.inf).tolist())

    def __len__(self) -> int:
        return int(np.count_nonzero(self.array < np.inf))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.array, dtype)

    def __repr__(self) -> str:
        return f"<graph.Field: {len(self)} of {len(self.array)} nodes reach a goal>"

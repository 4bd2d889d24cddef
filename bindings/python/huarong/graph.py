"""Weighted graphs, as a course on search draws them.

A graph is `"romania"`, `"missionaries:3,3,2"` or another built-in name, any text that the command line reads, a `Path`,
a dict of each node's children and their costs, a NetworkX graph, whose costs are `weight`, or a SciPy sparse array. Any
hashable value can be a node, and nodes are compared as Python compares them. A result's `moves` and `states`, and a
heuristic of your own, have the nodes as you gave them. Elsewhere a node is its `str`.

`Graph` is for many queries on one graph.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ._audit import Audit
from ._comparison import Comparison
from ._graph_puzzle import Puzzle, Reading
from ._kept_graph import Field, Graph
from ._options import Options, split
from ._result import Result
from ._searches import DEFAULT_STEPS, Run
from ._trace import Trace

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Field", "Graph", "Keywords", "Puzzle", "Reading", "audit", "compare", "solve", "trace"]


class Keywords(Reading, Options, total=False):
    """All the keywords of `Reading` and of `huarong.Options`."""


def _split(keywords: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keywords for reading, and those for the search. A file of h may be given as the heuristic."""
    reading, options = split(keywords, Reading.__annotations__)
    if isinstance(options.get("heuristic"), os.PathLike):
        reading["h"] = options.pop("heuristic")
    return reading, options


def solve(graph: Any, **keywords: Unpack[Keywords]) -> Result:
    """Find the cheapest path.

    >>> solve({"S": {"A": 1, "G": 3}, "A": {"G": 1}}).moves
    ['A', 'G']
    """
    reading, options = _split(keywords)
    return Puzzle._given(graph, reading).solve(**options)


def trace(graph: Any, *, steps: int = DEFAULT_STEPS, **keywords: Unpack[Keywords]) -> Trace:
    """Watch a textbook search of a graph. See `huarong.Puzzle.trace`."""
    reading, options = _split(keywords)
    return Puzzle._given(graph, reading).trace(steps=steps, **options)


def compare(graph: Any, runs: Iterable[Run] | None = None, **keywords: Unpack[Keywords]) -> Comparison:
    """Search a graph in several ways. See `huarong.Puzzle.compare`."""
    reading, options = _split(keywords)
    return Puzzle._given(graph, reading).compare(runs, **options)


def audit(graph: Any, **keywords: Unpack[Keywords]) -> Audit:
    """Find each node whose h overestimates, and each edge that is inconsistent. It needs no start."""
    reading, options = _split(keywords)
    if isinstance(graph, Puzzle):
        return Puzzle._given(graph, reading).audit(**options)
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._read(graph, reading.pop("lang", "en"), reading, any_start=True)
    return puzzle.audit(**options)

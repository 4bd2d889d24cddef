"""Weighted graphs, as a course on search draws them.

A graph is `"romania"` or another built-in name, any text that the command line reads, a `Path`, a dict of each node's
children and their costs, or a NetworkX graph, whose costs are `weight`. Any hashable value can be a node. A result's
`moves` and `states`, and a heuristic of your own, have the nodes as you gave them. Elsewhere a node is its `str`.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypedDict

from . import _native, _puzzle
from ._arrays import content
from ._audit import Audit
from ._comparison import Comparison
from ._errors import refusal
from ._options import Estimate, Lang, Options, split
from ._puzzle import USUAL_STEPS, Run
from ._result import Result
from ._trace import Trace

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Keywords", "Puzzle", "Reading", "audit", "compare", "solve", "trace"]


class Reading(TypedDict, total=False):
    """The keywords that say how to read a graph.

    Attributes:
        start: By default the one that a text names, or `"S"`. So `goal` is `"G"`.
        goal: A node, or a list or set of them, of which the nearest is wanted.
        h: For a dict or a NetworkX graph, each node's h. NetworkX nodes may also have an attribute `h`.
        directed: Whether a text's edges without an arrow lead one way. A dict's always do.
    """

    start: Hashable
    goal: Hashable | list[Any] | set[Any]
    h: Mapping[Any, float] | None
    directed: bool
    format: str | None
    encoding: str | None


class Keywords(Reading, Options, total=False):
    """All the keywords of `Reading` and of `huarong.Options`."""


def _children(children: Any) -> Iterator[tuple[Hashable, Any]]:
    """Each child and its cost, from a dict, from pairs, or from a list of children that each cost 1."""
    if isinstance(children, Mapping):
        return (
            (child, cost.get("weight", 1) if isinstance(cost, Mapping) else cost) for child, cost in children.items()
        )
    return ((child[0], child[1]) if isinstance(child, tuple | list) else (child, 1) for child in children or ())


def _as_json(graph: Any, h: Mapping[Any, float] | None, lang: str) -> tuple[bytes, dict[str, Hashable]]:
    """A dict or a NetworkX graph as the engine reads it, and its nodes by name."""
    if isinstance(graph, Mapping):
        edges = [(node, child, cost) for node, children in graph.items() for child, cost in _children(children)]
        estimates = {}
    elif hasattr(graph, "is_directed"):
        edges = list(graph.edges(data="weight", default=1))
        estimates = {node: value for node, value in graph.nodes(data="h") if value is not None}
    else:
        raise TypeError("a graph is a text, a Path, a dict of dicts or a NetworkX graph")
    nodes = dict.fromkeys([*graph, *(child for _, child, _ in edges)])
    by_name = {str(node): node for node in nodes}
    if len(by_name) < len(nodes):
        twin = next(node for node in nodes if by_name[str(node)] != node)
        raise refusal("ambiguous", "same-name", lang, name=str(twin))
    # Numbers go as text, so that the engine itself names one that is NaN or no number at all.
    record = {
        "directed": isinstance(graph, Mapping) or graph.is_directed(),
        "edges": [[str(part) for part in edge] for edge in edges],
        "nodes": list(by_name),
        "h": {str(node): str(value) for node, value in {**estimates, **(h or {})}.items()},
    }
    return json.dumps(record).encode(), by_name


class Puzzle(_puzzle.Puzzle):
    """A graph with its ends. It takes the keywords of `Reading`."""

    _nodes: Mapping[str, Hashable] = {}

    def __init__(self, graph: Any, *, lang: Lang = "en", **reading: Unpack[Reading]) -> None:
        self._read(graph, lang, dict(reading))

    def _read(self, graph: Any, lang: str, given: dict[str, Any]) -> None:
        start, goal, h = (given.pop(name, None) for name in ("start", "goal", "h"))
        text = content(graph)
        if text is None:
            text, self._nodes = _as_json(graph, h, lang)
        elif h is not None:
            raise TypeError("h goes with a dict or a NetworkX graph; a text has its own, under a line `h:`")
        goals = [] if goal is None else goal if isinstance(goal, list | set) else [goal]
        ends: dict[str, Any] = {"start": None if start is None else str(start), "goals": [str(goal) for goal in goals]}
        super().__init__(_native.read_graph(text, lang=lang, **given | ends), lang)

    def _node(self, name: str) -> Hashable:
        return self._nodes.get(name, name)

    def _estimate(self, function: Estimate) -> Estimate:
        return functools.wraps(function)(lambda name: function(self._node(name)))

    def _result(self, text: str, lang: str) -> Result:
        result = super()._result(text, lang)
        if result.moves is not None:
            result.moves = [self._node(name) for name in result.moves]
            result.states = [self._node(result._record["start"]), *result.moves]
        return result


def solve(graph: Any, **keywords: Unpack[Keywords]) -> Result:
    """Find the cheapest path.

    >>> solve({"S": {"A": 1, "G": 3}, "A": {"G": 1}}).moves
    ['A', 'G']
    """
    reading, options = split(keywords, Reading.__annotations__)
    return Puzzle(graph, **reading).solve(**options)


def trace(graph: Any, *, steps: int = USUAL_STEPS, **keywords: Unpack[Keywords]) -> Trace:
    """Watch a textbook search of a graph. See `huarong.Puzzle.trace`."""
    reading, options = split(keywords, Reading.__annotations__)
    return Puzzle(graph, **reading).trace(steps=steps, **options)


def compare(graph: Any, runs: Iterable[Run] | None = None, **keywords: Unpack[Keywords]) -> Comparison:
    """Search a graph in several ways. See `huarong.Puzzle.compare`."""
    reading, options = split(keywords, Reading.__annotations__)
    return Puzzle(graph, **reading).compare(runs, **options)


def audit(graph: Any, **keywords: Unpack[Keywords]) -> Audit:
    """Find each node whose h overestimates, and each edge that is inconsistent. It needs no start."""
    reading, options = split(keywords, Reading.__annotations__)
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._read(graph, reading.pop("lang", "en"), {**reading, "any_start": True})
    return puzzle.audit(**options)

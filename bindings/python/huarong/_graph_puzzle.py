"""A graph with its ends."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, SupportsFloat, TypedDict

from . import _native, _puzzle
from ._arrays import content
from ._errors import refusal
from ._files import Columns, File, written_columns
from ._graphs import Names, estimate, values_of
from ._options import Estimate, Guide, Lang, refuse_unknown
from ._result import Result, outline
from ._searches import Steps
from ._sparse import is_sparse, rows_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Reading(TypedDict, total=False):
    """The keywords that say how to read a graph.

    Attributes:
        start: By default the one that a text names, or `"S"`. So `goal` is `"G"`.
        goal: A node, or a list or set of them, of which the nearest is wanted.
        h: Each node's h, as a dict, or as a text or a `Path` that `--heuristic FILE` would read. NetworkX nodes may
            also have an attribute `h`.
        places: Each node's `(x, y)`, for drawings and for the heuristics `"euclidean"` and `"manhattan"`. NetworkX
            nodes may also have an attribute `pos`, or `x` and `y`. A text gives its own.
        cost: The attribute, key or column that is an edge's cost. With `None`, each edge costs 1. By default it is
            `weight`, or else the only one that is named as a cost is. Any other number is refused.
        columns: The headers of a table's `from`, `to` and `cost`.
        no_edge: What a matrix, or a data frame's dict, has for no edge.
        case_sensitive: Whether a text's names that differ only in case are two nodes.
        directed: Whether a text's edges without an arrow lead one way. Those of a dict, a NetworkX `DiGraph` and a
            sparse array do, unless this is `False`.
    """

    start: Hashable
    goal: Hashable | list[Any] | set[Any]
    h: Mapping[Any, float] | File | None
    places: Mapping[Any, Any] | None
    cost: str | None
    columns: Columns
    no_edge: str | float | None
    case_sensitive: bool
    directed: bool
    format: str | None
    encoding: str | None


class Puzzle(_puzzle.Puzzle):
    """A graph with its ends. It takes the keywords of `Reading`."""

    __module__ = "huarong.graph"
    _names: Names | None = None

    def __init__(self, graph: Any, *, lang: Lang = "en", **reading: Unpack[Reading]) -> None:
        self._read(graph, lang, reading)

    def _read(self, graph: Any, lang: str, given: Mapping[str, Any], **switches: bool) -> None:
        """`switches` are options of the engine's reader, for a graph that needs no ends."""
        refuse_unknown(given, Reading.__annotations__)
        start, goal, h, no_edge = (given.get(name) for name in ("start", "goal", "h", "no_edge"))
        goals = [] if goal is None else list(goal) if isinstance(goal, list | set) else [goal]
        cost = "none" if given.get("cost", "") is None else given.get("cost")
        options: dict[str, Any] = dict(switches)
        if h is not None and not isinstance(h, Mapping):
            options["estimates"] = _native.read_text(content(h) or b"", lang)
        notes: list[str] = []
        if is_sparse(graph):
            rows, notes = rows_of(graph, True, no_edge, lang)
            graph, no_edge = rows.to_dict(), math.inf
        text = content(graph)
        if text is None:
            values = values_of(graph, [start, *goals], cost, no_edge, lang)
            values.is_directed &= given.get("directed") is None or bool(given["directed"])
            values.add_estimates(h if isinstance(h, Mapping) else {}, lang)
            values.add_places(given.get("places") or {}, lang)
            self._names = names = values.names
            options["from"] = None if start is None else names.of(start, lang)
            options["to"] = [names.of(goal, lang) for goal in goals]
            super().__init__(_native.build_graph(list(names.nodes), values, json.dumps(options), lang), lang)
            self.notes += notes + values.notes
            return
        if given.get("places") is not None:
            raise refusal("bad-option", "places-in-text", lang)
        if isinstance(h, Mapping):
            options["estimates"] = json.dumps({str(node): estimate(node, value, lang) for node, value in h.items()})
        columns = [written_columns(given.get("columns")), cost and f"cost={cost}"]
        options |= {
            "directed": bool(given.get("directed")),
            "case_sensitive": bool(given.get("case_sensitive")),
            "encoding": given.get("encoding"),
            "from": None if start is None else str(start),
            "to": [str(goal) for goal in goals],
            "columns": ",".join(filter(None, columns)),
            "no_edge": None if no_edge is None else str(no_edge),
        }
        super().__init__(_native.read_graph(text, json.dumps(options), given.get("format"), lang), lang)

    def _node(self, name: str) -> Hashable:
        return self._names.nodes[name] if self._names else name

    def _listing(self, items: File | Iterable[Any]) -> str:
        if self._names and not isinstance(items, str | os.PathLike):
            items = [self._names.of(node, self._lang) if node in self._names else node for node in items]
        return super()._listing(items)

    def __repr__(self) -> str:
        read = outline(json.loads(self._native.outline(self._lang)[0]))
        facts = json.loads(self._native.describe())
        return f"<graph.Puzzle of {read}: {facts['start']!r}, goal={facts['goal']!r}>"

    @property
    def goal(self) -> Any:
        """Its goal, or a list if there are several."""
        goals = [self._node(name) for name in self._native.goals()]
        return goals[0] if len(goals) == 1 else goals

    def _guide(self, function: Estimate) -> Guide:
        guide = super()._guide(function)

        def estimate(name: str, *goals: Iterable[str]) -> SupportsFloat:
            return guide.function(self._node(name), *(tuple(map(self._node, left)) for left in goals))

        return guide._replace(function=estimate)

    def _result(self, record: dict[str, Any], lang: str, steps: Steps = None) -> Result:
        result = super()._result(record, lang)
        result._record["read"] = json.loads(self._native.outline(lang)[0])
        if result.moves is not None:
            result.moves = [self._node(name) for name in result.moves]
            result.states = [self._node(result._record["start"]), *result.moves]
        return result

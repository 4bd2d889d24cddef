"""Takes a dict or a NetworkX graph as values. Nodes are told apart as Python compares them."""

import math
import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Number
from typing import Any, TypeAlias

from . import _native
from ._errors import refusal
from ._words import say

Edge: TypeAlias = tuple[Hashable, Hashable, Any]
"""Two nodes, and a cost or a mapping of attributes."""

MAX_NAME = 45
# A number with a unit, such as `1 km`, or a time such as `0:10`.
QUANTITY = re.compile(r"\s*\d+([.:]\d+)*\s*\D{1,8}|\d+(:\d+)+")
NO_ATTRIBUTES: Mapping[str, Any] = {}


class Names:
    """What the engine calls each node: its `str`, made plain and unlike any other."""

    def __init__(self, nodes: Iterable[Hashable]) -> None:
        self.nodes: dict[str, Hashable] = {}
        for node in nodes:
            plain = name = _plain(str(node))
            copies = 1
            while name in self.nodes:
                copies += 1
                name = f"{plain} ({copies})" if copies == 2 else f"{plain} ({len(self.nodes)}.{copies})"
            self.nodes[name] = node
        self._names = {node: name for name, node in self.nodes.items()}

    def __contains__(self, node: object) -> bool:
        return isinstance(node, Hashable) and node in self._names

    def of(self, node: Hashable, lang: str) -> str:
        if node not in self._names:
            raise refusal("unknown-name", "no-node", lang, node=repr(node)[:MAX_NAME])
        return self._names[node]


def _plain(name: str) -> str:
    """A name without what the engine's names may not hold. A character takes up to four of their 200 bytes."""
    if len(name.encode(errors="replace")) > 4 * MAX_NAME:
        name = name[: MAX_NAME - 1] + "…"
    if not name.isprintable():
        name = "".join(character if character.isprintable() else " " for character in name)
    return name.replace('"', "'").strip() or "''"


def _number(value: Any) -> float | None:
    """A number, also where a file's reader has left it as text."""
    try:
        return None if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        return None


def _place(value: Any) -> tuple[float, float] | None:
    """A pair of numbers, or Graphviz's text for one. Its y runs up, as in a plot, and the engine's runs down."""
    parts = value.strip('"!').split(",") if isinstance(value, str) else value
    numbers = list(map(_number, parts)) if isinstance(parts, Iterable) else []
    match numbers:
        case [float(x), float(y)] if math.isfinite(x) and math.isfinite(y):
            return x, -y
        case _:
            return None


def _are_pairs(children: Collection[Any], known: Collection[Hashable], lang: str) -> bool:
    """Whether the tuples among some lists of children are `(child, cost)`, and not nodes such as `(0, 1)`."""
    sequences = [child for child in children if isinstance(child, tuple | list)]
    is_pair = [len(child) == 2 and isinstance(child[1], Number | Mapping) for child in sequences]
    if not all(is_pair):
        if any(isinstance(node, tuple) for node in known) and all(isinstance(child, tuple) for child in sequences):
            return False
        raise refusal("bad-cost", "not-a-pair", lang, value=repr(sequences[is_pair.index(False)])[:MAX_NAME])
    as_nodes = any(
        isinstance(child, tuple) and isinstance(child[1], Hashable) and child in known for child in sequences
    )
    if as_nodes and any(child[0] in known for child in sequences):
        raise refusal("ambiguous", "node-or-pair", lang)
    return not as_nodes


def _parallel(data: Any) -> Iterable[Any]:
    """One edge's cost or attributes, or those of each key of a multigraph."""
    is_keyed = isinstance(data, Mapping) and data and all(isinstance(edge, Mapping) for edge in data.values())
    return data.values() if is_keyed else [data]


def _alternates(children: list[Any], graph: Mapping[Any, Any]) -> bool:
    """Whether a list may be names, each followed by its cost, as in `["A", 1, "G", 5]`."""
    names, costs = children[::2], children[1::2]
    are_costs = all(isinstance(cost, Number) and cost not in graph for cost in costs)
    return len(names) == len(costs) and are_costs and all(isinstance(name, str) for name in names)


def _may_be_table(graph: Mapping[Any, Any], edges: list[Edge], ends: list[Hashable]) -> bool:
    """Whether a dict may hold a table's columns or rows: its values are equally long, and no key is a child.

    A graph of two layers looks the same, but is searched from a key to a child.
    """
    lengths = Counter(tail for tail, _, _ in edges)
    children = {head for _, head, _ in edges}
    is_regular = len(lengths) == len(graph) > 1 and len(set(lengths.values())) == 1
    start, *goals = ends
    is_downward = ("S" if start is None else start) in graph and children.issuperset(goals)
    return is_regular and children.isdisjoint(graph) and not is_downward


def _edges_of_dict(graph: Mapping[Any, Any], ends: Iterable[Hashable], lang: str) -> Iterator[Edge]:
    lists = {}
    for node, children in graph.items():
        if isinstance(children, str | bytes) or not isinstance(children, Iterable | None):
            raise refusal("unknown-token", "not-children", lang, node=repr(node)[:MAX_NAME])
        if not isinstance(children, Mapping):
            lists[node] = [] if children is None else list(children)
    if any(lists.values()) and all(_alternates(children, graph) for children in lists.values()):
        raise refusal("ambiguous", "names-and-costs", lang)
    are_pairs = _are_pairs([child for children in lists.values() for child in children], {*graph, *ends}, lang)
    for node, children in graph.items():
        if node in lists:
            is_paired = (are_pairs and isinstance(child, tuple | list) for child in lists[node])
            pairs = (
                child if paired else (child, NO_ATTRIBUTES)
                for child, paired in zip(lists[node], is_paired, strict=True)
            )
        else:
            pairs = children.items()
        yield from ((node, child, edge) for child, data in pairs for edge in _parallel(data))


def _cost_name(edges: list[Edge], cost: str | None, lang: str) -> str | None:
    """The attribute that is the cost, by the engine's rule."""
    is_numeric: dict[str, bool] = {}
    for _, _, data in edges:
        for name, value in data.items() if isinstance(data, Mapping) else ():
            if value is not None and not is_numeric.get(str(name)):
                is_numeric[str(name)] = _number(value) is not None or bool(QUANTITY.fullmatch(str(value)))
    return _native.find_cost(list(is_numeric.items()), cost, lang)


@dataclass
class Values:
    """A graph as the engine's builder takes it."""

    names: Names
    edges: list[tuple[str, str, float]]
    is_directed: bool
    cost_name: str | None
    estimates: dict[str, float] = field(default_factory=dict)
    places: dict[str, tuple[float, float]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def add_places(self, places: Mapping[Any, Any], lang: str) -> None:
        for node, value in places.items():
            place = _place(value)
            if place is None:
                raise refusal(
                    "bad-option", "not-a-place", lang, node=repr(node)[:MAX_NAME], value=repr(value)[:MAX_NAME]
                )
            self.places[self.names.of(node, lang)] = place

    def add_estimates(self, h: Mapping[Any, Any], lang: str) -> None:
        self.estimates |= {self.names.of(node, lang): estimate(node, value, lang) for node, value in h.items()}


def estimate(node: Hashable, value: Any, lang: str) -> float:
    number = _number(value)
    if number is None:
        raise refusal("bad-cost", "not-h", lang, node=repr(node)[:MAX_NAME], value=repr(value)[:MAX_NAME])
    return number


def values_of(graph: Any, ends: list[Hashable], cost: str | None, no_edge: Any, lang: str) -> Values:
    """`cost` names an attribute, or is `"none"` for a cost of 1 each, or `None` to have the attribute found."""
    if isinstance(graph, Mapping):
        edges = list(_edges_of_dict(graph, ends, lang))
        if _may_be_table(graph, edges, ends):
            raise refusal("ambiguous", "may-be-table", lang)
    elif hasattr(graph, "is_directed"):
        edges = list(graph.edges(data=True))
    else:
        raise TypeError("a graph is a text, a Path, a dict of dicts, a NetworkX graph or a SciPy sparse array")
    names = Names(dict.fromkeys([*graph, *(child for _, child, _ in edges)]))
    cost_name = _cost_name(edges, cost, lang)
    # A data frame's dict gives every pair a number, with 0 for no edge.
    is_full = len(edges) == len(names.nodes) ** 2
    if is_full and no_edge is None and any(tail != head and _number(data) == 0 for tail, head, data in edges):
        raise refusal("ambiguous", "zero-or-no-edge", lang)
    values = Values(names, [], isinstance(graph, Mapping) or graph.is_directed(), cost_name)
    has_costs = cost_name is not None or not all(isinstance(data, Mapping) for _, _, data in edges)
    without_weight = 0
    for tail, head, data in edges:
        given = data.get(cost_name) if isinstance(data, Mapping) else data
        # NetworkX has an edge with no weight cost 1. It says nothing of other attributes.
        is_default = isinstance(data, Mapping) and given is None and cost_name in (None, "weight")
        if is_default and has_costs and (cost_name is None or _cost_name([(tail, head, data)], None, lang)):
            is_default = False
        without_weight += is_default and has_costs
        number = 1.0 if is_default else _number(given)
        if number is None:
            tail, head, value = (repr(part)[:MAX_NAME] for part in (tail, head, given))
            raise refusal("bad-cost", "not-a-cost", lang, tail=tail, head=head, value=value)
        if no_edge is None or number != _number(no_edge):
            values.edges.append((names.of(tail, lang), names.of(head, lang), number))
    if without_weight:
        values.notes.append(say("no-weight", lang, count=without_weight))
    if not isinstance(graph, Mapping):
        values.add_estimates({node: h for node, h in graph.nodes(data="h") if h is not None}, lang)
        # These attributes may mean something else, so one that is no place is passed over.
        for node, data in graph.nodes(data=True):
            if place := _place(data.get("pos", (data.get("x"), data.get("y")))):
                values.places[names.of(node, lang)] = place
    return values

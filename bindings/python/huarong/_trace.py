"""A search, step by step."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from . import _drawing, _native
from ._result import Result
from ._words import say

# A notebook's tree is drawn after this many steps.
DRAWN_STEPS = 30


@dataclass(frozen=True)
class Node:
    """A state as the search sees it. `state` is text, as the command line writes it."""

    state: str
    g: float
    h: float
    f: float
    depth: int


@dataclass(frozen=True)
class Child:
    """A node that an expansion made, by `move`, and what became of it. A local search gives its `decision`."""

    move: str
    node: Node
    fate: Literal["new", "updated", "reopened", "discarded"]
    decision: Literal["downhill", "sideways", "uphill", "random", "not-chosen", "not-lower", "refused"] | None = None


@dataclass(frozen=True)
class Step:
    """One expansion. `open` and `closed` are the sizes of the lists afterwards."""

    number: int
    node: Node
    children: tuple[Child, ...]
    open: int
    closed: int
    bound: float | None
    backward: bool
    temperature: float | None = None


def number(value: float | None) -> float:
    """JSON has `null` for infinity."""
    return float("inf") if value is None else value


def read_node(node: dict[str, Any]) -> Node:
    return Node(node["state"], number(node["g"]), number(node["h"]), number(node["f"]), node["depth"])


def read_nodes(text: str) -> list[Node] | None:
    nodes = json.loads(text)
    return None if nodes is None else [read_node(node) for node in nodes]


def read_child(child: dict[str, Any]) -> Child:
    return Child(child["action"], read_node(child["node"]), child["fate"], child.get("decision"))


def read_step(step: dict[str, Any]) -> Step:
    children = tuple(map(read_child, step["children"]))
    sizes = step["open"], step["closed"]
    return Step(
        step["number"],
        read_node(step["node"]),
        children,
        *sizes,
        step["bound"],
        step["backward"],
        step.get("temperature"),
    )


class Trace:
    """A textbook search with its first steps recorded. In a notebook it draws its tree, or h over time.

    Attributes:
        result: How the search ended.
    """

    def __init__(self, result: Result, study: _native.Study, lang: str) -> None:
        self.result = result
        self._study = study
        self._lang = lang

    @cached_property
    def steps(self) -> list[Step]:
        """The expansions that were recorded."""
        return [read_step(step) for step in json.loads(self._study.steps())]

    @property
    def heights(self) -> list[tuple[int, float]]:
        """For a local search, a number of steps and h after them, at up to 512 points over the whole search."""
        return self._study.heights()

    @property
    def is_cut(self) -> bool:
        """Whether the search went on beyond the steps that were recorded."""
        return self._study.is_cut()

    def open_after(self, steps: int) -> list[Node] | None:
        """OPEN after this many steps, in the order of taking. `None` if that many were not recorded."""
        return read_nodes(self._study.open_after(steps))

    def closed_after(self, steps: int) -> list[Node] | None:
        """CLOSED after this many steps. `None` if that many were not recorded."""
        return read_nodes(self._study.closed_after(steps))

    def tree(self, steps: int = 2000, *, format: Literal["svg", "dot"] = "svg") -> str:
        """The search tree after this many steps, and 2,000 at most, as SVG or for Graphviz.

        The SVG of a local search is h over time.
        """
        return self._study.tree(steps, format, self._lang)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Trace):
            return NotImplemented
        return (self.result, self.steps) == (other.result, other.steps)

    def __repr__(self) -> str:
        return f"<Trace of {len(self.steps)} steps, {self.result!r}>"

    def _repr_html_(self) -> str:
        html = self.result._summary() + _drawing.on_paper(self.tree(DRAWN_STEPS))
        is_whole = self.result.stats.expanded <= DRAWN_STEPS or self.heights
        return html if is_whole else html + _drawing.paragraph(say("first-steps", self._lang, count=DRAWN_STEPS))

"""A heuristic, held against the true distance of every state."""

from dataclasses import dataclass, field
from typing import Any

from . import _drawing, _native
from ._trace import number
from ._words import say


@dataclass(frozen=True)
class Overestimate:
    """A state, as text, whose h is above its distance."""

    state: str
    h: float
    distance: float


@dataclass(frozen=True)
class Inconsistency:
    """A move from `state` to `child` that lowers h by more than it costs."""

    state: str
    h: float
    child: str
    child_h: float
    cost: float


@dataclass(frozen=True)
class Layer:
    """The values of h over the states at one true distance."""

    distance: float
    states: int
    least_h: float
    mean_h: float
    greatest_h: float


@dataclass(frozen=True)
class Audit:
    """What an audit proved. In a notebook it draws its counterexample.

    Attributes:
        states: How many were tried: all that can reach the goal.
        overestimates: On how many of them h is above the distance.
        example: The overestimate nearest the goal.
        inconsistency: The inconsistent move nearest the goal.
        distances: h at each true distance, the nearest first.
        overestimated: For a graph, each node that overestimates, and `inconsistencies` each such edge: 1,000 at most.
    """

    heuristic: str
    admissible: bool
    consistent: bool
    states: int
    overestimates: int
    example: Overestimate | None
    inconsistency: Inconsistency | None
    distances: list[Layer] = field(repr=False)
    overestimated: list[Overestimate] = field(repr=False)
    inconsistencies: list[Inconsistency] = field(repr=False)
    _family: str = field(repr=False)
    _study: _native.Study = field(repr=False, compare=False)
    _lang: str = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        def sentence(key: str, **values: object) -> str:
            return _drawing.paragraph(say(key, self._lang, name=self.heuristic, states=self.states, **values))

        def draw(*captioned: tuple[str, str]) -> str:
            return _drawing.figures((text, _drawing.written_state(state, self._family)) for text, state in captioned)

        if example := self.example:
            caption = say("example", self._lang, h=example.h, distance=example.distance)
            html = sentence("overestimates", count=self.overestimates) + draw((caption, example.state))
        else:
            html = sentence("admissible")
        html += sentence("consistent" if self.consistent else "inconsistent")
        if move := self.inconsistency:
            html += sentence("drop", cost=move.cost)
            html += draw((f"h = {move.h:g}", move.state), (f"h = {move.child_h:g}", move.child))
        elif not self.consistent:
            html += sentence("not-zero")
        return html


def read_audit(found: dict[str, Any], family: str, study: _native.Study, lang: str) -> Audit:
    def fields(part: dict[str, Any]) -> dict[str, Any]:
        return {name: number(value) for name, value in part.items()}

    return Audit(
        heuristic=found["heuristic"],
        admissible=found["admissible"],
        consistent=found["consistent"],
        states=found["states"],
        overestimates=found["overestimates"],
        example=Overestimate(**fields(found["example"])) if found.get("example") else None,
        inconsistency=Inconsistency(**fields(found["inconsistency"])) if found.get("inconsistency") else None,
        distances=[Layer(**fields(layer)) for layer in found["distances"]],
        overestimated=[Overestimate(**fields(node)) for node in found.get("overestimated", [])],
        inconsistencies=[Inconsistency(**fields(edge)) for edge in found.get("inconsistencies", [])],
        _family=family,
        _study=study,
        _lang=lang,
    )

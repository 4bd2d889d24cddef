"""A problem of your own, for any search and for the lab."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, Literal, SupportsFloat, TypeVar

from . import _native
from ._errors import bad_option, refusal
from ._files import Columns, File
from ._grade import Grade, listing
from ._options import Estimate, Guide, Lang, Options, checked, job, name_of
from ._result import Result
from ._searches import Searchable, Steps

if TYPE_CHECKING:
    from typing_extensions import Unpack

State = TypeVar("State", bound=Hashable)


class Problem(Searchable, Generic[State]):
    """A state space of your own. A result's `moves` and `states` are your objects, and a trace shows their `str`.

    An exception from any of your functions ends the work, and is raised as it was. An audit tries the states that the
    start leads to, so those must be finite.

    >>> def successors(n):
    ...     return [("+1", n + 1, 1), ("x2", 2 * n, 1)] if n < 20 else []
    >>> problem = Problem(1, successors, lambda n: n == 10)
    >>> problem.solve().states
    [1, 2, 4, 5, 10]
    >>> problem.audit(lambda n: abs(10 - n)).example
    Overestimate(state='5', h=5, distance=1)

    Args:
        start: States must be hashable. `max_memory` takes each to be of this one's size.
        successors: Gives `(move, state, cost)` for each move from a state. No cost may be negative, and
            `inf` means that there is no such move.
        heuristic: What every search uses that is given no other. Without one, h is 0.
        vouch: What you promise of that heuristic. Without that, nothing found with it is called optimal.
        goal: What is to be reached, in the words of a report.
        unit_costs: That every move costs 1. `max_depth` needs that, and so does a proof from BFS or IDDFS.
    """

    def __init__(
        self,
        start: State,
        successors: Callable[[State], Iterable[tuple[object, State, float]]],
        is_goal: Callable[[State], object],
        *,
        heuristic: Callable[[State], SupportsFloat] | None = None,
        vouch: Literal["admissible", "consistent"] | None = None,
        goal: object = "is_goal",
        unit_costs: bool = False,
        lang: Lang = "en",
    ) -> None:
        checked({"vouch": vouch, "lang": lang})
        if heuristic is not None and not callable(heuristic):
            raise bad_option("heuristic", heuristic, "function", lang)
        self.start = start
        self.successors = successors
        self.is_goal = is_goal
        self.heuristic = heuristic
        self.goal = goal
        self._vouch = vouch
        self._unit_costs = unit_costs
        self._lang = lang

    @property
    def _form(self) -> str:
        return "text"

    def _guide(self, function: Estimate) -> Guide:
        return Guide(name_of(function), function, takes_goals=False)

    def _subject(self, options: Mapping[str, Any]) -> _native.Problem:
        def unit_successors(state: State) -> Iterator[tuple[object, State, float]]:
            for move, after, cost in self.successors(state):
                if cost != 1:
                    raise refusal("bad-cost", "not-unit", options["lang"], cost=cost)
                yield move, after, cost

        other = options.get("heuristic")
        heuristic = other if callable(other) else self.heuristic
        return _native.Problem(
            self.start,
            unit_successors if self._unit_costs else self.successors,
            self.is_goal,
            goal=str(self.goal),
            guide=None if heuristic is None else self._guide(heuristic),
            vouch=self._vouch if heuristic is self.heuristic else None,
            unit_costs=self._unit_costs,
            state_bytes=sys.getsizeof(self.start),
        )

    def _listing(self, items: File | Iterable[Any]) -> str:
        return listing(items, self._form, self._lang)

    def _result(self, record: dict[str, Any], lang: str, steps: Steps = None) -> Result:
        result = Result(record, None, lang)
        if result.status == "solved" and steps is not None:
            result.moves = [move for move, _ in steps]
            result.states = [self.start, *(state for _, state in steps)]
        return result

    def solve(self, **options: Unpack[Options]) -> Result:
        """Search for a way to a goal. With a heuristic the default is A*, and without one Dijkstra's search."""
        if self.heuristic is not None or callable(options.get("heuristic")):
            options.setdefault("algorithm", "astar")
        return super().solve(**options)

    def grade(self, expansions: File | Iterable[Any], *, columns: Columns = None, **options: Unpack[Options]) -> Grade:
        """Whether the search, A* by default, could take these states from OPEN in this order, under any tie-break.

        They are your states, or a text or a `Path` with the `str` of one on each line.
        """
        if isinstance(expansions, str | os.PathLike):
            return super().grade(expansions, columns=columns, **options)
        given = self._options(options)
        with job(given) as work:
            return Grade(**json.loads(self._subject(given).grade_states(work, list(expansions))))

    def __repr__(self) -> str:
        return f"<Problem from {self.start!r} to {self.goal}>"


def search(
    start: State,
    successors: Callable[[State], Iterable[tuple[object, State, float]]],
    is_goal: Callable[[State], object],
    *,
    unit_costs: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Solve a `Problem` in one call.

    >>> search(1, lambda n: [("+1", n + 1, 1), ("x2", 2 * n, 1)], lambda n: n == 10).states
    [1, 2, 4, 5, 10]
    """
    heuristic = options.get("heuristic")
    if heuristic is not None and not callable(heuristic):
        raise bad_option("heuristic", heuristic, "function", options.get("lang", "en"))
    return Problem(start, successors, is_goal, unit_costs=unit_costs).solve(**options)

"""Any search on a problem of your own."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from . import _native
from ._errors import bad_option, refusal
from ._options import Options, job, own_heuristic
from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

State = TypeVar("State", bound=Hashable)


def search(
    start: State,
    successors: Callable[[State], Iterable[tuple[object, State, float]]],
    is_goal: Callable[[State], object],
    *,
    unit_costs: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Search a problem of your own. The result's `moves` and `states` are your objects.

    With a `heuristic` the default is A*, and without one Dijkstra's search. An exception from any of your functions
    ends the search, and is raised as it was.

    >>> search(1, lambda n: [("+1", n + 1, 1), ("x2", 2 * n, 1)], lambda n: n == 10).states
    [1, 2, 4, 5, 10]

    Args:
        start: States must be hashable. `max_memory` takes each to be of this one's size.
        successors: Gives `(move, state, cost)` for each move from a state. No cost may be negative, and
            `inf` means that there is no such move.
        unit_costs: That every move costs 1. `max_depth` needs that, and so does a proof from BFS or IDDFS.
    """
    lang = options.get("lang", "en")
    heuristic = own_heuristic(options)
    if heuristic is None and options.get("heuristic") is not None:
        raise bad_option("heuristic", options["heuristic"], "function", lang)

    def unit_successors(state: State) -> Iterator[tuple[object, State, float]]:
        for move, after, cost in successors(state):
            if cost != 1:
                raise refusal("bad-cost", "not-unit", lang, cost=cost)
            yield move, after, cost

    with job({"algorithm": "astar" if heuristic else "auto", **options}) as work:
        expand = unit_successors if unit_costs else successors
        record, steps = _native.search(work, start, expand, is_goal, heuristic, unit_costs, sys.getsizeof(start))
    result = Result(json.loads(record), None, lang)
    if result.status == "solved":
        result.moves = [move for move, _ in steps]
        result.states = [start, *(state for _, state in steps)]
    return result

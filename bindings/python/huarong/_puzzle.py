"""What every family's puzzle can do."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _drawing, _native
from ._audit import Audit, read_audit
from ._comparison import Comparison, Row
from ._errors import bad_option
from ._options import Estimate, Options, count, job, named, own_heuristic
from ._result import MOST_DRAWN_CELLS, Result
from ._trace import Trace
from ._words import say

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Run: TypeAlias = str | Estimate | tuple[str, Estimate]
"""A run as `--run` writes it, such as `"astar:manhattan"`; a function, for A* with it; or an algorithm and one."""

USUAL_STEPS = 10_000


def read_run(run: Run) -> tuple[str, tuple[str, Estimate] | None]:
    if isinstance(run, str):
        return run, None
    algorithm, function = ("astar", run) if callable(run) else run
    return algorithm, named(function)


class Puzzle:
    """A start, a goal and rules. Make one as `tiles.Puzzle`, `blocks.Puzzle` or `maze.Puzzle`.

    It does not change, and in a notebook it draws itself. Its methods take the keywords of `Options`.

    Attributes:
        notes: What was assumed to read it.
    """

    def __init__(self, reading: tuple[_native.Puzzle, str | None, list[str]], lang: str) -> None:
        self._native, self._format, self.notes = reading
        self._lang = lang

    @classmethod
    def _of(cls, puzzle: _native.Puzzle, lang: str) -> Self:
        made = cls.__new__(cls)
        Puzzle.__init__(made, (puzzle, None, []), lang)
        return made

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and columns."""
        return self._native.shape

    @property
    def state(self) -> tuple[Any, ...]:
        """Its start, as a heuristic is given it: the cells in reading order, or a maze's `(row, column)`."""
        return self._native.states("")[0]

    def _options(self, options: Mapping[str, Any]) -> dict[str, Any]:
        return {"lang": self._lang, **options}

    def _result(self, text: str, lang: str) -> Result:
        record = json.loads(text)
        record["notes"] = self.notes + record["notes"]
        if self._format is not None:
            record["format"] = self._format
        return Result(record, self._native, lang)

    def solve(self, **options: Unpack[Options]) -> Result:
        """Search for a way from the start to the goal."""
        given = self._options(options)
        with job(given) as work:
            return self._result(self._native.solve(work, own_heuristic(given)), given["lang"])

    def trace(self, *, steps: int = USUAL_STEPS, **options: Unpack[Options]) -> Trace:
        """Run a textbook search, A* by default, and record its first `steps` expansions, 200,000 at most."""
        given = self._options(options)
        lang = given["lang"]
        with job(given) as work:
            record, study = self._native.trace(work, own_heuristic(given), count("steps", steps, lang))
        return Trace(self._result(record, lang), study, lang)

    def compare(self, runs: Iterable[Run] | None = None, **options: Unpack[Options]) -> Comparison:
        """Search once for each run, or for the family's usual ones.

        A run is text, such as `"astar:manhattan:weight=2"`; a heuristic of your own, for A*; or a pair such as
        `("greedy", my_h)`. With no limit given, each stops after two million expansions.
        """
        given = self._options(options)
        lang = given["lang"]
        for name in ("algorithm", "heuristic"):
            if given.get(name) is not None:
                raise bad_option(name, given[name], "in-runs", lang)
        listed = [runs] if isinstance(runs, str) or callable(runs) else runs
        with job(given) as work:
            rows, study = self._native.compare(work, None if listed is None else [read_run(run) for run in listed])
        return Comparison([Row(run, self._result(text, lang), factor) for run, text, factor in rows], study, lang)

    def audit(self, **options: Unpack[Options]) -> Audit:
        """Hold the `heuristic` against the true distance of every state that can reach the goal."""
        given = self._options(options)
        with job(given) as work:
            found, study = self._native.audit(work, own_heuristic(given))
        return read_audit(json.loads(found), self._native.family, study, given["lang"])

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native.describe())

    def __repr__(self) -> str:
        facts = json.loads(self._native.describe())
        if self._native.family == "maze":
            return f"<maze.Puzzle shape={self.shape}, start={self.state}, diagonals={facts['diagonals']!r}>"
        return f"<{self._native.family}.Puzzle {facts['start']!r}, goal={facts['goal']!r}>"

    def _repr_html_(self) -> str | None:
        rows, columns = self.shape
        if self._native.family == "maze":
            picture = self._native.picture("") if rows * columns <= MOST_DRAWN_CELLS else None
            return picture and _drawing.on_paper(picture)
        facts = json.loads(self._native.describe())
        ends = ("start", "goal")
        return _drawing.figures(
            (say(end, self._lang), _drawing.written_state(facts[end], self._native.family)) for end in ends
        )

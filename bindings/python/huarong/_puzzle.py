"""What every family's puzzle can do."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _drawing, _native
from ._audit import Audit, read_audit
from ._comparison import Comparison, Row
from ._errors import bad_option, refusal
from ._files import Columns, File, written_columns
from ._grade import CountCheck, Grade, Mark, Match, listing
from ._options import Estimate, Limits, Options, count, job, limited_job, named, own_heuristic, refuse_function
from ._result import MAX_DRAWN_CELLS, Result
from ._trace import Trace
from ._words import say

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Run: TypeAlias = str | Estimate | tuple[str, Estimate]
"""A run as `--run` writes it, such as `"astar:manhattan"`; a function, for A* with it; or an algorithm and one."""

DEFAULT_STEPS = 10_000


class Puzzle:
    """A start, a goal and rules. Make one as `tiles.Puzzle`, `blocks.Puzzle`, `maze.Puzzle` or `graph.Puzzle`.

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

    @classmethod
    def _given(cls, source: Any, reading: Mapping[str, Any]) -> Self:
        """What a family's function was given: a puzzle that is already made, or a source to read."""
        if not isinstance(source, Puzzle):
            return cls(source, **reading)
        lang = reading.get("lang", source._lang)
        if not isinstance(source, cls):
            raise refusal("bad-option", "other-family", lang, module=type(source).__module__)
        for name, value in reading.items():
            if name != "lang" and value is not None:
                raise refusal("bad-option", "already-read", lang, name=name)
        return source

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and columns. A graph's are those of its adjacency matrix."""
        return self._native.shape

    @property
    def state(self) -> Any:
        """Its start, as a heuristic is given it: the cells in reading order, a `(row, column)`, or a node's name."""
        return self._native.states("")[0]

    def _options(self, options: Mapping[str, Any]) -> dict[str, Any]:
        return {"lang": self._lang, **options}

    def _estimate(self, function: Estimate) -> Estimate:
        """A heuristic of the user's, as the engine calls it."""
        return function

    def _listing(self, items: File | Iterable[Any]) -> str:
        return listing(items, self._native.family, self._lang)

    def _own(self, options: Mapping[str, Any]) -> tuple[str, Estimate] | None:
        own = own_heuristic(options)
        return own and (own[0], self._estimate(own[1]))

    def _runs(self, runs: Iterable[Run] | None, options: Mapping[str, Any]) -> list[tuple[str, Any]]:
        for name in ("algorithm", "heuristic"):
            if options.get(name) is not None:
                raise bad_option(name, options[name], "in-runs", options["lang"])

        def read(run: Run) -> tuple[str, Any]:
            if isinstance(run, str):
                return run, None
            algorithm, function = ("astar", run) if callable(run) else run
            return algorithm, (named(function)[0], self._estimate(function))

        listed = [runs] if isinstance(runs, str) or callable(runs) else runs
        return [] if listed is None else [read(run) for run in listed]

    def _result(self, record: dict[str, Any], lang: str) -> Result:
        record["notes"] = self.notes + record["notes"]
        if self._format is not None:
            record["format"] = self._format
        return Result(record, self._native, lang)

    def solve(self, **options: Unpack[Options]) -> Result:
        """Search for a way from the start to the goal."""
        given = self._options(options)
        with job(given) as work:
            return self._result(json.loads(self._native.solve(work, self._own(given))), given["lang"])

    def first_moves(self, **limits: Unpack[Limits]) -> list[str]:
        """Every move that begins a shortest solution."""
        with limited_job(self._options(limits)) as work:
            return _native.first_moves(work, self._native)

    def count_solutions(self, **limits: Unpack[Limits]) -> int | float:
        """The exact number of shortest solutions, or `math.inf` if one can go round a cycle that costs nothing."""
        with limited_job(self._options(limits)) as work:
            digits = _native.Solutions(work, self._native).count
        return math.inf if digits is None else int(digits, 16)

    def solutions(self, **limits: Unpack[Limits]) -> Iterator[list[str]]:
        """The shortest solutions, each made as it is asked for. The search is over when this returns."""
        with limited_job(self._options(limits)) as work:
            return _native.Solutions(work, self._native)

    def trace(self, *, steps: int = DEFAULT_STEPS, **options: Unpack[Options]) -> Trace:
        """Run a textbook search, A* by default, and record its first `steps` expansions, 200,000 at most."""
        given = self._options(options)
        lang = given["lang"]
        with job(given) as work:
            record, study = self._native.trace(work, self._own(given), count("steps", steps, lang))
        return Trace(self._result(json.loads(record), lang), study, lang)

    def compare(self, runs: Iterable[Run] | None = None, **options: Unpack[Options]) -> Comparison:
        """Search once for each run, or for the family's usual ones.

        A run is text, such as `"astar:manhattan:weight=2"`; a heuristic of your own, for A*; or a pair such as
        `("greedy", my_h)`. With no limit given, each stops after two million expansions.
        """
        given = self._options(options)
        lang = given["lang"]
        with job(given) as work:
            records, study = self._native.compare(work, self._runs(runs, given))
        rows = []
        for record in json.loads(records):
            run, branching = record.pop("run"), record.pop("branching")
            rows.append(Row(run, self._result(record, lang), branching))
        return Comparison(rows, study, lang)

    def audit(self, **options: Unpack[Options]) -> Audit:
        """Hold the `heuristic` against the true distance of every state that can reach the goal."""
        given = self._options(options)
        with job(given) as work:
            found, study = self._native.audit(work, self._own(given))
        return read_audit(json.loads(found), self._native.family, study, given["lang"])

    def grade(self, expansions: File | Iterable[Any], *, columns: Columns = None, **options: Unpack[Options]) -> Grade:
        """Whether the search, A* by default, could take these states from OPEN in this order, under any tie-break.

        They are states as a heuristic is given them, or what a program printed, or a `Path` to that. For a table,
        `columns={"node": header}` names the column of the states.
        """
        given = self._options(options)
        with job(given) as work:
            found = self._native.grade(work, self._own(given), self._listing(expansions), written_columns(columns))
        return Grade(**json.loads(found))

    def grade_count(self, expanded: int, **options: Unpack[Options]) -> CountCheck:
        """Whether any tie-break expands exactly this many nodes, and which conventions do."""
        given = self._options(options)
        with job(given) as work:
            found = json.loads(
                self._native.grade_count(work, self._own(given), count("expanded", expanded, given["lang"]))
            )
        found["conventions"] = [Match(**match) for match in found["conventions"]]
        return CountCheck(**found)

    def check(self, moves: File | Iterable[Any], **limits: Unpack[Limits]) -> Mark:
        """Replay an answer, given as its moves or as the states that it passes. An illegal move raises `Error`."""
        with limited_job(self._options(limits)) as work:
            found = json.loads(self._native.check(work, self._listing(moves)))
        return Mark(found["status"], found["moves"], found["cost"], found.get("optimum"), found.get("excess"))

    def report(
        self,
        runs: Iterable[Run] | None = None,
        *,
        file: File,
        sections: Iterable[str] | None = None,
        steps: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        """Write a lab report to hand in, as `compare --report` does: `.docx` or `.html`.

        Args:
            runs: As for `compare`. The first `steps` of each are shown.
            sections: Those of `--sections`.
        """
        given = self._options(options)
        shown = None if steps is None else count("steps", steps, given["lang"])
        chosen = None if sections is None else list(sections)
        with job(given) as work:
            _native.coursework(work, self._native, self._runs(runs, given), chosen, shown, file)

    def sheet(self, *, file: File, **options: Unpack[Options]) -> None:
        """Write the solution, move by move, as an HTML sheet to print."""
        given = self._options(options)
        refuse_function(given)
        with job(given) as work:
            _native.solution_sheet(work, self._native, file)

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native.describe())

    def __repr__(self) -> str:
        facts = json.loads(self._native.describe())
        if self._native.family == "maze":
            return f"<maze.Puzzle shape={self.shape}, start={self.state}, diagonals={facts['diagonals']!r}>"
        lanes = ", lanes=True" if facts.get("lanes") else ""
        return f"<{self._native.family}.Puzzle {facts['start']!r}, goal={facts['goal']!r}{lanes}>"

    def _repr_html_(self) -> str | None:
        rows, columns = self.shape
        if self._native.family in ("maze", "graph"):
            picture = self._native.picture("") if rows * columns <= MAX_DRAWN_CELLS else None
            return picture and _drawing.on_paper(picture)
        facts = json.loads(self._native.describe())
        ends = ("start", "goal")
        return _drawing.figures(
            (say(end, self._lang), _drawing.written_state(facts[end], self._native.family)) for end in ends
        )

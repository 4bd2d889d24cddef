"""The searches and the lab, which a puzzle of any family shares with a problem of your own."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._audit import Audit, read_audit
from ._comparison import Comparison, Row
from ._errors import bad_option
from ._files import Columns, File, written_columns
from ._grade import CountCheck, Grade, Match
from ._options import Estimate, Guide, Options, count, job
from ._result import Result
from ._trace import Trace

if TYPE_CHECKING:
    from typing_extensions import Unpack

Run: TypeAlias = str | Estimate | tuple[str, Estimate]
"""A run as `--run` writes it, such as `"astar:manhattan"`; a function, for A* with it; or an algorithm and one."""
Steps: TypeAlias = list[tuple[Any, Any]] | None
"""In a problem of the user's, each move of a solution with the state that it leads to."""

DEFAULT_STEPS = 10_000


class Searchable(ABC):
    """Its methods take the keywords of `Options`."""

    _lang: str
    # The search that a puzzle's file asks for.
    _search: str | None = None

    @property
    @abstractmethod
    def _form(self) -> str:
        """How its states are written: a family's name, `"cells"` for a maze's chosen notation, or `"text"`."""

    @abstractmethod
    def _subject(self, options: Mapping[str, Any]) -> _native.Puzzle | _native.Problem: ...

    @abstractmethod
    def _listing(self, items: File | Iterable[Any]) -> str: ...

    @abstractmethod
    def _result(self, record: dict[str, Any], lang: str, steps: Steps = None) -> Result: ...

    def _options(self, options: Mapping[str, Any]) -> dict[str, Any]:
        return {"lang": self._lang, **options}

    def _guide(self, function: Estimate) -> Guide:
        return Guide.of(function)

    def _own(self, options: Mapping[str, Any]) -> Guide | None:
        heuristic = options.get("heuristic")
        return self._guide(heuristic) if callable(heuristic) else None

    def _runs(self, runs: Iterable[Run] | None, options: Mapping[str, Any]) -> list[tuple[str, Guide | None]]:
        for name in ("algorithm", "heuristic"):
            if options.get(name) is not None:
                raise bad_option(name, options[name], "in-runs", options["lang"])

        def read(run: Run) -> tuple[str, Guide | None]:
            if isinstance(run, str):
                return run, None
            algorithm, function = ("astar", run) if callable(run) else run
            return algorithm, self._guide(function)

        listed = [runs] if isinstance(runs, str) or callable(runs) else runs
        return [] if listed is None else [read(run) for run in listed]

    def solve(self, **options: Unpack[Options]) -> Result:
        """Search for a way from the start to the goal."""
        given = self._options(options)
        with job(given, self._search) as work:
            record, steps = _native.solve(work, self._subject(given), self._own(given))
        return self._result(json.loads(record), given["lang"], steps)

    def trace(self, *, steps: int = DEFAULT_STEPS, **options: Unpack[Options]) -> Trace:
        """Run a textbook search, A* by default, and record its first `steps` expansions, 200,000 at most."""
        given = self._options(options)
        lang = given["lang"]
        with job(given, self._search) as work:
            record, way, study = _native.trace(
                work, self._subject(given), self._own(given), count("steps", steps, lang)
            )
        return Trace(self._result(json.loads(record), lang, way), study, lang)

    def compare(self, runs: Iterable[Run] | None = None, **options: Unpack[Options]) -> Comparison:
        """Search once for each run, or for the usual ones.

        A run is text, such as `"astar:manhattan:weight=2"`; a heuristic of your own, for A*; or a pair such as
        `("greedy", my_h)`. With no limit given, each stops after two million expansions.
        """
        given = self._options(options)
        lang = given["lang"]
        with job(given) as work:
            records, ways, study = _native.compare(work, self._subject(given), self._runs(runs, given))
        rows = []
        for record, steps in zip(json.loads(records), ways, strict=True):
            run, branching = record.pop("run"), record.pop("branching")
            rows.append(Row(run, self._result(record, lang, steps), branching))
        return Comparison(rows, study, lang)

    def audit(self, function: str | Estimate | None = None, /, **options: Unpack[Options]) -> Audit:
        """Hold a heuristic against the true distance of every state that can reach the goal.

        The heuristic is the first argument, or the keyword `heuristic`.
        """
        given = self._options(options if function is None else dict(heuristic=function, **options))
        with job(given, self._search) as work:
            found, study = _native.audit(work, self._subject(given), self._own(given))
        return read_audit(json.loads(found), self._form, study, given["lang"])

    def grade(self, expansions: File | Iterable[Any], *, columns: Columns = None, **options: Unpack[Options]) -> Grade:
        """Whether the search, A* by default, could take these states from OPEN in this order, under any tie-break.

        They are states as a heuristic is given them, or what a program printed, or a `Path` to that. For a table,
        `columns={"node": header}` names the column of the states.
        """
        given = self._options(options)
        handed = self._listing(expansions), written_columns(columns)
        with job(given, self._search) as work:
            return Grade(**json.loads(_native.grade(work, self._subject(given), self._own(given), handed)))

    def grade_count(self, expanded: int, **options: Unpack[Options]) -> CountCheck:
        """Whether any tie-break expands exactly this many nodes, and which conventions do."""
        given = self._options(options)
        handed = count("expanded", expanded, given["lang"])
        with job(given, self._search) as work:
            found = json.loads(_native.grade(work, self._subject(given), self._own(given), handed))
        found["conventions"] = [Match(**match) for match in found["conventions"]]
        return CountCheck(**found)

    def report(
        self,
        runs: Iterable[Run] | None = None,
        *,
        file: File,
        sections: Iterable[str] | None = None,
        steps: int | None = None,
        sample: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        """Write a lab report to hand in, as `compare --report` does: `.docx` or `.html`.

        Args:
            runs: As for `compare`. The first `steps` of each are shown.
            sections: Those of `--sections`.
            sample: Also compares the runs on this many random puzzles of each depth, as `Puzzle.sample` does.
        """
        given = self._options(options)
        shown = None if steps is None else count("steps", steps, given["lang"])
        drawn = None if sample is None else count("sample", sample, given["lang"])
        contents = None if sections is None else list(sections), shown, drawn
        with job(given) as work:
            _native.coursework(work, self._subject(given), self._runs(runs, given), contents, file)

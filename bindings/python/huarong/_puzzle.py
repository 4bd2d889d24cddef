"""What every family's puzzle can do."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from . import _drawing, _native, _options
from ._comparison import Mean, Sample
from ._errors import refusal
from ._files import File
from ._grade import Mark, Score, listing
from ._options import Limits, Options, job, limited_job, refuse_function
from ._result import MAX_DRAWN_CELLS, Result
from ._searches import Run, Searchable, Steps
from ._trace import number
from ._words import say

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

DEFAULT_SAMPLE = 100


class Puzzle(Searchable):
    """A start, a goal and rules. Make one as `tiles.Puzzle`, `blocks.Puzzle`, `maze.Puzzle` or `graph.Puzzle`.

    It does not change, and in a notebook it draws itself. Its methods take the keywords of `Options`.

    Attributes:
        notes: What was assumed to read it.
    """

    def __init__(self, reading: tuple[_native.Puzzle, str | None, list[str], str | None], lang: str) -> None:
        self._native, self._format, self.notes, self._search = reading
        self._lang = lang

    @classmethod
    def _of(cls, puzzle: _native.Puzzle, lang: str) -> Self:
        made = cls.__new__(cls)
        Puzzle.__init__(made, (puzzle, None, [], None), lang)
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

    @property
    def goal(self) -> Any:
        """Its goal, in the form of `state`, or a list if there are several. For blocks, `"?"` is any cell."""
        goals = self._native.goals()
        return goals[0] if len(goals) == 1 else goals

    @property
    def _form(self) -> str:
        return "cells" if self._native.cells else self._native.family

    def _subject(self, options: Mapping[str, Any]) -> _native.Puzzle:
        return self._native

    def _listing(self, items: File | Iterable[Any]) -> str:
        return listing(items, self._form, self._lang)

    def _result(self, record: dict[str, Any], lang: str, steps: Steps = None) -> Result:
        record["notes"] = self.notes + record["notes"]
        if self._format is not None:
            record["format"] = self._format
        return Result(record, self._native, lang)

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

    def check(self, moves: File | Iterable[Any], **limits: Unpack[Limits]) -> Mark:
        """Replay an answer, given as its moves or as the states that it passes. An illegal move raises `Error`."""
        with limited_job(self._options(limits)) as work:
            found = json.loads(self._native.check(work, self._listing(moves)))
        return Mark(found["status"], found["moves"], found["cost"], found.get("optimum"), found.get("excess"))

    def score(self, answer: File | bytes | Iterable[Any] | None, **limits: Unpack[Limits]) -> Score:
        """Play any answer as far as it can be played. A bad one never raises.

        The moves may stand in `<answer>` tags, in `\\boxed{}`, in a code fence or after `Answer:`.
        """
        try:
            text = (
                answer.decode(errors="replace")
                if isinstance(answer, bytes)
                else self._listing("" if answer is None else answer)
            )
        except TypeError:
            text = str(answer)
        with limited_job(self._options(limits)) as work:
            found = json.loads(self._native.score(work, text.encode(errors="replace").decode()))
        remaining = number(found["remaining"]) if "remaining" in found else None
        return Score(found["status"], found["played"], remaining, found["moves"], found["cost"], found.get("reason"))

    def sample(
        self, runs: Iterable[Run] | None = None, *, count: int = DEFAULT_SAMPLE, **options: Unpack[Options]
    ) -> Sample:
        """Average each run, as for `compare`, over `count` seeded puzzles like this one at each of some depths.

        It gives the rate of success of a search that may give up. It takes tiles, and Huarong Dao.
        """
        given = self._options(options)
        lang = given["lang"]
        with job(given) as work:
            text, study = _native.sample(
                work, self._native, self._runs(runs, given), _options.count("count", count, lang)
            )
        found = json.loads(text)
        return Sample([Mean(**mean) for mean in found["means"]], found["timed_out"], study, lang)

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

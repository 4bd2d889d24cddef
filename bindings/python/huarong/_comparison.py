"""Several searches of one puzzle, side by side."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from . import _drawing, _native
from ._result import Result
from ._words import say


class _Tabular(ABC):
    @abstractmethod
    def _table(self) -> list[list[str]]:
        """The headings, and then the rows."""

    def __repr__(self) -> str:
        return _drawing.plain_table(self._table())

    def _repr_html_(self) -> str:
        headings, *rows = self._table()
        return _drawing.table(headings, rows)


@dataclass(frozen=True)
class Row:
    """One run of a comparison. `branching` is its effective branching factor, b*, where that has a meaning."""

    run: str
    result: Result
    branching: float | None


@dataclass(frozen=True, repr=False)
class Comparison(_Tabular):
    """A row for each run, in the order asked for. It prints as a table."""

    rows: list[Row]
    _study: _native.Study = field(compare=False)
    _lang: str = field(compare=False)

    def _table(self) -> list[list[str]]:
        def cells(row: Row) -> list[str]:
            result = row.result
            return [
                row.run,
                "stuck" if result.limit == "stuck" else result.status,
                "" if result.cost is None else f"{result.cost:g}",
                say("yes" if result.optimal else "no", self._lang),
                f"{result.stats.expanded:,}",
                f"{result.stats.generated:,}",
                "" if row.branching is None else f"{row.branching:.2f}",
            ]

        return [say("columns", self._lang).split("|"), *map(cells, self.rows)]


@dataclass(frozen=True)
class Mean:
    """One run on the puzzles of one depth. The means are `None` if a limit kept it from trying them all.

    Attributes:
        success: The share of the `boards` that it solved, from 0 to 1.
        length: The mean length of the solutions that it found.
    """

    depth: int
    run: str
    boards: int
    solved: int
    success: float | None
    length: float | None
    expanded: float | None
    generated: float | None
    branching: float | None
    seconds: float | None = field(compare=False)


@dataclass(frozen=True, repr=False)
class Sample(_Tabular):
    """Several searches, averaged over random puzzles of each depth. It prints as a table.

    Attributes:
        timed_out: Whether the `timeout`, which holds for the whole sample, left some of it undone.
    """

    means: list[Mean]
    timed_out: bool
    _study: _native.Study = field(compare=False)
    _lang: str = field(compare=False)

    def _table(self) -> list[list[str]]:
        def cells(mean: Mean) -> list[str]:
            figures = [(mean.success, ".0%"), (mean.length, ".1f"), (mean.expanded, ",.1f"), (mean.branching, ".2f")]
            return [
                str(mean.depth),
                mean.run,
                *("" if value is None else format(value, form) for value, form in figures),
            ]

        return [say("sample-columns", self._lang).split("|"), *map(cells, self.means)]

"""Several searches of one puzzle, side by side."""

from dataclasses import dataclass, field

from . import _drawing, _native
from ._result import Result
from ._words import say


@dataclass(frozen=True)
class Row:
    """One run of a comparison. `branching` is its effective branching factor, b*, where that has a meaning."""

    run: str
    result: Result
    branching: float | None


@dataclass(frozen=True, repr=False)
class Comparison:
    """A row for each run, in the order asked for. It prints as a table."""

    rows: list[Row]
    _study: _native.Study = field(compare=False)
    _lang: str = field(compare=False)

    def _table(self) -> list[list[str]]:
        def cells(row: Row) -> list[str]:
            result = row.result
            return [
                row.run,
                result.status,
                "" if result.cost is None else f"{result.cost:g}",
                say("yes" if result.optimal else "no", self._lang),
                f"{result.stats.expanded:,}",
                f"{result.stats.generated:,}",
                "" if row.branching is None else f"{row.branching:.2f}",
            ]

        return [say("columns", self._lang).split("|"), *map(cells, self.rows)]

    def __repr__(self) -> str:
        table = self._table()
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return "\n".join("  ".join(map(str.ljust, cells, widths)).rstrip() for cells in table)

    def _repr_html_(self) -> str:
        headings, *rows = self._table()
        return _drawing.table(headings, rows)

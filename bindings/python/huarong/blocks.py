"""Sliding blocks: Huarong Dao, car parks, and any layout up to 16x16.

A layout is a level's name, any text that the command line reads, a `Path`, or rows of labels with `"."` for an empty
cell. It can also be a picture: an image file, a Pillow image or an array of RGB pixels. A heuristic of your own takes
each cell's label, as a flat tuple.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from . import _native, _puzzle
from ._arrays import Source, array_of, content, is_tile
from ._audit import Audit
from ._boards import checked_shape
from ._camera import Corners, corners_text, picture_file
from ._comparison import Comparison
from ._errors import refusal
from ._options import (
    Distance,
    Lang,
    Limits,
    Options,
    distance_range,
    job,
    limited_job,
    refuse_unknown,
    seed_or_random,
    split,
)
from ._result import Result
from ._searches import DEFAULT_STEPS, Run
from ._trace import Trace

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Census",
    "Keywords",
    "Level",
    "Puzzle",
    "Reading",
    "audit",
    "census",
    "compare",
    "levels",
    "new",
    "solve",
    "trace",
]


class Reading(TypedDict, total=False):
    """The keywords that say how to read a layout.

    Attributes:
        goal: A layout of the pieces that matter. Huarong Dao and car parks have their own.
        shape: In a picture, `(5, 4)` is Huarong Dao and `(6, 6)` is a car park.
        corners: The corners of the playing area in a picture, clockwise from the top left: four `(x, y)` pairs, or
            `"X,Y X,Y X,Y X,Y"`.
        metric: What counts as one move.
        lanes: Whether long pieces move only lengthwise, as cars do.
        legend: What the symbols mean, as in `"empty=@,goal=X"`.
    """

    goal: Source | None
    shape: tuple[int, int] | None
    corners: Corners | None
    metric: Literal["moves", "slides", "steps"] | None
    lanes: bool | None
    legend: str | None
    format: str | None
    encoding: str | None


class Keywords(Reading, Options, total=False):
    """All the keywords of `Reading` and of `huarong.Options`."""


class Level(NamedTuple):
    """A built-in layout. Either name stands for it, and `par` is its least number of moves, if it can be solved."""

    chinese_name: str
    latin_name: str
    par: int | None


class Census(NamedTuple):
    """The positions that can be reached from a layout. Like pieces are not told apart, and mirror images are.

    Attributes:
        at_distance: How many lie 0, 1, 2... moves from the goal. It is empty if the goal cannot be reached.
        hardest: The same puzzle, begun at a position that is farthest from the goal.
    """

    positions: int
    at_distance: list[int]
    hardest: Puzzle | None


def _text(layout: Source, lang: str) -> bytes:
    if (text := content(layout)) is not None:
        return text

    def label(cell: object) -> str:
        if isinstance(cell, str):
            return cell
        if not is_tile(cell) and cell != -1:
            raise refusal("unknown-token", "not-a-label", lang, value=repr(cell))
        return f"{cell:.0f}"

    cells = array_of(layout, lang)
    if cells.ndim not in (1, 2):
        raise refusal("size-mismatch", "not-a-board", lang, shape=cells.shape)
    # A list of strings is one of rows, and so has a single column.
    rows = cells.reshape(len(cells), -1).tolist() if cells.size else []
    return "\n".join(" ".join(map(label, row)) for row in rows).encode()


class Puzzle(_puzzle.Puzzle):
    """A layout, its goal and its rules. It takes the keywords of `Reading`."""

    def __init__(self, layout: Source, *, lang: Lang = "en", **reading: Unpack[Reading]) -> None:
        refuse_unknown(reading, Reading.__annotations__)
        given: dict[str, Any] = dict(reading)
        goal = given.pop("goal", None)
        goal_text = None if goal is None else _text(goal, lang).decode()
        given["corners"] = corners_text(given.get("corners"), lang)
        if given.get("shape") is not None:
            given["shape"] = checked_shape(given["shape"], lang)
        source = picture_file(layout) or _text(layout, lang)
        super().__init__(_native.read_blocks(source, goal=goal_text, lang=lang, **given), lang)

    def census(self, **limits: Unpack[Limits]) -> Census:
        """Go through every position that is connected to this one."""
        given = self._options(limits)
        with job(given) as work:
            positions, at_distance, hardest = _native.census(work, self._native)
        return Census(positions, at_distance, None if hardest is None else self._of(hardest, given["lang"]))


def solve(layout: Source | Puzzle, **keywords: Unpack[Keywords]) -> Result:
    """Solve a layout, by default in the fewest moves.

    >>> solve("横刀立马").length
    81
    """
    reading, options = split(keywords, Reading.__annotations__)
    return Puzzle._given(layout, reading).solve(**options)


def trace(layout: Source | Puzzle, *, steps: int = DEFAULT_STEPS, **keywords: Unpack[Keywords]) -> Trace:
    """Watch a textbook search of a layout. See `huarong.Puzzle.trace`."""
    reading, options = split(keywords, Reading.__annotations__)
    return Puzzle._given(layout, reading).trace(steps=steps, **options)


def compare(layout: Source | Puzzle, runs: Iterable[Run] | None = None, **keywords: Unpack[Keywords]) -> Comparison:
    """Search a layout in several ways. See `huarong.Puzzle.compare`."""
    reading, options = split(keywords, Reading.__annotations__)
    return Puzzle._given(layout, reading).compare(runs, **options)


def audit(layout: Source | Puzzle, **keywords: Unpack[Keywords]) -> Audit:
    """Hold the `heuristic` against the true distance of each position of a layout. See `huarong.Puzzle.audit`."""
    reading, options = split(keywords, Reading.__annotations__)
    return Puzzle._given(layout, reading).audit(**options)


def census(layout: Source | Puzzle, **keywords: Unpack[Keywords]) -> Census:
    """Count the positions of a layout by their distance from the goal, and find the hardest start.

    >>> census("横刀立马").positions
    25955
    """
    reading, limits = split(keywords, Reading.__annotations__)
    return Puzzle._given(layout, reading).census(**limits)


def levels() -> list[Level]:
    """The built-in layouts."""
    return [Level(*level) for level in _native.levels()]


def new(
    *,
    shape: tuple[int, int] | None = None,
    distance: Distance | None = None,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Puzzle:
    """Make a puzzle that can be solved, in exactly `distance` moves if that is given. That can be `(least, most)`.

    It is a layout of Huarong Dao, whose `shape` is (5, 4), or a car park if `shape` is (6, 6).
    """
    lang = limits.get("lang", "en")
    extent = None if shape is None else checked_shape(shape, lang)
    moves = distance_range(distance, lang)
    with limited_job(limits) as work:
        return Puzzle._of(_native.new_layout(work, extent, moves, seed_or_random(seed, lang)), lang)

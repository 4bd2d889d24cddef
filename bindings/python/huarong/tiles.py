"""Numbered sliding tiles: the 8-puzzle, the 15-puzzle, and every size up to 64x64.

A board is rows of numbers with 0 for the blank: a list, an array, any text that the command line reads, or a `Path`.
It can also be a picture: an image file, a Pillow image or an array of RGB pixels.
A goal is a board too, or `"ordered"`, `"spiral"`, `"blank-first"` or `"snake"`. A heuristic of your own takes the
cells as a flat tuple.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _boards, _native, _options, _puzzle
from ._arrays import Source
from ._audit import Audit
from ._camera import Corners, corners_text, picture_file
from ._comparison import Comparison
from ._errors import bad_option, refusal
from ._options import Distance, Estimate, Lang, Limits, Options, job, limited_job, refuse_unknown, seed_or_random, split
from ._quick_result import QuickResult
from ._result import Result
from ._searches import DEFAULT_STEPS, Run
from ._trace import Trace

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Keywords", "Puzzle", "Reading", "audit", "best_moves", "compare", "distances", "new", "solve", "trace"]

DEFAULT_SHAPE = (3, 3)
DEFAULT_BATCH_SIZE = 1000
# A board of so few cells, with no other keyword, is solved without a job.
MAX_SMALL_CELLS = 9
ONLY_GOAL = frozenset(["goal"])

BatchEstimate: TypeAlias = Callable[[NDArray[np.int16]], ArrayLike]
"""A heuristic that takes an `(n, rows, columns)` array, and gives `n` numbers."""
Metric: TypeAlias = Literal["single", "multi"]


class Reading(TypedDict, total=False):
    """The keywords that say how to read a board.

    Attributes:
        goal: By default, the one that the text gives, or else `"ordered"`.
        shape: For a flat list that is not square, or a picture.
        corners: The corners of the playing area in a picture, clockwise from the top left: four `(x, y)` pairs, or
            `"X,Y X,Y X,Y X,Y"`.
        metric: Whether a move is one tile, or a push of any number in one line, written `L` or `L3`.
        notation: Whether a move names the way that the blank goes, the way that a tile goes, or the tile.
    """

    goal: Source | None
    shape: tuple[int, int] | None
    corners: Corners | None
    metric: Metric | None
    notation: Literal["blank", "tile", "number"] | None
    format: str | None
    encoding: str | None


class Keywords(Reading, Options, total=False):
    """All the keywords of `Reading` and of `huarong.Options`."""


def _is_multi(metric: str | None, lang: str) -> bool:
    if metric not in (None, "single", "multi"):
        raise bad_option("metric", metric, "not-a-metric", lang)
    return metric == "multi"


class Puzzle(_puzzle.Puzzle):
    """A board and its goal. It takes the keywords of `Reading`."""

    def __init__(self, board: Source, *, lang: Lang = "en", **reading: Unpack[Reading]) -> None:
        refuse_unknown(reading, Reading.__annotations__)
        given: dict[str, Any] = dict(reading)
        goal = given.pop("goal", None)
        shape = given.pop("shape", None)
        given["corners"] = corners_text(given.get("corners"), lang)
        multi = _is_multi(given.pop("metric", None), lang)
        read = _native.read_tiles(
            picture_file(board) or _boards.text_of(board, lang),
            goal=None if goal is None else _boards.goal_text(goal, lang),
            shape=None if shape is None else _boards.checked_shape(shape, lang),
            multi=multi,
            lang=lang,
            **given,
        )
        super().__init__(read, lang)

    def solve(
        self,
        *,
        batch_heuristic: BatchEstimate | None = None,
        batch_size: int = DEFAULT_BATCH_SIZE,
        **options: Unpack[Options],
    ) -> Result:
        """Search for a way from the start to the goal.

        Args:
            batch_heuristic: Runs batch weighted A*, which expands the best `batch_size` nodes at a time and makes one
                call for all their new children. With `algorithm="beam"`, it runs a beam that is `batch_size` wide.
        """
        if batch_heuristic is None:
            return super().solve(**options)
        given = self._options(options)
        lang = given["lang"]
        for name in ("heuristic", "width"):
            if given.get(name) is not None:
                raise bad_option(name, given[name], "batch-alone", lang)
        if self._native.is_multi:
            raise bad_option("metric", "multi", "batch-alone", lang)
        shape = self.shape

        def estimate(cells: NDArray[np.uint16]) -> NDArray[np.float64]:
            boards = cells.view(np.int16).reshape(-1, *shape)
            found = np.asarray(batch_heuristic(boards), dtype=np.float64)
            if found.size != len(boards):
                raise refusal("bad-cost", "batch-shape", lang, count=len(boards), shape=found.shape)
            return found.flatten()

        size = _options.count("batch_size", batch_size, lang, 1)
        with job(given) as work:
            record = _native.solve_in_batches(work, self._native, (_options.name_of(batch_heuristic), estimate), size)
        return self._result(json.loads(record), lang)

    def prove(self, checkpoint: str | os.PathLike[str], **options: Unpack[Options]) -> Result:
        """Find a shortest solution, keeping the work in a file and going on from what is there.

        The file is the same as that of `--checkpoint` and of `huarong.distributed.solve`. One that is damaged, or
        is of another puzzle, raises `Error`, and one that another run is using raises `OSError`.
        """
        given = self._options(options)
        _options.refuse_function(given)
        with job(given) as work:
            return self._result(json.loads(_native.prove(work, self._native, checkpoint)), given["lang"])


def solve(
    board: Source | Puzzle,
    *,
    checkpoint: str | os.PathLike[str] | None = None,
    batch_heuristic: BatchEstimate | None = None,
    batch_size: int = DEFAULT_BATCH_SIZE,
    **keywords: Unpack[Keywords],
) -> Result:
    """Solve a board: optimally up to 16 cells, and beyond that as well as a second allows, unless `optimal`.

    >>> solve("283164705", goal="spiral", heuristic="misplaced").stats.expanded
    6

    Args:
        checkpoint: A file that keeps the work of a long proof. See `Puzzle.prove`.
        batch_heuristic: A heuristic that takes many boards at once, as a neural network does. See `Puzzle.solve`.
    """
    if checkpoint is None and batch_heuristic is None and keywords.keys() <= ONLY_GOAL:
        is_small_array = type(board) is np.ndarray and board.size <= MAX_SMALL_CELLS
        found = _native.solve_small(board.tolist() if is_small_array else board, keywords.get("goal"))  # type: ignore[union-attr]
        if found is not None:
            return QuickResult(found)
    reading, options = split(keywords, Reading.__annotations__)
    puzzle = Puzzle._given(board, reading)
    if checkpoint is None:
        return puzzle.solve(batch_heuristic=batch_heuristic, batch_size=batch_size, **options)
    if batch_heuristic is not None:
        raise bad_option("checkpoint", checkpoint, "batch-alone", options.get("lang", puzzle._lang))
    return puzzle.prove(checkpoint, **options)


def trace(board: Source | Puzzle, *, steps: int = DEFAULT_STEPS, **keywords: Unpack[Keywords]) -> Trace:
    """Watch a textbook search of a board. See `huarong.Puzzle.trace`."""
    reading, options = split(keywords, Reading.__annotations__)
    return Puzzle._given(board, reading).trace(steps=steps, **options)


def compare(board: Source | Puzzle, runs: Iterable[Run] | None = None, **keywords: Unpack[Keywords]) -> Comparison:
    """Search a board in several ways. See `huarong.Puzzle.compare`."""
    reading, options = split(keywords, Reading.__annotations__)
    return Puzzle._given(board, reading).compare(runs, **options)


def _specimen(goal: Source, shape: tuple[int, int] | None, lang: Lang) -> _native.Puzzle:
    """Any puzzle with this goal. Without a shape, a goal that is a board gives its own."""
    if shape is None:
        shape = DEFAULT_SHAPE if _boards.is_name(goal) else Puzzle(goal, lang=lang).shape
    return _boards.specimen(goal, _boards.checked_shape(shape, lang), lang)


def audit(
    heuristic: str | Estimate,
    *,
    goal: Source = "ordered",
    shape: tuple[int, int] | None = None,
    count_blank: bool = False,
    **limits: Unpack[Limits],
) -> Audit:
    """Hold a heuristic against the true distance of every board: 3x3 by default, and up to 10 cells.

    >>> audit("2 * manhattan").admissible
    False
    """
    refuse_unknown(limits, Limits.__annotations__)
    lang = limits.get("lang", "en")
    puzzle = Puzzle._of(_specimen(goal, shape, lang), lang)
    return puzzle.audit(heuristic=heuristic, count_blank=count_blank, **limits)


def new(
    *,
    shape: tuple[int, int] | None = None,
    count: int | None = None,
    distance: Distance | None = None,
    metric: Metric = "single",
    goal: Source = "ordered",
    seed: int | None = None,
    distinct: bool = False,
    expanded: tuple[int, int] | None = None,
    heuristic: str | None = None,
    **limits: Unpack[Limits],
) -> NDArray[np.int16]:
    """Make solvable boards, 3x3 by default. A seed gives the same ones as on the command line, in every release.

    Args:
        count: The result has shape `(count, rows, columns)`. Without one, it is a single board.
        distance: Each board is proved to be exactly this many moves from the goal. With `(least, most)`, each of
            those distances is as likely as any other. Without one, every solvable board is.
        distinct: Makes no board twice.
        expanded: Keeps only boards on which A*, with this `heuristic`, expands from so many to so many nodes.
    """
    lang = limits.get("lang", "en")
    specimen = _specimen(goal, shape, lang)
    number = 1 if count is None else _options.count("count", count, lang)
    moves = _options.distance_range(distance, lang)
    with limited_job(limits, heuristic=heuristic if expanded else None) as work:
        counted = moves, _is_multi(metric, lang)
        cells = _native.new_boards(work, specimen, number, counted, seed_or_random(seed, lang), (distinct, expanded))
    return cells.view(np.int16).reshape(specimen.shape if count is None else (number, *specimen.shape))


def distances(
    boards: ArrayLike,
    *,
    goal: Source = "ordered",
    shape: tuple[int, int] | None = None,
    metric: Metric = "single",
    tables: Literal["default", "large"] | None = None,
    **limits: Unpack[Limits],
) -> NDArray[np.int32]:
    """The exact number of moves from each board to the goal, or -1 where it cannot be reached. It uses every core.

    >>> distances([[[1, 2], [0, 3]], [[2, 1], [3, 0]]]).tolist()
    [1, -1]

    Args:
        boards: Their rows and columns are the last two axes, or their cells the last one. The result has the others.
        shape: For flat boards that are not square.

    Raises:
        LimitError: If any board meets a limit, since a distance that is not proved is never given.
    """
    lang = limits.get("lang", "en")
    stack = _boards.stacked(boards, shape, lang)
    specimen = _boards.specimen(goal, stack.shape[-2:], lang)
    with limited_job(limits, tables=tables) as work:
        bad, found = _native.distances(work, specimen, stack.ravel(), _is_multi(metric, lang))
    if bad is not None:
        _boards.check(stack, bad, lang)
    return found.reshape(stack.shape[:-2])


def best_moves(
    boards: ArrayLike,
    *,
    goal: Source = "ordered",
    shape: tuple[int, int] | None = None,
    tables: Literal["default", "large"] | None = None,
    **limits: Unpack[Limits],
) -> NDArray[np.bool_]:
    """Which of the blank's moves begin a shortest solution: a last axis of four, in the order L U R D.

    All four are false at the goal, and where it cannot be reached. The rest is as for `distances`.

    >>> best_moves([[0, 3], [2, 1]]).tolist()
    [False, False, True, True]
    """
    lang = limits.get("lang", "en")
    stack = _boards.stacked(boards, shape, lang)
    specimen = _boards.specimen(goal, stack.shape[-2:], lang)
    with limited_job(limits, tables=tables) as work:
        bad, found = _native.best_moves(work, specimen, stack.ravel())
    if bad is not None:
        _boards.check(stack, bad, lang)
    return found.reshape((*stack.shape[:-2], 4))

"""Takes what users pass as a grid's cells: one, several, an array of them, or an index as NumPy has it."""

import operator
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import array_of
from ._errors import refusal

Cell: TypeAlias = tuple[int, int]
Cells: TypeAlias = Cell | Iterable[Cell] | NDArray[np.integer[Any]]
Shape: TypeAlias = tuple[int, int]


def cell_of(value: Any, lang: str) -> Cell:
    try:
        row, column = map(operator.index, value)
    except (TypeError, ValueError):
        raise refusal("bad-option", "not-a-cell", lang, value=repr(value)) from None
    return row, column


def end_of(value: Any, shape: Shape, lang: str) -> Cell:
    """A start or a goal. A negative number is outside, since it comes of a step over the edge."""
    row, column = cell_of(value, lang)
    if not (0 <= row < shape[0] and 0 <= column < shape[1]):
        raise refusal("outside-map", "outside", lang, cell=(row, column), shape=shape)
    return row, column


def goals_of(goal: Any, shape: Shape, lang: str) -> list[Cell]:
    """One cell, or several."""
    parts = list(goal) if isinstance(goal, Iterable) else [goal]
    if not parts:
        raise refusal("no-goal", "no-goal", lang)
    if isinstance(goal, tuple) and len(parts) == 2 and all(isinstance(part, np.ndarray) for part in parts):
        raise refusal("ambiguous", "two-arrays", lang)
    is_one = np.ndim(parts[0]) == 0
    return [end_of(cell, shape, lang) for cell in ([tuple(parts)] if is_one else parts)]


def _ends_array(cells: Any, shape: Shape, lang: str) -> NDArray[np.uintp]:
    if isinstance(cells, tuple) and len(cells) == 2 and all(isinstance(part, np.ndarray) for part in cells):
        raise refusal("ambiguous", "two-arrays", lang)
    array = array_of(cells, lang)
    if array.shape in ((0,), (0, 2)):
        return np.zeros((0, 2), np.uintp)
    if array.dtype.kind not in "iu" or array.ndim not in (1, 2) or array.shape[-1] != 2:
        raise refusal("bad-option", "not-cells", lang, shape=array.shape, dtype=array.dtype)
    # A negative number becomes a huge one.
    ends = array.astype(np.uintp)
    is_outside = (ends[..., 0] >= shape[0]) | (ends[..., 1] >= shape[1])
    if is_outside.any():
        end_of(array[is_outside][0], shape, lang)
    return ends


def pairs_of(starts: Any, goals: Any, shape: Shape, lang: str) -> NDArray[np.uintp]:
    """A row for each start and its goal. Either may be a single cell, which all the queries then share."""
    first, second = (_ends_array(cells, shape, lang) for cells in (starts, goals))
    if first.ndim == second.ndim == 2 and len(first) != len(second):
        raise refusal("size-mismatch", "unequal-ends", lang, starts=len(first), goals=len(second))
    return np.ascontiguousarray(np.hstack(np.broadcast_arrays(np.atleast_2d(first), np.atleast_2d(second))))


def indexed(index: Any, shape: Shape, lang: str) -> tuple[NDArray[np.uintp], NDArray[np.uintp]]:
    """The row and the column of each cell that an index picks from an array of this shape."""
    if isinstance(index, list) and len(index) == 2 and all(isinstance(part, int | np.integer) for part in index):
        index = tuple(index)
    elif isinstance(index, np.ndarray) and index.shape == (2,) and index.dtype.kind in "iu":
        index = tuple(index.tolist())
    elif isinstance(index, list | np.ndarray) and np.ndim(index) == 2 and np.asarray(index).dtype.kind in "iu":
        # NumPy would take a list of cells, such as a path, for whole rows.
        raise refusal("ambiguous", "cells-or-rows", lang)
    rows, columns = (np.broadcast_to(axis, shape) for axis in np.indices(shape, np.uintp, sparse=True))
    try:
        return np.asarray(rows[index]), np.asarray(columns[index])
    except IndexError as error:
        raise refusal("outside-map", "bad-index", lang, shape=shape, cause=error) from None

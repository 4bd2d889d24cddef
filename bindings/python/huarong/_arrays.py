"""Takes what users pass as files and arrays. A value that does not fit is an error, never wrapped or rounded."""

import os
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import refusal
from ._files import read_file

Source: TypeAlias = str | bytes | os.PathLike[str] | ArrayLike
"""A puzzle's text, a file's content, a `Path`, or cells in a list or an array."""

MAX_TILE = 2**16 - 1
# The types of cost that the engine reads as they are.
PACKED_TYPES = frozenset(map(np.dtype, [np.float32, np.float64, np.uint8, np.int32, np.int64]))


def content(source: Source) -> bytes | None:
    """The bytes of a text or a file, or `None` for cells."""
    if isinstance(source, os.PathLike):
        return read_file(source)
    if isinstance(source, str):
        return source.encode()
    return bytes(source) if isinstance(source, bytes | bytearray) else None


def array_of(cells: Any, lang: str) -> NDArray[Any]:
    # Asking NumPy would import its masked arrays, which few callers have.
    if np.any(getattr(cells, "_mask", False)):
        raise refusal("unknown-token", "masked", lang)
    try:
        return np.asarray(cells)
    except ValueError:
        raise refusal("ragged-rows", "ragged", lang) from None


def is_tile(value: Any) -> bool:
    try:
        return bool(value == int(value) and 0 <= value <= MAX_TILE)
    except (TypeError, ValueError, OverflowError):
        return False


def tiles_of(cells: Any, lang: str) -> NDArray[np.uint16]:
    """Cells of any type and order as the engine's, in rows."""
    array = array_of(cells, lang)
    if array.dtype.kind in "biuf":
        with np.errstate(invalid="ignore"):
            tiles = array.astype(np.uint16, order="C")
        misfits = array[tiles != array][:1].tolist()
    else:
        misfits = [value for value in array.ravel().tolist() if not is_tile(value)]
        tiles = np.zeros(0, np.uint16) if misfits else array.astype(np.uint16, order="C")
    if misfits:
        raise refusal("tile-out-of-range", "not-whole", lang, value=repr(misfits[0]))
    return tiles


def costs_of(cells: Any, lang: str) -> NDArray[np.float64]:
    array = array_of(cells, lang)
    is_real = array.dtype.kind in "biuf"
    with np.errstate(all="ignore"):
        costs = array.astype(np.float64, copy=False) if is_real else None
        # Only a type of 64 bits or more can hold what float64 does not.
        may_differ = costs is not array and array.itemsize >= 8
        if costs is None or (may_differ and not np.array_equal(costs.astype(array.dtype), array, equal_nan=True)):
            raise refusal("bad-cost", "not-costs", lang, dtype=array.dtype)
    # The engine reads it in place, which needs it aligned.
    return np.require(costs, requirements="A")


def packable(cells: Any, lang: str) -> NDArray[Any]:
    """Costs of a type and in an order that the engine reads in place. They are copied only if they must be."""
    array = cells if type(cells) is np.ndarray else array_of(cells, lang)
    if array.dtype not in PACKED_TYPES:
        if array.dtype.kind in "biu" and array.itemsize <= 2:
            array = array.astype(np.uint8 if array.dtype.kind == "b" else np.int32, order="C")
        else:
            array = costs_of(array, lang)
    flags = array.flags
    return array if flags.c_contiguous and flags.aligned else np.require(array, requirements=["C", "A"])

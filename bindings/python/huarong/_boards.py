"""Arrays of many boards of tiles."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Source, content, tiles_of
from ._errors import Error, refusal
from ._options import count

MAX_SIDE = 2**16


def checked_shape(shape: Any, lang: str) -> tuple[int, int]:
    rows, columns = (count("shape", side, lang, 1, MAX_SIDE) for side in shape)
    return rows, columns


def text_of(board: Source, lang: str) -> bytes:
    """A board as the engine reads it. A flat list gets its shape there."""
    if (text := content(board)) is not None:
        return text
    tiles = tiles_of(board, lang)
    if tiles.ndim == 1:
        return " ".join(map(str, tiles.tolist())).encode()
    if tiles.ndim != 2:
        raise refusal("size-mismatch", "not-a-board", lang, shape=tiles.shape)
    return _native.write_board(tiles.shape, tiles.ravel().tolist(), lang).encode()


def goal_text(goal: Source, lang: str) -> str:
    """A goal as the engine reads it. In a name, `_` may stand for `-`, as it does in keywords."""
    text = text_of(goal, lang).decode()
    return text.replace("_", "-") if is_name(text) else text


def is_name(goal: Source) -> bool:
    return isinstance(goal, str) and goal.replace("-", "").replace("_", "").isalpha()


def specimen(goal: Source, shape: tuple[int, int], lang: str) -> _native.Puzzle:
    """Any puzzle of this shape, with this goal."""
    rows, columns = shape
    # Too large a shape is refused by its size, before its cells are looked at.
    start = _native.write_board(shape, list(range(min(rows * columns, MAX_SIDE))), lang)
    return _native.read_tiles(start.encode(), goal=goal_text(goal, lang), shape=shape, lang=lang)[0]


def stacked(boards: Any, shape: tuple[int, int] | None, lang: str) -> NDArray[np.uint16]:
    """The boards, with rows and columns as the last two axes."""
    tiles = tiles_of(boards, lang)
    cells = tiles.shape[-1] if tiles.ndim else 0
    # One board has a tile for each of its cells. So if all tiles fit in a row, each row is meant as a board.
    is_square = math.isqrt(cells) ** 2 == cells
    is_flat = tiles.ndim == 1 or (is_square and (tiles.max() <= cells if tiles.size else tiles.ndim == 2))
    if shape is None:
        side = math.isqrt(cells)
        shape = (side, side) if is_flat or tiles.ndim < 2 else tiles.shape[-2:]
    rows, columns = checked_shape(shape, lang) if cells else (0, 0)
    if cells and tiles.shape[-2:] == (rows, columns):
        return tiles
    if cells and cells == rows * columns:
        return tiles.reshape(*tiles.shape[:-1], rows, columns)
    raise refusal("size-mismatch", "not-boards", lang, shape=tiles.shape, board=shape)


def check(boards: NDArray[np.uint16], index: int, lang: str) -> None:
    """Raises the error of one of the stacked boards, counted in reading order, with its place."""
    place = tuple(map(int, np.unravel_index(index, boards.shape[:-2])))
    try:
        text_of(boards[place], lang)
    except Error as error:
        raise refusal(error.code, "in-board", lang, index=list(place), cause=error) from None

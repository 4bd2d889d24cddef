"""An environment's observation as RGB pixels."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Frame: TypeAlias = NDArray[np.uint8]
Colour: TypeAlias = tuple[int, int, int]

CELL = 48
GAP = 2
TRAY: Colour = (74, 48, 24)
PIECE: Colour = (236, 208, 160)
TARGET: Colour = (200, 68, 52)
INK: Colour = (43, 28, 12)
# A floor, a wall, the goal and the agent.
MAZE_COLOURS = np.array([(250, 246, 236), (52, 48, 44), (46, 160, 90), TARGET], dtype=np.uint8)
MAZE_SIDE = 512
TARGET_CODE = 10
# Each digit is three dots wide and five high, and an octal digit is one of its rows.
DIGITS = ["75557", "26227", "71747", "71717", "55711", "74717", "74757", "71122", "75757", "75717"]


def _tray(cells: NDArray[np.int16]) -> Frame:
    rows, columns = cells.shape
    return np.full((rows * CELL + GAP, columns * CELL + GAP, 3), TRAY, dtype=np.uint8)


def _piece(frame: Frame, row: int, column: int, height: int = 1, width: int = 1) -> Frame:
    """The pixels of a piece, as a view."""
    return frame[GAP + row * CELL : (row + height) * CELL, GAP + column * CELL : (column + width) * CELL]


@cache
def _tile(number: int) -> Frame:
    digits = [
        [[int(row) >> shift & 1 for shift in (2, 1, 0, 3)] for row in DIGITS[int(digit)]] for digit in str(number)
    ]
    dots = np.hstack(digits)[:, :-1].astype(bool)
    scale = min(4, (CELL - 4 * GAP) // dots.shape[1])
    ink = dots.repeat(scale, axis=0).repeat(scale, axis=1)
    tile = np.full((CELL - GAP, CELL - GAP, 3), PIECE, dtype=np.uint8)
    top, left = ((len(tile) - side) // 2 for side in ink.shape)
    tile[top : top + ink.shape[0], left : left + ink.shape[1]][ink] = INK
    return tile


def tiles(cells: NDArray[np.int16]) -> Frame:
    frame = _tray(cells)
    for row, column in np.argwhere(cells):
        _piece(frame, row, column)[:] = _tile(int(cells[row, column]))
    return frame


def blocks(cells: NDArray[np.int16]) -> Frame:
    """A cell's number gives its piece's size, so in reading order each cell that is not yet drawn begins a piece."""
    frame = _tray(cells)
    is_drawn = np.zeros(cells.shape, dtype=bool)
    for row, column in np.argwhere(cells):
        if is_drawn[row, column]:
            continue
        code = int(cells[row, column])
        if code == TARGET_CODE:
            height, width = (cells[:, column] == code).sum(), (cells[row] == code).sum()
        else:
            height, width = (code - 1) // 3 + 1, (code - 1) % 3 + 1
        is_drawn[row : row + height, column : column + width] = True
        _piece(frame, row, column, height, width)[:] = TARGET if code == TARGET_CODE else PIECE
    return frame


def maze(cells: NDArray[np.int16]) -> Frame:
    scale = min(max(MAZE_SIDE // max(cells.shape), 1), CELL)
    frame: Frame = MAZE_COLOURS[cells].repeat(scale, axis=0).repeat(scale, axis=1)
    return frame

"""Examples for each network: its input as src/camera/board/ would cut it out, and what it should answer."""

from collections.abc import Callable, Iterator
from random import Random

import cv2
import layouts
import lens
import numpy as np
import scene
from brush import Box
from materials import Materials
from numpy.typing import NDArray

Example = tuple[lens.Pixels, NDArray[np.float32]]
Source = Callable[[Random, Materials], Iterator[Example]]

# These agree with the constants of the same names in src/camera/board/.
LOCATOR_SIDE = 128
LOCATOR_MARGIN = 16
DIGITS_SIDE = 64
JOINTS_CELL = 24

NO_NUMBER = -1


def locator(rng: Random, materials: Materials) -> Iterator[Example]:
    """A whole picture, and a closer look at a rough guess. The answer is the kind, the size and the four corners."""
    kind = rng.choice(layouts.KINDS)
    layout = layouts.any_of(kind, rng)
    has_board = rng.random() < 0.94
    drawn = scene.draw(rng, materials, layout, has_board)
    board = lens.corners_of(Box(0, 0, layout.columns, layout.rows))

    def example(pixels: lens.Pixels, view: lens.Matrix) -> Example:
        facts = [layouts.KINDS.index(kind) if has_board else -1, layout.columns, layout.rows]
        return pixels, np.array([*facts, *lens.transform(view, board).flat], np.float32)

    view, picture = lens.framing(rng, drawn, LOCATOR_SIDE)
    yield example(lens.crop(lens.capture(rng, drawn, view, LOCATOR_SIDE, LOCATOR_SIDE, 0.7), picture), view)

    square = Box(0, 0, LOCATOR_SIDE, LOCATOR_SIDE).inset(LOCATOR_MARGIN)
    error = rng.choice([1.5, 4, 8])
    left, top, right, bottom = (min(rng.gauss(0, error), 1.3 * LOCATOR_MARGIN) for _ in range(4))
    guess = Box(square.left - left, square.top - top, square.width + left + right, square.height + top + bottom)
    view = lens.homography(board, lens.jitter(rng, lens.corners_of(guess), rng.choice([0, 0.5]) * error))
    yield example(lens.capture(rng, drawn, view, LOCATOR_SIDE, LOCATOR_SIDE, 0.8), view)


def digits(rng: Random, materials: Materials) -> Iterator[Example]:
    """Cells of one board. The answer is the number that a cell shows."""
    layout = layouts.tiles(rng)
    drawn = scene.draw(rng, materials, layout)
    tallest = max(bounds.height for bounds in drawn.numbers.values())
    # A digit of fewer than eight pixels cannot be read.
    cell = max(rng.choice([24, 32, 48, 64, 64, 80]), round(8 / tallest))
    view = np.array([[cell, 0, cell / 2], [0, cell, cell / 2], [0, 0, 1]], np.float64)
    blur = max(0.5, tallest * cell / 14)
    pixels = lens.capture(rng, drawn, view, (layout.columns + 1) * cell, (layout.rows + 1) * cell, blur)
    cells = [(x, y, number) for y, row in enumerate(layout.numbers()) for x, number in enumerate(row)]
    for x, y, number in rng.sample(cells, min(len(cells), 16)):
        bounds = drawn.numbers.get(number)
        centre = np.array([x + 0.5 + rng.gauss(0, 0.055), y + 0.5 + rng.gauss(0, 0.055)])
        span = rng.choice([rng.uniform(0.95, 1.25), rng.uniform(0.95, 1.25), rng.uniform(0.55, 1)])
        if bounds:
            span = max(span, 2.05 * float(np.abs(lens.corners_of(bounds) - centre).max()))
        window = lens.jitter(rng, lens.corners_of(Box.around(centre[0], centre[1], span, span)), 0.025 * span)
        to_input = lens.homography(lens.transform(view, window), lens.corners_of(Box(0, 0, DIGITS_SIDE, DIGITS_SIDE)))
        cut = cv2.warpPerspective(pixels, to_input, (DIGITS_SIDE, DIGITS_SIDE), borderValue=(lens.BEYOND,) * 3)
        yield np.asarray(cut, np.uint8), np.array([number if bounds else NO_NUMBER], np.float32)


def _misplaced(rng: Random, layout: layouts.Layout) -> Box:
    """A wrong guess at the playing area, by half a cell or more at some side."""
    sides = [0.0] * 4
    axis = rng.randrange(2)
    step = rng.choice([-1, 1]) * rng.choice([1, 1, rng.uniform(0.5, 1.3)])
    for side in rng.choice([[axis], [axis + 2], [axis, axis + 2]]):
        sides[side] = step
    if rng.random() < 0.2:
        sides = [-step, -step, step, step]
    return Box(sides[0], sides[1], layout.columns + sides[2] - sides[0], layout.rows + sides[3] - sides[1])


def _joints(rng: Random, materials: Materials, kind: str) -> Iterator[Example]:
    """A straightened board. The answer is each cell's piece, or -1 throughout if this is no such board."""
    layout = layouts.any_of(kind, rng)
    [fault] = rng.choices(["none", "misplaced", "other puzzle", "no board"], [86, 10, 3, 1])
    other_kind = rng.choice([other for other in layouts.KINDS if other != kind])
    shown = layouts.any_of(other_kind, rng) if fault == "other puzzle" else layout
    drawn = scene.draw(rng, materials, shown, fault != "no board")
    area = _misplaced(rng, layout) if fault == "misplaced" else Box(0, 0, shown.columns, shown.rows)
    error = rng.choice([0.02, 0.05, 0.09])
    area = area.inset(rng.gauss(-0.02, error), rng.gauss(-0.02, error)).moved(
        rng.gauss(0, error / 2), rng.gauss(0, error / 2)
    )
    guess = lens.jitter(rng, lens.corners_of(area), error / 2 if drawn.is_photo else 0)
    width, height = (layout.columns + 1) * JOINTS_CELL, (layout.rows + 1) * JOINTS_CELL
    view = lens.homography(guess, lens.corners_of(Box(0, 0, width, height).inset(JOINTS_CELL / 2)))
    pieces = np.array(layout.numbers(), np.float32)
    yield lens.capture(rng, drawn, view, width, height, 0.9), pieces if fault == "none" else np.full_like(pieces, -1)


def blocks(rng: Random, materials: Materials) -> Iterator[Example]:
    return _joints(rng, materials, "blocks")


def cars(rng: Random, materials: Materials) -> Iterator[Example]:
    return _joints(rng, materials, "cars")

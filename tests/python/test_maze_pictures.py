import numpy as np
import pytest

import huarong as hr

MAZE = "#.#######/#.....#.#/#####.#.#/#.......#/#.#####.#/#.#...#.#/#.#.#.###/#...#...#/#######.#"
CORNERS = [(40, 40), (148, 40), (148, 148), (40, 148)]


def photograph():
    """A PGM file of the maze, in light that falls off to the right."""
    walls = np.array([[symbol == "#" for symbol in row] for row in MAZE.split("/")])
    widths = [4, 22] * 4 + [4]
    page = np.pad(walls.repeat(widths, axis=0).repeat(widths, axis=1), 40)
    tones = np.where(page, 40, 240) * np.linspace(1, 0.3, len(page))
    return b"P5 188 188 255\n" + tones.astype(np.uint8).tobytes()


@pytest.mark.parametrize("corners", [None, CORNERS, np.array(CORNERS), "40,40 148,40 148,148 40,148"])
def test_a_photograph_is_read_with_or_without_its_corners(corners):
    assert hr.maze.solve(photograph(), rooms=True, corners=corners).cost == hr.maze.solve(MAZE).cost


@pytest.mark.parametrize(("corners", "cause"), [(CORNERS[:3], "6 numbers"), (CORNERS[::-1], "anti"), (5, "pairs")])
def test_bad_corners_are_refused(corners, cause):
    with pytest.raises(hr.Error, match=cause):
        hr.maze.solve(photograph(), corners=corners)

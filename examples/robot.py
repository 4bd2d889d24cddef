"""A round robot crosses a room that ROS has mapped, and keeps clear of a shelf."""

import tempfile
from pathlib import Path

import numpy as np

import huarong as hr

FREE, OCCUPIED = 254, 0
DESCRIPTION = """\
image: room.pgm
resolution: 0.05
origin: [-2.0, -1.5, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
"""


def save_map(folder: Path) -> Path:
    """Writes a room of 4 by 3 metres, as `map_saver` would."""
    pixels = np.pad(np.full((58, 78), FREE, np.uint8), 1, constant_values=OCCUPIED)
    pixels[20:, 36:44] = OCCUPIED
    (folder / "room.pgm").write_bytes(b"P5 80 60 255\n" + pixels.tobytes())
    (folder / "room.yaml").write_text(DESCRIPTION)
    return folder / "room.yaml"


with tempfile.TemporaryDirectory() as folder:
    room = hr.maze.Puzzle(save_map(Path(folder)), world=True, start=(-1.5, -1.0), goal=(1.5, -1.0), radius=0.22)

route = room.solve(any_angle=True)
if route.waypoints is not None:
    print(f"The route is {route.cost:.2f} m long.")
    print("Its waypoints are", np.round(route.waypoints, 2).tolist())

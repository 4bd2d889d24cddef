"""Counts the simulated photographs of mazes that are read rightly, refused and misread.

Usage: rates.py HUARONG ordinary|harsh|screenshot|large COUNT [FIRST_SEED]

It needs NumPy and OpenCV, and exits with 1 if any picture is misread.
"""

import json
import subprocess
import sys
from collections import Counter
from typing import Any

import numpy as np
from printed_maze import Cell, Conditions, Scene

KINDS = {
    "ordinary": Conditions(),
    "harsh": Conditions(tilt=0.45, bend=2, shadow=0.7, blur=2.2, noise=10, quality=30, glare_share=0.4),
    "screenshot": Conditions(sizes=((1920, 1080), (1080, 2340)), turn=0, tilt=0, bend=0, is_screenshot=True),
    "large": Conditions(sizes=((4000, 3000),), rooms=70, blur=1.8),
}
STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
# A shortest path cuts each corner, so it may pass this far outside a room, as a share of the room.
SLACK = 0.12


def true_rooms(scene: Scene) -> list[Cell]:
    """The rooms on the one path between the ends."""
    start, goal = scene.ends
    before: dict[Cell, Cell | None] = {start: None}
    waiting = [start]
    for x, y in waiting:
        for across, down in STEPS.values():
            cell = (x + across, y + down)
            is_inside = 0 <= cell[0] < scene.walls.shape[1] and 0 <= cell[1] < scene.walls.shape[0]
            if is_inside and not scene.walls[cell[1], cell[0]] and cell not in before:
                before[cell] = (x, y)
                waiting.append(cell)
    path = [goal]
    while previous := before[path[-1]]:
        path.append(previous)
    return [(x, y) for x, y in path if x % 2 and y % 2]


def cell_of(text: str) -> Cell:
    x, y = map(int, text.split(","))
    return x, y


def has_right_path(scene: Scene, result: dict[str, Any]) -> bool:
    """Whether the path over the pixels visits every room of the true one, and stays next to those."""
    pixels = np.cumsum([cell_of(result["start"]), *(STEPS[move] for move in result["moves"])], axis=0) + 0.5
    places = (np.stack(scene.on_page(*pixels.T), axis=1) - scene.margin - scene.wall / 2) / scene.pitch
    distances = abs(places[:, None] - np.array(true_rooms(scene)) / 2).max(axis=2)
    return bool(distances.min(axis=0).max() < 0.5 + SLACK and distances.min(axis=1).max() < 1.5)


def has_right_rooms(scene: Scene, result: dict[str, Any]) -> bool:
    walls = np.array([[symbol == "#" for symbol in row] for row in result["maze"].replace("/", " ").split()])
    return np.array_equal(walls, scene.walls) and {cell_of(result[end]) for end in ("start", "goal")} == {*scene.ends}


def main() -> None:
    program, kind, count, *rest = sys.argv[1:]
    first = int(rest[0]) if rest else 0
    verdicts = {"pixels": Counter[str](), "rooms": Counter[str]()}
    for seed in range(first, first + int(count)):
        scene = Scene(KINDS[kind], seed)
        file = scene.file()
        for mode, options, is_right in [("pixels", [], has_right_path), ("rooms", ["--rooms"], has_right_rooms)]:
            run = subprocess.run([program, "maze", "solve", "--json", *options], input=file, capture_output=True)
            result = json.loads(run.stdout)
            if result["status"] == "invalid":
                verdicts[mode]["refused"] += 1
            elif result["status"] == "solved" and is_right(scene, result):
                verdicts[mode]["right"] += 1
            else:
                verdicts[mode]["wrong"] += 1
                print(f"seed {seed} is misread by {mode}")
    for mode, counts in verdicts.items():
        print(f"{kind} by {mode}: {counts['right']} right, {counts['refused']} refused, {counts['wrong']} wrong")
    sys.exit(any(counts["wrong"] for counts in verdicts.values()))


if __name__ == "__main__":
    main()

"""Times what those who train models use. `docs/performance.md` has the figures.

Usage: models.py [batches] [environments], which is both by default.
"""

import heapq
import sys
import time
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import huarong as hr
import huarong.gym  # noqa: F401

SIDE = 4
WEIGHT = 2.0
CELLS = np.arange(SIDE * SIDE)
GOAL = np.roll(CELLS, -1).astype(np.int16)
# The distance of each tile from its home, at each cell.
DISTANCES = abs((CELLS[:, None] - 1) // SIDE - CELLS // SIDE) + abs((CELLS[:, None] - 1) % SIDE - CELLS % SIDE)
DISTANCES[0] = 0


class Manhattan:
    """Stands in for a network, and keeps its own time so that the search's share can be told."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def __call__(self, boards: NDArray[np.int16]) -> Any:
        began = time.perf_counter()
        found = DISTANCES[boards.reshape(len(boards), -1), CELLS].sum(axis=1)
        self.seconds += time.perf_counter() - began
        return found


def children_of(boards: NDArray[np.int16]) -> tuple[NDArray[np.int16], NDArray[np.intp]]:
    """Each board's children, and the index of each child's parent."""
    blanks = boards.argmin(axis=1)
    row, column = np.divmod(blanks, SIDE)
    parents, ways = np.nonzero(np.stack([column > 0, row > 0, column < SIDE - 1, row < SIDE - 1], axis=1))
    children = boards[parents]
    each, blank = np.arange(len(parents)), blanks[parents]
    tile = blank + np.array([-1, -SIDE, 1, SIDE])[ways]
    children[each, blank] = children[each, tile]
    children[each, tile] = 0
    return children, parents


def numpy_search(board: NDArray[np.int16], heuristic: Manhattan, batch_size: int) -> int:
    """Batch weighted A* with arrays for the moves, a dict and a heap. It gives the nodes that it generated."""
    start = board.tobytes()
    known = {start: 0}
    waiting = [(0.0, 0, start)]
    generated = 0
    while GOAL.tobytes() not in known:
        batch = [heapq.heappop(waiting) for _ in range(min(batch_size, len(waiting)))]
        boards = np.frombuffer(b"".join(key for _, _, key in batch), dtype=np.int16).reshape(len(batch), -1)
        children, parents = children_of(boards)
        generated += len(children)
        keys = children.view(f"V{children[0].nbytes}").ravel().tolist()
        new = []
        for index, (key, parent) in enumerate(zip(keys, parents.tolist(), strict=True)):
            g = batch[parent][1] + 1
            if g < known.get(key, sys.maxsize):
                known[key] = g
                new.append((index, g, key))
        estimates = heuristic(children[[index for index, _, _ in new]]).tolist() if new else []
        for (_, g, key), h in zip(new, estimates, strict=True):
            heapq.heappush(waiting, (g + WEIGHT * h, g, key))
    return generated


def our_search(board: NDArray[np.int16], heuristic: Manhattan, batch_size: int) -> int:
    return hr.tiles.solve(board, batch_heuristic=heuristic, batch_size=batch_size, weight=WEIGHT).stats.generated


def time_batches() -> None:
    for batch_size, count in [(10, 10), (100, 10), (1000, 10), (10_000, 3)]:
        for search in (numpy_search, our_search):
            heuristic = Manhattan()
            boards = hr.tiles.new(shape=(SIDE, SIDE), count=count, seed=1)
            began = time.perf_counter()
            nodes = sum(search(board, heuristic, batch_size) for board in boards)
            share = time.perf_counter() - began - heuristic.seconds
            each = share / nodes * 1e6
            print(f"  batches of {batch_size:>6,}, {search.__name__:<13}{nodes:>11,} nodes, {each:.2f} µs each")


def time_environments() -> None:
    for size in (16, 256, 4096):
        for with_distance in (False, True):
            distance = (1, 20) if with_distance else None
            keywords: dict[str, Any] = {"shape": (SIDE, SIDE), "with_distance": with_distance, "distance": distance}
            envs = gymnasium.make_vec("huarong/Tiles-v0", num_envs=size, max_episode_steps=50, **keywords)
            envs.reset(seed=1)
            steps = (20_000 if with_distance else 2_000_000) // size
            actions = np.random.default_rng(1).integers(4, size=(steps, size))
            began = time.perf_counter()
            for each in actions:
                envs.step(each)
            rate = actions.size / (time.perf_counter() - began)
            print(f"  {size:>5} environments, with_distance={with_distance!s:<6}{rate:>13,.0f} steps a second")


SUITES = {"batches": time_batches, "environments": time_environments}

if __name__ == "__main__":
    for suite in sys.argv[1:] or SUITES:
        print(suite)
        SUITES[suite]()

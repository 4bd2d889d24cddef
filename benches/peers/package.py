"""Times the Python package beside its peers. `docs/performance.md` has the figures.

Usage: package.py [import] [grids] [distances] [best-moves] [fifteen] [cluster], which is all of them by default.
"""

import logging
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import huarong as hr

SIDE = 1024
# Korf and Felner's fourth 5x5 board, which takes 98 moves.
HARD_BOARD = "18 14 0 9 8/3 7 19 2 15/5 12 1 13 24/23 4 21 10 20/16 22 11 6 17"


def best(work: Callable[[], object], rounds: int = 3) -> float:
    return min(timeit.repeat(work, number=1, repeat=rounds))


def show(work: str, seconds: float, peer: float | None = None) -> None:
    ratio = f"{peer / seconds:10.2f} times the baseline's speed" if peer else ""
    print(f"  {work:<52}{seconds * 1e3:>12.4f} ms{ratio}", flush=True)


def time_import() -> None:
    code = "import numpy, time; t = time.perf_counter(); import huarong; print(time.perf_counter() - t)"
    runs = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(9)]
    show("import huarong, after NumPy", statistics.median(runs))


def time_grid(name: str, costs: Any) -> None:
    import pyastar2d
    import tcod.path

    last, half = SIDE - 1, SIDE // 2
    queries = [((0, 0), (last, last)), ((0, last), (last, 0)), ((half, 0), (half, last))]
    weights = costs.astype(np.float32)
    thousandths = np.round(costs * 1000).astype(np.int32)
    grid = hr.maze.Grid(costs)

    def mean(search: Callable[..., object]) -> float:
        return statistics.mean(best(partial(search, *ends)) for ends in queries)

    def tcod_field() -> None:
        distances = tcod.path.maxarray(costs.shape, dtype=np.int32)
        distances[half, half] = 0
        tcod.path.dijkstra2d(distances, thousandths, 1, None, out=distances)

    peer = mean(partial(pyastar2d.astar_path, weights))
    show(f"{name}, a path by pyastar2d", peer)
    show(f"{name}, a path", mean(grid.solve), peer)
    show(f"{name}, making the grid and a path", mean(lambda *ends: hr.maze.Grid(costs).solve(*ends)), peer)
    peer = best(tcod_field)
    show(f"{name}, the field by tcod", peer)
    show(f"{name}, the field", best(partial(grid.field, (half, half))), peer)


def time_grids() -> None:
    y, x = np.indices((SIDE, SIDE))
    time_grid("noise", np.random.default_rng(1).uniform(1, 10, (SIDE, SIDE)))
    time_grid("hills", 25.5 + 12.25 * (np.sin(x / 53) * np.cos(y / 71) + np.sin(x / 29 + y / 37) * np.sin(y / 97)))


def time_distances() -> None:
    """The baseline is the command line's batch, less the time that it takes to start."""
    command = [sys.executable, "-m", "huarong", "tiles", "solve", "--batch", "-"]
    for side, count in [(3, 1_000_000), (4, 1000)]:
        boards = hr.tiles.new(shape=(side, side), count=count, seed=1)
        lines = "\n".join(" ".join(map(str, board)) for board in boards.reshape(count, -1).tolist())
        batch = partial(subprocess.run, command, text=True, stdout=subprocess.DEVNULL, check=True)
        peer = best(partial(batch, input=lines)) - best(partial(batch, input=lines.partition("\n")[0]))
        show(f"{count:,} boards of {side}x{side}, as a batch", peer)
        show(f"{count:,} boards of {side}x{side}, distances", best(partial(hr.tiles.distances, boards)), peer)


def time_best_moves() -> None:
    for distance in (None, 30):
        boards = hr.tiles.new(shape=(4, 4), count=1000, distance=distance, seed=1)
        alone = best(partial(hr.tiles.distances, boards))
        show(f"1,000 boards of 4x4 at distance {distance}, distances", alone)
        show("the same, best_moves", best(partial(hr.tiles.best_moves, boards)), alone)


def time_fifteen() -> None:
    import slidingpuzzle

    # Importing that turns on the log of every package.
    logging.disable(logging.INFO)
    theirs = ours = 0.0
    for board in hr.tiles.new(shape=(4, 4), count=10, distance=26, seed=1):
        began = time.perf_counter()
        found = slidingpuzzle.search(board.astype(int), heuristic=slidingpuzzle.linear_conflict_distance)
        theirs += time.perf_counter() - began
        ours += best(partial(hr.tiles.solve, board))
        assert len(found.solution) == hr.tiles.solve(board).length
    show("ten 4x4 boards of 26 moves, slidingpuzzle", theirs)
    show("ten 4x4 boards of 26 moves", ours, theirs)


def time_cluster() -> None:
    from distributed import Client

    import huarong.distributed

    client_of: Callable[..., Any] = Client

    def load_tables() -> None:
        hr.tiles.solve(HARD_BOARD, goal="blank-first", tables="large", optimal=True, max_nodes=50_000_000)

    load_tables()

    def timed(solve: Callable[..., hr.Result], **options: object) -> float:
        began = time.perf_counter()
        solve(HARD_BOARD, goal="blank-first", **options)
        return time.perf_counter() - began

    for threads in (1, 2):
        plain = timed(hr.tiles.solve, optimal=True, threads=threads)
        show(f"a 5x5 proof, {threads} threads", plain)
        with tempfile.TemporaryDirectory() as folder:
            show("  with a checkpoint", timed(hr.tiles.solve, checkpoint=f"{folder}/work", threads=threads), plain)
        with client_of(n_workers=threads, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
            # As in this process, the tables are loaded beforehand.
            client.run(load_tables)
            show("  on as many Dask workers", timed(partial(huarong.distributed.solve, client)), plain)


SUITES = {
    "import": time_import,
    "grids": time_grids,
    "distances": time_distances,
    "best-moves": time_best_moves,
    "fifteen": time_fifteen,
    "cluster": time_cluster,
}

if __name__ == "__main__":
    for suite in sys.argv[1:] or SUITES:
        print(suite)
        SUITES[suite]()

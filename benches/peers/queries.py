"""Times random queries from Python, on maps of the sizes that games use and on a graph like a road map.

Usage: queries.py [maps] [many] [graph] [board], which is all of them by default. `docs/performance.md` has the figures.
"""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from package import best, show

import huarong as hr

WALL_SHARE = 0.15
GRAPH_SIDE = 400


def random_map(side: int, dearest: int, count: int) -> tuple[Any, Any]:
    """Costs, and the ends of some queries with shape `(count, 2, 2)`."""
    random = np.random.default_rng(side)
    costs = random.integers(1, dearest + 1, (side, side)).astype(np.float32)
    costs[random.random(costs.shape) < WALL_SHARE] = 0
    return costs, random.choice(np.argwhere(costs), (count, 2))


def mean_time(search: Callable[..., object], queries: list[Any]) -> float:
    def run() -> None:
        for start, goal in queries:
            search(start, goal)

    return best(run, rounds=5) / len(queries)


def time_map(side: int, dearest: int) -> None:
    import pyastar2d
    import tcod.path

    costs, ends = random_map(side, dearest, max(24, 16_000 // side))
    queries = [(tuple(start), tuple(goal)) for start, goal in ends.tolist()]
    finder = tcod.path.AStar(costs.astype(np.int16), diagonal=0)
    peers: list[Callable[..., object]] = [
        partial(pyastar2d.astar_path, np.where(costs > 0, costs, np.inf)),
        lambda start, goal: finder.get_path(*start, *goal),
    ]
    peer = min(mean_time(search, queries) for search in peers)
    grid = hr.maze.Grid(costs)
    door = tuple(np.argwhere(costs == 0)[0].tolist())

    def edit_and_solve(start: Any, goal: Any) -> object:
        grid[door] = 1 if grid[door] == np.inf else 0
        return grid.solve(start, goal).path

    show(f"{side}x{side}, costs up to {dearest}, the faster peer", peer)
    show("  a kept grid", mean_time(lambda start, goal: grid.solve(start, goal).path, queries), peer)
    show("  an edit before each", mean_time(edit_and_solve, queries), peer)
    show("  a new grid", mean_time(lambda start, goal: hr.maze.Grid(costs).solve(start, goal).path, queries), peer)


def time_maps() -> None:
    for side in (32, 80, 256, 1024):
        for dearest in (1, 9):
            time_map(side, dearest)


def time_many() -> None:
    """The baseline is the time that the library's searches report for themselves, on one thread."""
    for side, dearest, count in [(32, 1, 100_000), (80, 9, 10_000), (256, 1, 10_000), (256, 9, 2000)]:
        costs, ends = random_map(side, dearest, count)
        solve = partial(hr.maze.Grid(costs).solve_many, ends[:, 0], ends[:, 1])
        searching = min(sum(result.stats.seconds for result in solve(threads=1)) for _ in range(2))
        alone = best(partial(solve, threads=1))
        show(f"{count:,} queries on {side}x{side}, costs up to {dearest}", alone, searching)
        show("  on two threads, beside one", best(partial(solve, threads=2)), alone)


def time_graph() -> None:
    import networkx as nx
    import rustworkx
    from scipy.sparse.csgraph import dijkstra

    random = np.random.default_rng(1)
    streets = nx.convert_node_labels_to_integers(nx.grid_2d_graph(GRAPH_SIDE, GRAPH_SIDE))
    for _, _, street in streets.edges(data=True):
        street["weight"] = float(random.integers(1, 100))
    matrix = nx.to_scipy_sparse_array(streets)
    other = rustworkx.PyGraph()
    other.extend_from_weighted_edge_list(list(streets.edges(data="weight")))
    queries = random.integers(0, len(streets), (20, 2)).tolist()
    peers: list[Callable[..., object]] = [
        lambda start, _: dijkstra(matrix, indices=start, return_predecessors=True),
        partial(rustworkx.dijkstra_shortest_paths, other, weight_fn=float),
    ]
    graph = hr.graph.Graph(matrix)
    peer = min(mean_time(search, queries) for search in peers)
    show("a path", mean_time(lambda start, goal: graph.solve(start, goal).moves, queries), peer)
    peer = best(partial(dijkstra, matrix, indices=0))
    show("a field", best(partial(graph.field, 0)), peer)
    show("building and one field", best(lambda: hr.graph.Graph(matrix).field(0)), peer)
    show("building from NetworkX", best(partial(hr.graph.Graph, streets), rounds=1))


def time_board() -> None:
    boards = hr.tiles.new(count=1000, seed=1)
    forms: dict[str, list[Any]] = {
        "text": ["".join(map(str, board.flat)) for board in boards],
        "lists": boards.tolist(),
        "arrays": list(boards),
    }
    for name, given in forms.items():
        queries = [(board, None) for board in given]
        show(
            f"1,000 boards of 3x3, as {name}",
            len(given) * mean_time(lambda board, _: hr.tiles.solve(board).moves, queries),
        )


SUITES = {"maps": time_maps, "many": time_many, "graph": time_graph, "board": time_board}

if __name__ == "__main__":
    for suite in sys.argv[1:] or SUITES:
        print(suite)
        SUITES[suite]()

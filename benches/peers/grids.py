"""Times pyastar2d's paths and tcod's field for `benches/baselines/maps.rs`.

Usage: grids.py COSTS SIDE X,Y,X,Y...

COSTS is a square of little-endian float64. The output is JSON: the best times in seconds, and each path's cost.
"""

import json
import sys
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
import pyastar2d
import tcod.path

ROUNDS = 3
# tcod takes whole numbers, so its costs are in thousandths.
SCALE = 1000


def best_time(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=ROUNDS))


def main() -> None:
    side = int(sys.argv[2])
    costs = np.fromfile(sys.argv[1], dtype="<f8").reshape(side, side)
    queries = [[int(word) for word in query.split(",")] for query in sys.argv[3:]]
    weights = costs.astype(np.float32)
    whole = np.round(costs * SCALE).astype(np.int32)

    def field() -> None:
        distances = tcod.path.maxarray((side, side), dtype=np.int32)
        distances[side // 2, side // 2] = 0
        tcod.path.dijkstra2d(distances, whole, 1, None, out=distances)

    searches = [partial(pyastar2d.astar_path, weights, (y, x), (to_y, to_x)) for x, y, to_x, to_y in queries]
    result = {
        "paths": sum(best_time(search) for search in searches),
        "costs": [float(costs[tuple(search()[1:].T)].sum()) for search in searches],
        "field": best_time(field),
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()

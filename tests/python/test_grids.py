import copy
import heapq
import pickle

import numpy as np
import pytest

import huarong as hr


def cost_to_go(costs, goals):
    """Dijkstra's algorithm, backwards and in four directions."""
    found = np.full(costs.shape, np.inf)
    waiting = [(0.0, goal) for goal in goals]
    while waiting:
        distance, (row, column) = heapq.heappop(waiting)
        inside = 0 <= row < costs.shape[0] and 0 <= column < costs.shape[1]
        if inside and costs[row, column] < np.inf and distance < found[row, column]:
            found[row, column] = distance
            for cell in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]:
                heapq.heappush(waiting, (distance + costs[row, column], cell))
    return found


def test_paths_fields_and_flows_follow_changes():
    random = np.random.default_rng(1)
    costs = random.uniform(0.1, 9, (30, 14)).T
    grid = hr.maze.Grid(costs)
    goals = [(0, 29), (13, 20)]
    for _ in range(40):
        cell = tuple(random.integers((1, 1), (13, 29)))
        grid[cell] = costs[cell] = random.choice([np.inf, 0.05, 30])
        expected = cost_to_go(costs, goals)
        result = grid.solve((-1, 0), goals)
        assert np.allclose(grid.field(np.array(goals)), expected)
        assert result.cost == pytest.approx(expected[13, 0]) == costs[tuple(result.path[1:].T)].sum()
    flow, agent = grid.flow(goals), np.array([13, 0])
    for _ in range(costs.size):
        agent += flow[tuple(agent)]
    assert tuple(agent) == result.states[-1]
    assert np.array_equal(grid.costs, costs)


def test_a_result_a_copy_and_a_query_keep_the_map_as_it_was():
    grid = hr.maze.Grid(np.ones((300, 300), dtype=bool))
    grid.prepare()
    result = grid.solve((0, 0), (0, 2))
    kept = [copy.copy(grid), pickle.loads(pickle.dumps(grid))]
    query = grid.query((0, 0), (0, 2))
    assert kept == [grid, grid]
    grid[0, 1] = 0
    assert grid not in kept
    assert (result.states, query.solve().cost, grid.solve((0, 0), (0, 2)).cost) == ([(0, 0), (0, 1), (0, 2)], 2, 4)


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda grid: grid.solve((0, 1), (0, 0)), r"\(0, 1\) is a wall"),
        (lambda grid: grid.field((2, 0)), r"\(2, 0\) is outside"),
        (lambda grid: grid.field(np.where(grid.costs[:, :1] == 1)), "argwhere"),
        (lambda grid: grid.solve((0.5, 0), (0, 0)), "not a"),
        (lambda grid: grid.__setitem__((1, 2), np.nan), r"\(1, 2\) costs nan"),
        (lambda grid: hr.maze.Grid([[1, 1, np.nan]]), r"\(0, 2\) costs nan"),
        (lambda grid: hr.maze.Grid([[2**60 + 1]]), "exactly"),
        (lambda grid: hr.maze.Grid([[1j]]), "real numbers"),
        (lambda grid: hr.maze.Grid([1, 2]), "rows and columns"),
    ],
)
def test_refusals_speak_of_rows_and_columns(act, words):
    with pytest.raises(hr.Error, match=words):
        act(hr.maze.Grid([[1, 0, 1], [1, 1, 1]]))


def test_costs_at_an_odd_address():
    costs = np.frombuffer(b"?" + np.array([1.0, 2.5]).tobytes(), offset=1).reshape(1, 2)
    assert hr.maze.Grid(costs).solve((0, 0), (0, 1)).cost == 2.5


def test_a_maze_from_a_matrix_or_rows():
    for maze in [
        [[0, 1, 0], [0, 0, 0]],
        np.array([[False, True, False], [False] * 3]),
        [".#.", "..."],
        [[*".#."], [*"..."]],
    ]:
        puzzle = hr.maze.Puzzle(maze, start=(0, 0), goal=(0, 2))
        assert puzzle.solve().path.tolist() == [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
        assert puzzle.grid().field((0, 2))[0, 0] == 4
    assert hr.maze.solve([[1, 0, 3], [2, 2, 1]], costs=True, start=(0, 0), goal=(0, 2)).cost == 8
    assert hr.maze.solve("S#G").path is None

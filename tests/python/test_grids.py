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
        result = grid.solve((13, 0), goals)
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
        (lambda grid: grid.solve((-1, 0), (0, 0)), r"\(-1, 0\) is outside"),
        (lambda grid: grid.solve((0, 0), (1, 1), radius=1), r"\(0, 0\) is within 1 of a wall"),
        (lambda grid: grid.solve_many([(0, 0), (1, -1)], (1, 1)), r"\(1, -1\) is outside"),
        (lambda grid: grid.solve_many([(0, 0), (0, 1)], (1, 1)), r"query 1: the cell \(0, 1\) is a wall"),
        (lambda grid: hr.maze.solve("...", start=(-1, 0), goal=(0, 0)), r"\(-1, 0\) is outside"),
        (lambda grid: grid.solve_many([(0, 0)] * 2, [(1, 1)] * 3), "2 starts, but 3 goals"),
        (lambda grid: grid.solve_many([(0.5, 0)], (1, 1)), "whole numbers"),
        (lambda grid: grid.query((0, 0), (1, 1)).check("R"), r"\(0, 0\)"),
        (lambda grid: grid.field([(0, 0), (1, 1)], values=[1, 2, 3]), "do not fit"),
        (lambda grid: grid.__setitem__(np.s_[:, 2], [1, np.nan]), r"\(1, 2\) costs nan"),
        (lambda grid: grid.__setitem__(np.array([[0, 0], [1, 1]]), 0), "whole rows"),
        (lambda grid: grid.__setitem__((2, 0), 1), "does not fit"),
        (lambda grid: hr.maze.Grid.from_walls([[0, 255]]), "255"),
        (lambda grid: hr.maze.solve("..#/...", start=(0, 2), goal=(0, 0)), r"\(0, 2\)"),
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


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", "u2", "i4", "u4", "i8", "f2", "f4", ">f4", "f8"])
def test_any_type_and_order_of_array(dtype):
    costs = np.random.default_rng(1).integers(0, 12, (9, 70)).astype(dtype)
    for array in [costs, costs.T, costs[::2, ::-1]]:
        assert np.array_equal(hr.maze.Grid(array).costs, np.where(array > 0, array.astype(float), np.inf))


def test_a_mask_of_walls():
    # Pillow's masks hold 255 for True.
    walls = np.array([[0, 255, 0], [0, 0, 0]], np.uint8).view(bool)
    assert hr.maze.Grid(walls).costs[0, 1] == 1
    assert hr.maze.Grid.from_walls(walls) == hr.maze.Grid([[1, 0, 1], [1, 1, 1]])


def test_indices_are_numpys():
    costs = np.arange(1.0, 31).reshape(5, 6)
    grid = hr.maze.Grid(costs)
    for index in [np.s_[:4, 2], np.s_[-1, -2], np.s_[1, :], np.s_[::2, 1:], costs > 20, ([0, 4], [5, 1]), ...]:
        assert np.array_equal(grid[index], costs[index])
        grid[index] += 0.5
        costs[index] += 0.5
        assert np.array_equal(grid, costs)
    with pytest.raises(ValueError, match="read-only"):
        grid[0][1] = 0


@pytest.mark.parametrize("side", [8, 210])
def test_a_quick_result_is_the_whole_result(side):
    costs = np.random.default_rng(side).integers(1, 5, (side, side))
    costs[-2, -2:] = costs[-1, -2] = 0
    grid = hr.maze.Grid(costs)
    goals = [(0, 0), (3, 5), (side - 1, side - 1)]
    many = grid.solve_many((0, 0), goals)
    assert list(pickle.loads(pickle.dumps(many))) == list(many)
    assert pickle.loads(pickle.dumps(many)).costs.tolist() == [0, grid.field((3, 5))[0, 0], np.inf]
    for goal, in_bulk in zip(goals, many, strict=True):
        whole = grid.solve((0, 0), goal, threads=1)
        for quick in [grid.solve((0, 0), goal), in_bulk, pickle.loads(pickle.dumps(grid.solve((0, 0), goal)))]:
            for name in ["status", "moves", "length", "cost", "optimal", "path", "states", "lower_bound"]:
                assert repr(getattr(quick, name)) == repr(getattr(whole, name))
            assert quick == whole
            assert not hasattr(quick, "nothing")


def test_a_radius_follows_changes():
    grid = hr.maze.Grid(np.ones((7, 7)))
    assert grid.solve((3, 0), (3, 6), radius=1).cost == 6
    grid[3, 3] = 0
    assert [grid.solve((3, 0), (3, 6), radius=radius).cost for radius in (0, 1, 2)] == [8, 10, 12]
    assert grid.field((3, 6), radius=1)[3, 0] == grid.solve_many((3, 0), (3, 6), radius=1)[0].cost == 10


def test_the_closest_cell_and_a_line():
    grid = hr.maze.Grid([[1, 1, 0, 1], [1, 1, 0, 1]])
    for goal in [(0, 2), (0, 3)]:
        text = hr.maze.solve("..#./..#.", start=(1, 0), goal=goal, closest=True)
        for result in [grid.solve((1, 0), goal, closest=True), text]:
            assert (result.status, result.cost, result.path[-1].tolist()) == ("unfinished", 2, [0, 1])
            assert result.reached == (0, 1)
            assert "closest" in result._repr_html_()
    grid[1, 2] = 1
    line = grid.solve((0, 0), (0, 3), any_angle=True)
    assert line.waypoints.tolist() == [[0.5, 0.5], [1, 2], [1, 3], [0.5, 3.5]]
    assert line.cost == pytest.approx(np.hypot(*np.diff(line.waypoints, axis=0).T).sum())
    assert line.path is None
    assert "line" in line._repr_html_()


def test_the_cost_of_a_diagonal():
    grid = hr.maze.Grid(np.ones((3, 3)), diagonals="always", diagonal_cost=1.25)
    assert pickle.loads(pickle.dumps(grid)).solve((0, 0), (2, 2)).cost == 2.5
    assert hr.maze.solve("S../.../..G", diagonals="clear", diagonal_cost=1).cost == 2


def test_a_way_to_the_closest_cell_says_if_it_may_be_dear():
    assert hr.maze.solve("S9.#G/...#.", closest=True, algorithm="dfs").to_dict()["optimal"] is False


def test_a_ros_map_in_metres(tmp_path):
    (tmp_path / "row.pgm").write_text("P2 4 1 255 254 254 254 0\n")
    path = tmp_path / "row.yaml"
    path.write_text(
        "{image: row.pgm, resolution: 0.5, origin: [-1, 0, 0], mode: Trinary, negate: 0,\n"
        "occupied_thresh: 0.65, free_thresh: 0.2}"
    )
    ends = {"start": (-0.9, 0.1), "goal": (0.9, 0.1), "world": True}
    puzzle = hr.maze.Puzzle(path, closest=True, **ends)
    result = puzzle.solve()
    assert (result.cost, result.reached, result.waypoints[0].tolist()) == (1, (0.25, 0.25), [-0.75, 0.25])
    for act, words in [
        (puzzle.trace, "only solve"),
        (lambda: hr.maze.solve(str(path), **ends), "pass Path"),
        (lambda: hr.maze.solve(path, wall=0, **ends), "own thresholds"),
    ]:
        with pytest.raises(hr.Error, match=words):
            act()

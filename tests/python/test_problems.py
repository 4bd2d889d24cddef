"""A problem of the user's in the lab, and what a course's other sheets ask of Python."""

import itertools
import pickle
import zipfile

import networkx as nx
import pytest

import huarong as hr


def crossings(state):
    missionaries, cannibals, boat = state
    for aboard in [(1, 0), (2, 0), (0, 1), (0, 2), (1, 1)]:
        m, c = (count - (2 * boat - 1) * taken for count, taken in zip((missionaries, cannibals), aboard, strict=True))
        if 0 <= m <= 3 and 0 <= c <= 3 and (m in (0, 3) or m == c):
            yield aboard, (m, c, 1 - boat), 1


def is_across(state):
    return state == (0, 0, 0)


def trips(state):
    return (state[0] + state[1]) / 2


RIVER = hr.Problem((3, 3, 1), crossings, is_across, heuristic=trips, vouch="admissible", unit_costs=True)
FOOD = 'searchProblemClass: "FoodSearchProblem"\nlayout: """\n%%%%%%\n%.  P%\n% %% %\n%.  .%\n%%%%%%\n"""'


def test_every_search_gives_the_users_own_objects():
    comparison = RIVER.compare(["bfs", "astar", "rbfs", "idastar", ("greedy", trips), "annealing"])
    for result in [RIVER.solve(), RIVER.trace().result, *(row.result for row in comparison.rows)]:
        assert (result.states[0], result.states[-1]) == ((3, 3, 1), (0, 0, 0))
        for (state, after), move in zip(itertools.pairwise(result.states), result.moves, strict=True):
            assert (move, after, 1) in crossings(state)
    assert [row.result.optimal for row in comparison.rows] == [True, True, True, True, False, False]
    assert pickle.loads(pickle.dumps(comparison)) == comparison


def test_a_promise_holds_only_for_the_heuristic_that_it_was_made_of():
    assert RIVER.solve().optimal
    assert not RIVER.solve(heuristic=lambda state: 9 * sum(state)).optimal
    assert not RIVER.compare([lambda state: 9 * sum(state)]).rows[0].result.optimal


def test_audit_and_grade():
    assert (RIVER.audit().admissible, RIVER.audit(sum).admissible) == (True, False)
    order = [step.node.state for step in RIVER.trace().steps]
    assert RIVER.grade("\n".join(order)).valid
    assert RIVER.grade("\n".join(f"Expanding {state}" for state in order)).finished
    assert RIVER.grade([(3, 3, 1), (2, 2, 0)]).valid
    assert RIVER.grade([(3, 3, 1), (3, 2, 0)]).step == 2
    assert RIVER.grade_count(len(order))


def test_a_report_for_word(tmp_path):
    RIVER.report(["bfs", "astar"], file=tmp_path / "river.docx")
    assert "(0, 2) (0, 1)" in zipfile.ZipFile(tmp_path / "river.docx").read("word/document.xml").decode()


@pytest.mark.parametrize("method", ["solve", "trace", "compare", "audit"])
def test_an_exception_is_raised_as_it_was(method):
    def successors(number):
        if number > 20:
            raise KeyError(number)
        return [("+1", number + 1, 1), ("-1", abs(number - 1), 1)]

    with pytest.raises(KeyError):
        getattr(hr.Problem(0, successors, lambda number: False), method)()


def test_a_tours_heuristic_is_given_the_goals_that_are_left():
    def distances(cell, goals):
        return [abs(cell[0] - row) + abs(cell[1] - column) for row, column in goals]

    def farthest(cell, goals):
        return max(distances(cell, goals), default=0)

    food = hr.maze.Puzzle(FOOD)
    assert sorted(food.goal) == [(1, 1), (3, 1), (3, 4)]
    assert food.audit(farthest).consistent
    assert not food.audit(lambda cell, goals: sum(distances(cell, goals))).admissible
    assert food.solve(heuristic=farthest).length == food.solve().length == 7
    assert hr.maze.solve("S" + "G" * 30, goals="all", heuristic=farthest).length == 30


def test_a_tests_algorithm_is_the_default():
    test = 'class: "PacmanSearchTest"\nalgorithm: "depthFirstSearch"\nlayout: """\n%%%%\n% P%\n%. %\n%%%%\n"""'
    puzzle = pickle.loads(pickle.dumps(hr.maze.Puzzle(test)))
    assert (puzzle.solve().algorithm, puzzle.trace().result.algorithm) == ("dfs", "dfs")
    assert puzzle.solve(algorithm="bfs").algorithm == "bfs"
    assert puzzle.solve(heuristic=lambda cell: 0).algorithm == "astar"


@pytest.mark.parametrize(
    ("cells", "path"),
    [(None, [(0, 0), (0, 1), (1, 1)]), ("xy", [(0, 0), (1, 0), (1, 1)]), ("rc1", [(1, 1), (1, 2), (2, 2)])],
)
def test_cells_are_given_and_returned_in_one_notation(cells, path):
    puzzle = hr.maze.Puzzle("../#.", start=path[0], goal=path[-1], cells=cells)
    result = puzzle.solve(all_paths=True)
    assert (result.states, result.paths, result.paths_complete) == (path, [path], True)
    assert (puzzle.state, puzzle.goal, result.compass) == (path[0], path[-1], ["E", "S"])
    assert result.triples == [(*cell, way) for cell, way in zip(path, [1, 2, 0], strict=True)]
    assert puzzle.check(path).status == "solved"
    assert puzzle.grid().solve((0, 0), (1, 1)).states == [(0, 0), (0, 1), (1, 1)]


def test_all_paths_are_those_of_networkx():
    grid = nx.grid_2d_graph(3, 4)
    grid.remove_node((1, 1))
    found = hr.maze.solve("S.../.#../...G", all_paths=True).paths
    assert sorted(found) == sorted(nx.all_simple_paths(grid, (0, 0), (2, 3)))


def test_places_give_a_heuristic():
    graph = nx.grid_2d_graph(6, 6)
    nx.set_node_attributes(graph, {node: node for node in graph}, "pos")
    puzzle = hr.graph.Puzzle(graph, start=(0, 0), goal=(5, 0))
    result = puzzle.solve(heuristic="manhattan")
    assert (puzzle.goal, result.stats.expanded, result.optimal) == ((5, 0), 5, True)
    too_far = hr.graph.Puzzle({"S": {"G": 1}}, places={"S": (0, 0), "G": (3, 4)})
    assert too_far.audit("euclidean").example.h == 5
    assert not too_far.solve(heuristic="euclidean").optimal


def test_a_local_search_and_its_rate_of_success(tmp_path):
    puzzle = hr.tiles.Puzzle("867254301")
    trace = puzzle.trace(algorithm="hill-climbing", restarts=3, seed=2)
    assert (trace.result.limit, trace.heights[0]) == ("stuck", (0, 21))
    assert {child.decision for step in trace.steps for child in step.children} >= {"downhill", "random", "not-lower"}
    sample = puzzle.sample(["hill-climbing", "astar"], count=10)
    assert min(mean.success for mean in sample.means) < 0.5
    assert all(mean.success == 1 for mean in sample.means if mean.run.startswith("astar"))
    hr.report(sample, trace, file=tmp_path / "local.html")
    assert "100%" in repr(sample)
    assert "h over time" in (tmp_path / "local.html").read_text(encoding="utf-8")

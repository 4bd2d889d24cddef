import pickle
import zipfile

import networkx as nx

import huarong as hr

ROADS = {"S": {"A": 1, "B": 1}, "A": {"C": 1}, "B": {"C": 2}, "C": {"G": 3}}


def test_a_dict_keeps_its_order_and_its_h_is_audited():
    puzzle = hr.graph.Puzzle(ROADS, h={"S": 2, "A": 4, "B": 1, "C": 1, "G": 0})
    assert [step.node.state for step in puzzle.trace().steps] == list("SBCAC")
    assert [(edge.state, edge.child) for edge in puzzle.audit().inconsistencies] == [("A", "C")]
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert "<svg" in puzzle.solve()._repr_html_()


def test_networkx_nodes_come_back_as_they_were_given():
    grid = nx.grid_2d_graph(3, 3)
    result = hr.graph.solve(grid, start=(0, 0), goal=(2, 2), heuristic=lambda node: 4 - sum(node))
    assert (result.states[0], result.moves[-1], result.cost) == ((0, 0), (2, 2), 4)
    assert hr.graph.solve(nx.DiGraph([(1, 2)]), start=2, goal=1).status == "unsolvable"
    assert hr.graph.audit(nx.path_graph(3), goal=[0, 2], h={1: 5}).overestimated[0].state == "1"


def test_work_is_graded_and_marked():
    puzzle = hr.tiles.Puzzle("283164705", goal="spiral")
    states = puzzle.solve().states
    assert puzzle.grade(states).finished
    assert puzzle.grade([states[0], states[2]]).step == 2
    assert puzzle.grade_count(5)
    assert not puzzle.grade_count(50)
    assert (puzzle.check(states).excess, puzzle.check("UDUULDR").excess) == (0, 2)
    assert hr.maze.Puzzle("S../##G").check([(0, 1), (0, 2), (1, 2)]).status == "solved"


def test_homework_and_a_report_are_written(tmp_path):
    boards = hr.tiles.new(goal="spiral", distance=2, count=8, distinct=True, seed=1)
    assert len({board.tobytes() for board in boards}) == 8
    puzzles = [hr.tiles.Puzzle(board, goal="spiral") for board in boards]
    hr.homework(puzzles, file=tmp_path / "set.html")
    puzzles[0].sheet(file=tmp_path / "one.html")
    assert [(tmp_path / name).read_text().count("<svg") for name in ("set.html", "one.html")] == [9, 3]

    def mine(board):
        return 0

    puzzles[0].report(["bfs", mine], file=tmp_path / "report.docx", steps=1)
    assert "A* (mine)" in zipfile.ZipFile(tmp_path / "report.docx").read("word/document.xml").decode()

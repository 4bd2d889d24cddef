import gc
import pickle
import signal
import weakref

import pytest

import huarong as hr

TEXTBOOK = hr.tiles.Puzzle("283164705", goal="spiral")
GOAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)


def misplaced(board):
    return sum(tile not in (0, home) for tile, home in zip(board, GOAL, strict=True))


def doubling(number):
    return [("+1", number + 1, 1), (("times", 2), 2 * number, 1)]


def test_my_heuristic_searches_as_the_built_in_one_does_but_proves_nothing_unless_vouched_for():
    mine = TEXTBOOK.trace(heuristic=misplaced)
    assert mine.steps == TEXTBOOK.trace(heuristic="misplaced").steps
    assert [node.f for node in mine.open_after(1)] == [4, 6, 6]
    assert [node.state for node in mine.closed_after(1)] == ["2 8 3/1 6 4/7 0 5"]
    assert not mine.result.optimal
    assert TEXTBOOK.solve(heuristic=misplaced, vouch="consistent").optimal


def test_a_comparison_mixes_names_and_functions_and_goes_in_a_report(tmp_path):
    comparison = TEXTBOOK.compare(["astar:misplaced", misplaced, ("greedy", misplaced)])
    assert [row.run for row in comparison.rows] == ["astar:misplaced", "astar:misplaced", "greedy:misplaced"]
    assert comparison.rows[0].result.stats == comparison.rows[1].result.stats
    with pytest.raises(hr.Error, match="each run"):
        TEXTBOOK.compare(["astar"], heuristic="zero")
    hr.report(comparison, TEXTBOOK.trace(), file=tmp_path / "lab.html", lang="zh")
    text = (tmp_path / "lab.html").read_text(encoding="utf-8")
    assert text.index("贪心搜索") < text.rindex("<svg")
    assert 'lang="zh-CN"' in text


def test_an_audit_draws_its_counterexample_and_keeps_my_text_as_text():
    def too_high(board):
        return 0 if board == (1, 2, 3, 4, 5, 0) else 2

    too_high.__name__ = "a<script>b"
    audit = hr.tiles.audit(too_high, shape=(2, 3))
    assert (audit.admissible, audit.states, audit.overestimates, audit.example.distance) == (False, 360, 2, 1)
    assert "<svg" in audit._repr_html_()
    assert "<script>" not in audit._repr_html_()


def test_heuristics_of_the_other_families_get_their_states():
    assert hr.maze.audit("S.9/.#./..G", heuristic=lambda cell: 2 - cell[0]).consistent
    assert not hr.maze.audit("S..../....G", heuristic=lambda cell: 4 - cell[0]).admissible
    seen = []
    hr.blocks.solve([["A", ".", "."]], goal="..A", heuristic=lambda cells: seen.append(cells) or 0)
    assert seen[0] == ("A", ".", ".")


class MineError(Exception):
    pass


@pytest.mark.parametrize("after", [0, 3])
@pytest.mark.parametrize(
    "run",
    [
        lambda h: TEXTBOOK.solve(heuristic=h),
        lambda h: TEXTBOOK.trace(heuristic=h, algorithm="idastar"),
        lambda h: TEXTBOOK.compare(["bfs", h, h]),
        lambda h: hr.tiles.audit(h, shape=(2, 2)),
        lambda h: hr.search(1, doubling, lambda number: False, heuristic=h),
        lambda h: hr.search(1, doubling, h),
        lambda h: hr.search(1, lambda number: h(number) or doubling(number), lambda number: False),
    ],
)
def test_an_exception_comes_back_as_itself_and_ends_the_calls(run, after):
    mine, calls = MineError(), []

    def failing(state):
        calls.append(state)
        if len(calls) > after:
            raise mine
        return 0

    with pytest.raises(MineError) as raised:
        run(failing)
    assert raised.value is mine
    assert len(calls) == after + 1


def test_a_heuristic_must_give_a_number():
    with pytest.raises(TypeError):
        TEXTBOOK.solve(heuristic=lambda board: None)
    with pytest.raises(hr.Error) as raised:
        TEXTBOOK.solve(heuristic=lambda board: float("nan"))
    assert raised.value.code == "bad-cost"


def test_my_own_problem_gives_my_objects_back():
    result = hr.search(3, doubling, lambda number: number == 13)
    assert (result.moves, result.states, result.optimal) == ([("times", 2), ("times", 2), "+1"], [3, 6, 12, 13], True)
    assert hr.search(0, lambda number: [], bool).status == "unsolvable"
    assert hr.search(1, doubling, lambda number: False, max_memory=1).limit == "memory"
    assert hr.search(3, doubling, lambda number: number == 13, algorithm="bfs", unit_costs=True).optimal
    assert hr.search(0, lambda number: [("on", 1, float("inf"))], bool).status == "unsolvable"
    with pytest.raises(TypeError, match="move, state, cost"):
        hr.search(0, lambda number: [1], bool)
    for cost, promises in [(-1, False), (2, True)]:
        with pytest.raises(hr.Error):
            hr.search(0, lambda number, cost=cost: [("on", number + 1, cost)], bool, unit_costs=promises)


def test_states_with_one_hash_are_told_apart_and_let_go():
    class State:
        def __init__(self, number):
            self.number = number
            made.append(weakref.ref(self))

        def __hash__(self):
            return 0

        def __eq__(self, other):
            return self.number == other.number

    made = []
    result = hr.search(
        State(0), lambda state: [(step, State(state.number + step), 1) for step in (-1, 1)], lambda s: s.number == 4
    )
    assert (result.length, result.stats.expanded) == (4, 8)
    del result
    gc.collect()
    assert not any(state() for state in made)


@pytest.mark.parametrize("options", [{"optimal": True}, {"algorithm": "idastar", "heuristic": lambda board: 0}])
def test_ctrl_c_stops_a_search_that_would_never_end(options):
    heard = []

    def interrupt(progress):
        heard.append(progress.task)
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        hr.tiles.solve(hr.tiles.new(shape=(7, 7), seed=1), progress=interrupt, **options)
    assert heard == ["search"]


def test_everything_pickles_compares_and_draws():
    game = hr.Game(hr.blocks.Puzzle("横刀立马"))
    game.push("G:D")
    maze = hr.maze.new(shape=(3, 4), seed=1)
    makers = [
        lambda: TEXTBOOK,
        lambda: maze,
        lambda: game,
        game.remainder,
        TEXTBOOK.solve,
        TEXTBOOK.trace,
        maze.solve,
        game.puzzle.solve,
        lambda: maze.compare(["bfs", "astar"]),
        lambda: maze.audit(heuristic="9 * manhattan"),
    ]
    values = [make() for make in makers]
    for make, value in zip(makers, values, strict=True):
        again = pickle.loads(pickle.dumps(value))
        assert again == make()
        assert values.count(again) == 1
        assert (again._repr_html_(), repr(again)) == (value._repr_html_(), repr(value))
        assert " at 0x" not in repr(value)

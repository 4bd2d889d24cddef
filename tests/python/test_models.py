"""What those who train and test models need: scores, heuristics in batches, and environments."""

import math

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import huarong as hr
import huarong.gym  # noqa: F401

TEXTBOOK = hr.tiles.Puzzle("283164705", goal="spiral")
ENVIRONMENTS = [
    ("Tiles", {}),
    ("Tiles", {"shape": (2, 4)}),
    ("Blocks", {}),
    ("Blocks", {"shape": (6, 6)}),
    ("Maze", {"loops": 0.5}),
]


def manhattan(boards):
    _, rows, columns = boards.shape
    home_row, home_column = np.divmod(boards - 1, columns)
    row, column = np.indices((rows, columns))
    return ((abs(home_row - row) + abs(home_column - column)) * (boards > 0)).sum(axis=(1, 2))


@pytest.mark.parametrize(
    ("answer", "wanted"),
    [
        ("<think>L L?</think>So: <answer>up, up, left, down, right</answer>", ("solved", 5, 0)),
        ("First I tried `D`.\n```text\nU U L D R\n```", ("solved", 5, 0)),
        (r"\boxed{\text{UULDR}}", ("solved", 5, 0)),
        ("Let me see.\n**Final answer:** U U", ("unfinished", 2, 3)),
        (["U", "U", "U", "L"], ("illegal", 2, 3)),
        (b"U U \xff", ("unreadable", 2, 3)),
        ("I give up \ud83d", ("unreadable", 0, 5)),
        ("Answer:\nU\nU\nL\nD\nR", ("solved", 5, 0)),
        ("Final answer:\n- Up\n- Up\n- Left\n- Down\n- Right\nThat is all.", ("solved", 5, 0)),
        ("Answer:\nU U L D R\nL", ("unfinished", 6, 1)),
        ("Answer: 1. Up (swap with 6)\n2. Up (swap with 8)", ("unfinished", 2, 3)),
        ("The answer is: up, up, left, down, right. I hope this helps!", ("solved", 5, 0)),
        ("Answer: U → U → L → D → R ✅", ("solved", 5, 0)),
        (r"\boxed{U \to U \rightarrow L \to D \to R}", ("solved", 5, 0)),
        ('```json\n{"moves": ["U", "U", "L", "D", "R"]}\n```', ("solved", 5, 0)),
        ("```\nUULDR\n```\nFinal board:\n```\n1 2 3\n8 0 4\n7 6 5\n```", ("solved", 5, 0)),
        ("<answer>U U L D R</answer> I used <answer></answer> tags", ("solved", 5, 0)),
        ("<answer>U U Lft D R</answer>", ("unreadable", 2, 3)),
        (3.5, ("unreadable", 0, 5)),
        (None, ("unfinished", 0, 5)),
    ],
)
def test_any_answer_is_scored(answer, wanted):
    score = TEXTBOOK.score(answer)
    assert (score.status, score.played, score.remaining) == wanted


def test_a_score_in_every_family():
    assert hr.tiles.Puzzle("213456780").score("L").remaining == math.inf
    assert hr.maze.Puzzle("S../..G").score("<answer>R U</answer>").remaining == 2
    assert hr.graph.Puzzle("romania").score("Sibiu, Bucharest").remaining == 278
    assert hr.blocks.Puzzle("横刀立马").score("no idea").remaining == 81


@pytest.mark.parametrize("batch_size", [1, 7, 500])
def test_batches_with_an_admissible_heuristic_are_optimal(batch_size):
    boards = hr.tiles.new(count=15, distance=(0, 24), seed=batch_size)
    for board, distance in zip(boards, hr.tiles.distances(boards), strict=True):
        result = hr.tiles.solve(board, batch_heuristic=manhattan, batch_size=batch_size, vouch="admissible")
        assert (result.length, result.optimal) == (distance, True)


@pytest.mark.parametrize("options", [{"weight": 3}, {"algorithm": "beam"}])
def test_batches_solve_a_large_board_in_few_calls(options):
    sizes = []

    def counted(boards):
        sizes.append(len(boards))
        return manhattan(boards)[:, np.newaxis]

    puzzle = hr.tiles.Puzzle(hr.tiles.new(shape=(4, 4), seed=1))
    result = puzzle.solve(batch_heuristic=counted, batch_size=300, vouch="admissible", **options)
    assert (puzzle.score(result.moves).status, result.optimal) == ("solved", False)
    assert len(sizes) < 1000
    assert 300 < max(sizes) <= 900


def test_a_faulty_batch_heuristic_is_named():
    with pytest.raises(hr.Error, match="one number for each"):
        TEXTBOOK.solve(batch_heuristic=lambda boards: [0, 0])
    with pytest.raises(hr.Error):
        TEXTBOOK.solve(batch_heuristic=lambda boards: np.full(len(boards), np.nan))
    with pytest.raises(ZeroDivisionError):
        TEXTBOOK.solve(batch_heuristic=lambda boards: 1 // 0)


def test_a_range_of_distances():
    assert set(hr.tiles.distances(hr.tiles.new(count=60, distance=range(4, 8), seed=1))) == {4, 5, 6, 7}
    assert 10 <= hr.blocks.new(distance=(10, 14), seed=1).solve().length <= 14
    with pytest.raises(hr.Error):
        hr.tiles.new(distance=(5, 40))
    assert TEXTBOOK.goal == (1, 2, 3, 8, 0, 4, 7, 6, 5)


@pytest.mark.parametrize(("name", "keywords"), ENVIRONMENTS)
def test_an_environments_distance_and_mask_are_true(name, keywords):
    env = gymnasium.make(f"huarong/{name}-v0", distance=(6, 9), render_mode="rgb_array", **keywords)
    check_env(env.unwrapped)
    env.action_space.seed(1)
    cells, info = env.reset(seed=1)
    assert 6 <= info["distance"] <= 9
    for _ in range(40):
        action = env.action_space.sample(info["action_mask"] if env.np_random.random() < 0.7 else None)
        frame = env.render()
        after, reward, is_solved, _, now = env.step(action)
        is_legal = bool(info["action_mask"][action])
        assert (reward, (after != cells).any(), (env.render() != frame).any()) == (-1, is_legal, is_legal)
        assert now["distance"] == env.unwrapped.puzzle.solve(algorithm="bfs").cost
        assert is_solved == (now["distance"] == 0)
        cells, info = env.reset() if is_solved else (after, now)


def test_a_vector_restarts_at_the_next_step():
    envs = gymnasium.make_vec("huarong/Tiles-v0", num_envs=50, distance=2, max_episode_steps=3)
    assert isinstance(envs, huarong.gym.Vector)
    boards, info = envs.reset(seed=list(range(50)))
    for left in (1, 0):
        boards, rewards, terminated, truncated, info = envs.step(hr.tiles.best_moves(boards).argmax(axis=1))
        assert (set(info["distance"]), set(rewards), set(terminated)) == ({left}, {-1}, {left == 0})
    boards, rewards, *_, info = envs.step(np.zeros(50, dtype=int))
    assert (set(info["distance"]), set(rewards), boards in envs.observation_space) == ({2}, {0}, True)
    for _ in range(3):
        *_, truncated, _ = envs.step(np.zeros(50, dtype=int))
    assert truncated.all()
    assert set(envs.reset(options={"distance": 12})[1]["distance"]) == {12}
    with pytest.raises(hr.Error):
        envs.step(np.full(50, 4))

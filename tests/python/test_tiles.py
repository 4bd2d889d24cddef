import json
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

import huarong as hr

TEXTBOOK = [[2, 8, 3], [1, 6, 4], [7, 0, 5]]
FIFTEEN = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3"


def command(*words):
    return subprocess.run([sys.executable, "-m", "huarong", *words], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    "board",
    [
        TEXTBOOK,
        np.asfortranarray(TEXTBOOK, dtype=np.uint8),
        np.array(TEXTBOOK, dtype=">f4"),
        np.array(TEXTBOOK[::-1])[::-1],
        np.array(TEXTBOOK, dtype=object),
        (2, 8, 3, 1, 6, 4, 7, 0, 5),
        "283164705",
        b"2 8 3\r\n1 6 4\r\n7 0 5",
    ],
)
def test_a_board_in_any_form(board):
    result = hr.tiles.solve(board, goal=[[1, 2, 3], [8, 0, 4], [7, 6, 5]])
    assert (result.moves, result.optimal) == (list("UULDR"), True)
    assert (result.states[0], result.states[-1]) == ((2, 8, 3, 1, 6, 4, 7, 0, 5), (1, 2, 3, 8, 0, 4, 7, 6, 5))


@pytest.mark.parametrize(
    ("board", "code"),
    [
        ([[1, 1], [2, 0]], "duplicate-tile"),
        ([[1, 2], [65539, 0]], "tile-out-of-range"),
        ([[1, 2], [3, 2**70]], "tile-out-of-range"),
        ([[1, 2], [3, -65536]], "tile-out-of-range"),
        ([[1.5, 2], [3, 0]], "tile-out-of-range"),
        ([[1, 2], [3, np.nan]], "tile-out-of-range"),
        ([[1, 2], [3, None]], "tile-out-of-range"),
        ([[1, 2], [Fraction(7, 2), 0]], "tile-out-of-range"),
        (np.ma.masked_equal([[1, 2], [3, 0]], 3), "unknown-token"),
        ([[1, 2], [0]], "ragged-rows"),
        (np.zeros((2, 2, 2)), "size-mismatch"),
    ],
)
def test_what_does_not_fit_is_refused(board, code):
    with pytest.raises(hr.Error) as raised:
        hr.tiles.solve(board)
    assert pickle.loads(pickle.dumps(raised.value)).code == code


@pytest.mark.parametrize(
    "options",
    [{"algorithm": "astra"}, {"max_nodes": -1}, {"threads": 1.5}, {"timeout": 0}, {"order": "LLRD"}, {"vouch": "yes"}],
)
def test_a_bad_option_is_refused_in_the_language_asked_for(options):
    with pytest.raises(hr.Error, match="[\u4e00-\u9fff]") as raised:
        hr.tiles.solve(TEXTBOOK, lang="zh", **options)
    assert raised.value.code == "bad-option"


def test_a_message_says_which_way_round_its_sizes_are():
    with pytest.raises(hr.Error, match=r"columns x rows\)$") as raised:
        hr.tiles.solve([[1, 2, 3], [4, 0, 5]], shape=(3, 2))
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="max_node"):
        hr.tiles.solve(TEXTBOOK, max_node=3)


def test_the_wheels_command_gives_the_same_json_and_seeds(tmp_path):
    file = tmp_path / "board.txt"
    file.write_text("2 8 3\n1 6 4\n7 0 5\n")
    printed = json.loads(command("tiles", "solve", str(file), "--goal", "spiral", "--json").stdout)
    found = hr.tiles.solve(file, goal="spiral").to_dict()
    found["stats"]["seconds"] = printed["stats"]["seconds"]
    assert found == printed
    lines = command("tiles", "new", "--size", "4x3", "--count", "3", "--distance", "9", "--seed", "5").stdout
    boards = hr.tiles.new(shape=(3, 4), count=3, distance=9, seed=5)
    assert lines.replace("/", " ").split() == [str(tile) for tile in boards.ravel()]
    assert command("tiles", "solve", "213456780").returncode == 1


def test_distances_keep_the_leading_axes():
    boards = np.stack([hr.tiles.new(count=2, distance=distance, goal="spiral", seed=1) for distance in (0, 7, 20)])
    boards[0, 0] = [[2, 1, 3], [8, 0, 4], [7, 6, 5]]
    expected = [[-1, 0], [7, 7], [20, 20]]
    assert hr.tiles.distances(boards, goal="spiral").tolist() == expected
    assert hr.tiles.distances(boards.reshape(6, 9), goal="spiral").reshape(3, 2).tolist() == expected
    assert hr.tiles.distances(boards.reshape(3, 2, 9), goal="spiral", shape=(3, 3)).tolist() == expected
    assert hr.tiles.distances(boards.reshape(3, 2, 9), goal="spiral").tolist() == expected
    assert hr.tiles.distances(boards[2, 0], goal="spiral") == 20
    assert hr.tiles.distances(boards[:0]).shape == (0, 2)
    boards[1, 1, 0] = 1
    with pytest.raises(hr.Error, match=r"board \[1, 1\]"):
        hr.tiles.distances(boards)


def test_a_distance_that_is_not_proved_is_never_given():
    with pytest.raises(hr.LimitError) as raised:
        hr.tiles.distances(hr.tiles.new(shape=(4, 4), count=3, seed=1), max_nodes=5)
    assert raised.value.limit == "nodes"


def test_a_proof_goes_on_from_a_checkpoint_that_the_command_line_reads_too(tmp_path):
    file = tmp_path / "work"
    assert hr.tiles.solve(FIFTEEN, goal="blank-first", checkpoint=file, max_depth=53).lower_bound == 55
    printed = command("tiles", "solve", FIFTEEN, "--goal", "blank-first", "--checkpoint", str(file), "--json")
    assert hr.tiles.solve(FIFTEEN, goal="blank-first", checkpoint=file).moves == json.loads(printed.stdout)["moves"]
    kept = file.read_bytes()
    with pytest.raises(hr.Error, match="another puzzle"):
        hr.tiles.solve(TEXTBOOK, checkpoint=file)
    assert file.read_bytes() == kept


@pytest.mark.parametrize("goal", [None, "spiral", "blank_first", [[1, 2, 3], [4, 5, 6], [0, 7, 8]]])
def test_a_small_board_gives_the_same_result_without_a_job(goal):
    cells = np.array([[2, 8, 3], [1, 6, 4], [7, 0, 5]])
    for board in ["283164705", cells, cells.tolist(), tuple(cells.ravel().tolist())]:
        quick, whole = hr.tiles.solve(board, goal=goal), hr.tiles.Puzzle(board, goal=goal).solve()
        assert (quick.status, quick.moves, quick.cost, quick.path) == (whole.status, whole.moves, whole.cost, None)
        assert (quick, quick.states) == (whole, whole.states)

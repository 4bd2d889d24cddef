"""Reports never replace an input or leave a stub, a checkpoint has one user, and no keyword is ignored."""

import subprocess
import sys

import pytest

import huarong as hr
from huarong import _native

BOARD = "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15"


def test_a_report_does_not_replace_its_input_under_any_name(tmp_path):
    roads = tmp_path / "roads.csv"
    roads.write_text("from,to,cost\nS,A,1\nA,G,1\n")
    (tmp_path / "same.csv").hardlink_to(roads)
    comparison = hr.graph.compare(roads)
    for name in (roads, str(tmp_path / "." / "roads.csv"), tmp_path / "same.csv"):
        with pytest.raises(hr.Error, match="csv"):
            hr.report(comparison, file=name)
    assert roads.read_text().startswith("from,to,cost")


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files")
def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "report.docx").write_bytes(b"old")
    script = """
import resource, huarong as hr
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, -1))
hr.graph.Puzzle("romania").report(file="report.docx")
"""
    failure = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True).stderr
    assert "OSError" in failure and "report.docx" in failure
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("report.docx", b"old")]


def test_a_checkpoint_serves_one_run_at_a_time(tmp_path):
    file = tmp_path / "proof.json"
    puzzle = hr.tiles.Puzzle(BOARD)
    first = _native.Proof(puzzle._native, file, "en")
    with pytest.raises(OSError, match="another run"):
        puzzle.prove(file)
    command = [sys.executable, "-m", "huarong", "tiles", "solve", BOARD, "--checkpoint", file]
    assert subprocess.run(command, capture_output=True).returncode == 4
    first.close()
    assert puzzle.prove(file).length == 3
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: hr.maze.Grid([[1, 1]]).field((0, 0), max_depth=2), "'max_depth'"),
        (lambda: hr.tiles.new(algorithm="bfs"), "'algorithm'"),
        (lambda: hr.Game(hr.tiles.Puzzle(BOARD)).hint(weight=2), "'weight'"),
        (lambda: hr.tiles.solve(BOARD, heuristics="zero"), "'heuristics'. Did you mean 'heuristic'?"),
        (lambda: hr.blocks.Puzzle("A.", gaol=".A"), "'gaol'. Did you mean 'goal'?"),
    ],
)
def test_a_keyword_is_used_or_refused(call, message):
    with pytest.raises(TypeError) as refusal:
        call()
    assert str(refusal.value) == f"unexpected keyword argument {message}"


def test_your_heuristic_keeps_the_rules_in_the_result():
    layout = hr.blocks.solve("AA./... -> .AA/...", metric="steps", lanes=True, heuristic=lambda _: 0).to_dict()
    assert (layout["metric"], layout["lanes"]) == ("steps", True)
    assert hr.maze.solve("S./.G", diagonals="always", heuristic=lambda _: 0).to_dict()["diagonals"] == "always"

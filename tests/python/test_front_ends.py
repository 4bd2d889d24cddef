"""Each kind of request goes through the command line, the page's protocol and Python, which must agree."""

import base64
import io
import json
import re
import subprocess
import sys
import urllib.request
import zipfile
from dataclasses import asdict, dataclass

import pytest

import huarong as hr


@dataclass
class Case:
    family: str
    text: str
    reading: dict
    answer: str
    """A solution with a detour."""

    @property
    def puzzle(self):
        return getattr(hr, self.family).Puzzle(self.text, **self.reading)


CASES = [
    Case("tiles", "2 8 3/1 6 4/7 0 5", {"goal": "spiral"}, "L R U U L D R"),
    Case("blocks", "A.B/.../...", {"goal": "..A/.../..."}, "B:D B:D A:R A:R"),
    Case("blocks", "A.B/.../...", {"goal": "..A/.../...", "metric": "steps"}, "B:D B:D A:R A:R"),
    Case("maze", "S.3./.#../...G", {"diagonals": "clear"}, "R L D D R R R"),
    Case("graph", "S A 1\nS B 4\nA B 2\nA G 9\nB G 3", {}, "B G"),
]
METHODS = [
    {},
    {"algorithm": "bfs", "order": "DRUL"},
    {"algorithm": "astar", "weight": 2.0, "ties": "fifo", "reopen": False},
    {"algorithm": "dijkstra", "heuristic": "zero", "weight": 3.0, "goal_test": "generate"},
    {"algorithm": "astar", "max_nodes": 1},
]
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.family)


def flags(options):
    words = []
    for name, value in options.items():
        flag = name.replace("_", "-")
        words += [f"--no-{flag}"] if value is False else [f"--{flag}"] if value is True else [f"--{flag}", str(value)]
    return words


def run(*words, text=""):
    command = [sys.executable, "-m", "huarong", *map(str, words), "--json", "--lang", "en"]
    output = subprocess.run(command, input=text, capture_output=True, encoding="utf-8").stdout
    return [json.loads(line) for line in output.splitlines()]


def command_line(case, command, *words, **options):
    return run(case.family, command, *words, *flags(case.reading | options), text=case.text)


@pytest.fixture(scope="module")
def page():
    command = [sys.executable, "-m", "huarong", "serve", "--port", "0", "--no-open", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        url = json.loads(server.stdout.readline())["url"].rstrip("/") + "/api/v1/engine"
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def ask(case, kind, **fields):
            source = {"family": case.family, "text": case.text, **case.reading}
            body = json.dumps({"puzzle": source, "ask": {"kind": kind, **fields}}).encode()
            with opener.open(urllib.request.Request(url, body, {"Content-Type": "application/json"})) as reply:
                (result,) = json.loads(reply.read().splitlines()[-1]).values()
            return result

        yield ask
        server.kill()


def outcome(record):
    """A result without its time, and without what is only about the file that the puzzle came from."""
    found = {key: value for key, value in record.items() if key not in ("format", "maze", "graph", "read")}
    found["stats"] = {**found["stats"], "seconds": None}
    return found


def tables(blocks):
    return [block for block in blocks if block["kind"] == "table"]


@each_case
@pytest.mark.parametrize("method", METHODS, ids=str)
def test_solving(page, case, method):
    (printed,) = command_line(case, "solve", **method)
    assert outcome(case.puzzle.solve(**method).to_dict()) == outcome(printed)
    if method:
        assert outcome(page(case, "study", method=method, steps=5)["report"]) == outcome(printed)
    planned = page(case, "solve", moves="", method=method, watch=0)["report"]
    assert [planned.get(key) for key in ("status", "cost", "optimal")] == [
        printed.get(key) for key in ("status", "cost", "optimal")
    ]


@pytest.mark.parametrize(
    "method",
    [{"algorithm": "jsp"}, {"ties": "fiffo"}, {"order": "LLRD"}, {"weight": -1.0}, {"algorithm": "jps"}],
    ids=str,
)
def test_refusing_options(page, method):
    case = CASES[0]
    (printed,) = command_line(case, "solve", **method)
    assert page(case, "solve", moves="", method=method, watch=0)["error"] == printed["error"]
    with pytest.raises(hr.Error) as refusal:
        case.puzzle.solve(**method)
    assert {"code": refusal.value.code, "message": str(refusal.value)} == printed["error"]


def test_jump_points(page):
    case = Case("maze", "S.../.##./...G", {}, "")
    (printed,) = command_line(case, "solve", algorithm="jps")
    assert (printed["algorithm"], printed["cost"]) == ("jps", 5)
    assert outcome(case.puzzle.solve(algorithm="jps").to_dict()) == outcome(printed)
    assert page(case, "solve", moves="", method={"algorithm": "jps"}, watch=0)["report"]["algorithm"] == "jps"


@each_case
def test_tracing(page, case):
    *steps, _ = command_line(case, "trace")
    states = [step["node"]["state"] for step in steps]
    assert [step.node.state for step in case.puzzle.trace().steps] == states
    recording = page(case, "study", method={}, steps=1000)["recording"]
    assert [recording["states"][recording["nodes"]["state"][node]] for node in recording["steps"]["node"]] == states


@each_case
def test_comparing(page, case):
    runs = ["usual", "bfs:zero:weight=2"]
    printed = command_line(case, "compare", *[word for text in runs for word in ("--run", text)])
    rows = case.puzzle.compare(runs).rows
    records = [{"run": row.run, "branching": row.branching, **row.result.to_dict()} for row in rows]
    assert list(map(outcome, records)) == list(map(outcome, printed))
    assert "weight" in rows[-1].result.notes[-1]
    table = tables(page(case, "compare", method={}, runs=runs, sample=None))[0]
    column = table["headers"].index("Expanded")
    assert [int(row[column].replace(",", "")) for row in table["rows"]] == [row.result.stats.expanded for row in rows]


@each_case
def test_checking_and_reviewing(page, case):
    (printed,) = command_line(case, "check", "--moves", case.answer, "--review")
    game = hr.Game(case.puzzle)
    game.push(case.answer)
    position = page(case, "play", moves="", pushed=case.answer)
    assert game.moves == case.puzzle.check(case.answer).moves == position["moves"] == printed["moves"]
    assert game.cost == position["cost"] == printed["cost"]
    shown = page(case, "review", moves=" ".join(game.moves))
    assert game.review().distances == shown["distances"] == printed["distances"]
    mistakes = [mistake.number for mistake in game.review().mistakes]
    assert mistakes == [mistake["number"] for mistake in shown["mistakes"]] == printed["mistakes"]


@each_case
def test_marking(case, tmp_path):
    sheet = tmp_path / "class.jsonl"
    sheet.write_text(json.dumps({"id": "1", "moves": case.answer}))
    (puzzle := tmp_path / "puzzle.txt").write_text(case.text)
    (printed,) = command_line(case, "check", puzzle, "--batch", sheet)
    mark = asdict(case.puzzle.check(case.answer))
    assert mark == {key: printed[key] for key in mark}


@each_case
@pytest.mark.parametrize("repeats", [0, 1])
def test_grading(page, case, repeats, tmp_path):
    states = [step.node.state for step in case.puzzle.trace().steps]
    log = "\n".join(states[:repeats] + states)
    (file := tmp_path / "log.txt").write_text(log)
    (printed,) = command_line(case, "grade", "--expansions", file)
    grade = case.puzzle.grade(log)
    assert (grade.valid, grade.reason) == (printed["valid"], printed.get("reason"))
    if not grade.valid:
        shown = page(case, "grade", method={}, expansions=log)
        assert grade.reason in " ".join(block.get("text", "") for block in shown)
    count = len(states) + 1000 * repeats
    (printed,) = command_line(case, "grade", "--expanded", count)
    assert bool(case.puzzle.grade_count(count)) == printed["valid"] == (repeats == 0)


def test_auditing(page):
    case = Case("graph", "h-too-high", {}, "")
    (printed,) = command_line(case, "audit")
    audit = hr.graph.audit(case.text)
    assert (audit.admissible, audit.consistent) == (printed["admissible"], printed["consistent"]) == (False, False)
    shown = json.dumps(page(case, "audit", method={}))
    assert all(f'"{flaw.state}"' in shown for flaw in audit.overestimated) and audit.overestimated


def test_coaching(page):
    case = Case("tiles", "8 6 7/2 5 4/3 0 1", {}, "")
    first = command_line(case, "solve", "--explain")[0]["stages"][0]
    shown = page(case, "coach", moves="")
    assert (shown["aim"], shown["reasons"], shown["end"]) == (first["aim"], first["reasons"], first["state"])


@each_case
def test_coursework(page, case, tmp_path):
    runs = ["bfs", "astar"]
    sections = ["problem", "algorithm", "steps", "solution"]
    options = ["--run", runs[0], "--run", runs[1], "--sections", ",".join(sections), "--steps", 2]
    command_line(case, "compare", *options, "--report", tmp_path / "printed.docx")
    case.puzzle.report(runs, file=tmp_path / "python.docx", sections=sections, steps=2)
    shown = page(
        case, "coursework", method={}, paper={"runs": runs, "sections": sections, "steps": 2, "for_word": True}
    )
    files = [tmp_path / "printed.docx", tmp_path / "python.docx", io.BytesIO(base64.b64decode(shown))]
    assert len({zipfile.ZipFile(file).read("word/document.xml") for file in files}) == 1


@each_case
def test_solution_sheets(page, case, tmp_path):
    command_line(case, "solve", "--sheet", tmp_path / "printed.html")
    case.puzzle.sheet(file=tmp_path / "python.html")
    printed = (tmp_path / "printed.html").read_text("utf-8")
    assert (tmp_path / "python.html").read_text("utf-8") == page(case, "sheet") == printed


def test_new_puzzles(page):
    (printed,) = run("tiles", "new", "--seed", 7, "--distance", 12, "--goal", "spiral")
    board = hr.tiles.new(seed=7, distance=12, goal="spiral")
    assert "/".join(" ".join(map(str, row)) for row in board) == printed["start"]
    assert page(CASES[0], "new", recipe={"seed": 7, "distance": 12})["start"] == printed["start"]

    (printed,) = run("maze", "new", "--seed", 7, "--difficulty", "easy", "--loops", 0.5)
    assert hr.maze.new(seed=7, difficulty="easy", loops=0.5) == hr.maze.Puzzle(printed["maze"])
    shown = page(CASES[3], "new", recipe={"seed": 7, "difficulty": "easy", "loops": 0.5})
    assert shown["text"] == re.sub("[SG]", ".", printed["maze"]).rstrip()


def test_homework(page, tmp_path):
    run("tiles", "new", "--seed", 1, "--distance", 4, "--count", 3, "--sheet", tmp_path / "printed.html")
    boards = hr.tiles.new(seed=1, distance=4, count=3)
    hr.homework(map(hr.tiles.Puzzle, boards), file=tmp_path / "python.html")
    assert (tmp_path / "python.html").read_bytes() == (tmp_path / "printed.html").read_bytes()
    (refused,) = run("tiles", "new", "--count", 10**9, "--sheet", tmp_path / "long.html")
    assert page(CASES[0], "homework", recipe={"seed": 1}, count=10**9)["error"] == refused["error"]


def test_fields(page):
    case = CASES[3]
    (printed,) = command_line(case, "field")
    distances = [distance for row in printed["distances"] for distance in row]
    assert page(case, "field")["distances"] == distances
    field = case.puzzle.grid().field((2, 3)).ravel().tolist()
    assert [None if distance == float("inf") else distance for distance in field] == distances
    assert command_line(case, "field", max_depth=2)[0]["error"]["code"] == "unsupported"

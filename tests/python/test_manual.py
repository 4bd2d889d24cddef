"""The docstrings' examples, the manual's and the notebooks run as they stand, and the stubs match the module."""

import doctest
import re
import runpy
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

import huarong as hr

ROOT = Path(__file__).parents[2]


def test_docstrings():
    modules = [module for name, module in sys.modules.items() if name.split(".")[0] == "huarong"]
    # These classes name a public module, which does not define them.
    classes = [hr.maze.Grid, hr.graph.Graph]
    tests = [test for kind in classes for test in doctest.DocTestFinder().find(kind, globs={kind.__name__: kind})]
    results = [*map(doctest.testmod, modules), *map(doctest.DocTestRunner().run, tests)]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 10


@pytest.mark.parametrize("page", ["README.md", "README.zh-CN.md", "docs/python.md", "docs/models.md"])
def test_the_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("name", ["eight-puzzle-lab", "labelling-a-data-set"])
def test_notebooks(name, tmp_path):
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=str(tmp_path))
    assert list(tmp_path.iterdir()), "each notebook ends by saving its work"


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("roguelike", ["as far as (3, 13)", "goblin runs to [3, 9]", "ways cost [3.0, inf, inf]"]),
        ("robot", ["is 4.71 m long"]),
    ],
)
def test_examples(name, lines, capsys):
    runpy.run_path(str(ROOT / "examples" / f"{name}.py"))
    printed = capsys.readouterr().out
    assert all(line in printed for line in lines), printed


def test_stubs(tmp_path):
    check = subprocess.run([sys.executable, "-m", "mypy.stubtest", "huarong._native"], cwd=tmp_path, check=False)
    assert check.returncode == 0

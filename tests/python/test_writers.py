"""Seeded graphs and grids with awkward names, as other programs write them. Each must give NetworkX's answer."""

import datetime
import io
import json
import pickle
import random
import subprocess
import sys
from fractions import Fraction

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest

import huarong as hr

NUMBERS = list(range(9))
LETTERS = list("SABCDEFGH")
WORDS = ["start", "goal", "h", "to", "from", "node", "edge", "graph", "at"]
AWKWARD = ["New York", "St. John's", "张，三", "A 1", "Nice, FR", "a -> b", "Gate #4", "x;y", "(0, 1)"]


def cases(all_names, seed):
    rng = random.Random(seed)
    for names in all_names * 12:
        graph = rng.choice([nx.Graph, nx.DiGraph])()
        for pair in (rng.sample(names, 2) for _ in range(rng.randint(4, 16))):
            graph.add_edge(*pair, weight=rng.choice([rng.randint(1, 30), rng.randint(1, 3000) / 100]))
        start, goal = rng.sample(sorted(graph), 2)
        yield graph, start, goal, nx.single_source_dijkstra_path_length(graph, start).get(goal)


def workbook(frame, **options):
    file = io.BytesIO()
    frame.to_excel(file, **options)
    return file.getvalue()


def with_more_columns(graph):
    frame = nx.to_pandas_edgelist(graph).rename(columns={"weight": "Distance (km)"})
    frame.insert(0, "note", [None, 'a "b", c\nd'] * (len(frame) // 2) + [None] * (len(frame) % 2))
    return frame.assign(lanes=2).to_csv()


def dot(graph):
    # pydot leaves it to its caller to quote a name that is a keyword.
    return nx.nx_pydot.to_pydot(nx.relabel_nodes(graph, lambda name: f'"{name}"')).to_string()


# Each writer, and whether what it writes says which way the edges lead.
WRITERS = {
    "csv": (lambda graph: nx.to_pandas_edgelist(graph).to_csv(), False),
    "csv with more columns": (with_more_columns, False),
    "european csv": (lambda graph: nx.to_pandas_edgelist(graph).to_csv(sep=";", decimal=",", index=False), False),
    "tsv": (lambda graph: nx.to_pandas_edgelist(graph).to_csv(sep="\t"), False),
    "records": (lambda graph: nx.to_pandas_edgelist(graph).to_json(orient="records"), False),
    "workbook": (lambda graph: workbook(nx.to_pandas_edgelist(graph)), False),
    "adjacency": (lambda graph: nx.to_pandas_adjacency(graph).to_csv(), True),
    "adjacency workbook": (lambda graph: workbook(nx.to_pandas_adjacency(graph)), True),
    "node-link": (lambda graph: json.dumps(nx.node_link_data(graph)), True),
    "dict of dicts": (lambda graph: repr(nx.to_dict_of_dicts(graph)), True),
    "edge list": (lambda graph: "\n".join(nx.generate_edgelist(graph, delimiter="\t")), False),
    "graphml": (lambda graph: "\n".join(nx.generate_graphml(graph)), True),
    "dot": (dot, True),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_a_written_graph_gives_networkxs_answer(writer):
    write, says_direction = WRITERS[writer]
    for graph, start, goal, cost in cases([NUMBERS, LETTERS, WORDS, AWKWARD], seed=1):
        content = write(graph)
        result = hr.graph.solve(content, start=start, goal=goal, directed=graph.is_directed() and not says_direction)
        assert result.cost == pytest.approx(cost), content
        assert result.to_dict()["read"]["nodes"] == len(graph), content


@pytest.mark.parametrize(
    "convert",
    [
        lambda graph: graph,
        nx.MultiDiGraph,
        nx.to_dict_of_dicts,
        lambda graph: nx.to_dict_of_dicts(nx.MultiDiGraph(graph)),
        lambda graph: {node: [(child, data["weight"]) for child, data in graph[node].items()] for node in graph},
        lambda graph: {
            node: {child: {"length": data["weight"]} for child, data in graph[node].items()} for node in graph
        },
    ],
)
def test_a_graph_of_values_gives_networkxs_answer(convert):
    tuples = [(row, column) for row in range(3) for column in range(3)]
    strange = ["", " ", 'say "hi"', "a\nb", "a b", "x" * 300, "x" * 301, "A", "a"]
    for graph, start, goal, cost in cases([NUMBERS, AWKWARD, tuples, strange], seed=2):
        puzzle = hr.graph.Puzzle(convert(graph), start=start, goal=goal)
        result = pickle.loads(pickle.dumps(puzzle)).solve()
        assert result.cost == pytest.approx(cost)
        if cost is not None:
            assert nx.path_weight(graph, result.states, "weight") == pytest.approx(cost)
            assert puzzle.check(result.states).excess == 0


def test_nodes_are_compared_as_python_compares_them():
    assert hr.graph.solve({0: {1.0: 1}, 1: {np.int64(2): Fraction(1, 2)}}, start=0, goal=2).cost == 1.5
    assert hr.graph.solve({0: {"1": 1}, 1: {2: 1}}, start=0, goal=2).status == "unsolvable"
    assert hr.graph.solve(nx.to_dict_of_lists(nx.grid_2d_graph(3, 3)), start=(0, 0), goal=(2, 2)).cost == 4


def test_an_attribute_that_may_be_the_cost_is_used_or_refused():
    roads = nx.Graph([("S", "G", {"weight": 1, "toll": 7})])
    assert [hr.graph.solve(roads, **cost).cost for cost in [{}, {"cost": "toll"}, {"cost": None}]] == [1, 7, 1]
    assert "2 nodes, 1 edge both ways, cost 'toll'" in repr(hr.graph.solve(roads, cost="toll"))
    assert "2 nodes" in repr(hr.graph.Puzzle(roads))
    for graph, keywords, code, words in [
        ({"S": {"G": {"toll": 7}}}, {}, "ambiguous", "toll"),
        ({"S": {"G": {"length": 7, "cost": 2}}}, {}, "ambiguous", "length"),
        ({"S": {"A": {"weight": 7}, "G": {"length": 9}}}, {}, "bad-cost", "'G'"),
        (roads, {"cost": "km"}, "unknown-name", "km"),
        ({"S": {"G": float("nan")}}, {}, "bad-cost", "NaN"),
        ({"S": [(4, "G")]}, {}, "bad-cost", "(child, cost)"),
        ({"S": "AG"}, {}, "unknown-token", "'S'"),
        ({"S": {"S": 0, "G": 0}, "G": {"S": 0, "G": 0}}, {}, "ambiguous", "no_edge"),
        ({1: [2]}, {"start": "1", "goal": 2}, "unknown-name", "'1'"),
    ]:
        with pytest.raises(hr.Error) as refusal:
            hr.graph.solve(graph, **keywords)
        assert (refusal.value.code, words in str(refusal.value)) == (code, True), refusal.value


def test_the_options_for_reading_are_keywords(tmp_path):
    table = "a,b,km,minutes\nS,A,9,1\nA,G,9,1\nS,G,1,7\n"
    (tmp_path / "h.txt").write_text("S 2\nA 1\n")
    puzzle = hr.graph.Puzzle(table, columns={"from": "a", "to": "b"}, cost="minutes", h=tmp_path / "h.txt")
    assert (puzzle.solve().cost, puzzle.trace().steps[0].node.h) == (2, 2)
    assert hr.graph.trace("S A 1\nA G 1", heuristic=tmp_path / "h.txt").steps[1].node.h == 1
    assert hr.graph.solve(",S,G\nS,0,999\nG,999,0", no_edge=999).status == "unsolvable"
    (tmp_path / "log.xlsx").write_bytes(workbook(pd.DataFrame({"took": ["S", "A"], "g": [0, 1]})))
    assert puzzle.grade(tmp_path / "log.xlsx", columns={"node": "took"}).expansions == ["S", "A"]
    assert hr.maze.Puzzle("1,5\n2,3\n3,1\n4,9", labels="index").shape == (4, 1)


@pytest.mark.parametrize(
    "write",
    [
        lambda frame: frame.to_csv(),
        lambda frame: frame.to_csv(index=False),
        lambda frame: frame.to_csv(header=False),
        lambda frame: frame.to_csv(sep=";", decimal=",", index=False, header=False),
        lambda frame: frame.to_csv(sep="\t", decimal=","),
        lambda frame: frame.add_prefix("V").to_csv(index=False),
        lambda frame: frame.to_string(),
        workbook,
    ],
)
def test_a_written_grid_gives_networkxs_answer(write):
    rng = np.random.default_rng(3)
    for _ in range(20):
        costs = rng.integers(11, 99, rng.integers(2, 7, 2)) / 10
        grid = nx.grid_2d_graph(*costs.shape)
        cost = nx.dijkstra_path_length(grid, (0, 0), max(grid), lambda _from, to, _data, costs=costs: costs[to])
        content = write(pd.DataFrame(costs))
        assert hr.maze.solve(content).cost == pytest.approx(cost), content


@pytest.mark.parametrize(
    "graph",
    [
        {"from": ["S", "A"], "to": ["A", "G"], "cost": [1, 2]},
        {"S": ["A", 1, "G", 5], "A": ["G", 1]},
        {"S": {"A": {"road": "1 km"}, "G": {"road": "5 km"}}, "A": {"G": {"road": "1 km"}}},
    ],
)
def test_costs_in_a_dict_are_never_taken_for_nodes_or_dropped(graph):
    with pytest.raises(hr.Error):
        hr.graph.solve(graph)


def test_a_graph_of_two_layers_is_no_table():
    assert hr.graph.solve({"S": ["G"], "A": ["B"]}).moves == ["G"]


def test_a_workbooks_merged_cells_and_times_are_read_as_they_are_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["id", "start", "goal", "moves", "at", "took"])
    book.active.append([3, "283164705", "spiral", "UULDR", datetime.time(10, 5), datetime.timedelta(seconds=90)])
    book.active.append([None, "283164705", None, "UULDR"])
    book.active.merge_cells("C2:C3")
    book.save(tmp_path / "class.xlsx")
    command = [sys.executable, "-m", "huarong", "tiles", "check", "--batch", "class.xlsx", "--output", "marks.csv"]
    printed = subprocess.run([*command, "--json", "--lang", "en"], cwd=tmp_path, capture_output=True).stdout
    marks = [(record["id"], record["status"]) for record in map(json.loads, printed.splitlines())]
    assert marks == [("3", "solved"), ("line 3 (no id)", "solved")]
    assert "10:05:00,0:01:30" in (tmp_path / "marks.csv").read_text("utf-8")

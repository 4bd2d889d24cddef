import math
import pickle

import networkx as nx
import numpy as np
import pytest
import scipy.sparse
from scipy.sparse.csgraph import dijkstra

import huarong as hr


def random_matrix():
    return scipy.sparse.random_array((40, 40), density=0.06, rng=1)


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil", "dok"])
def test_a_sparse_array_is_read_as_scipy_reads_it(layout, directed):
    matrix = random_matrix()
    expected = dijkstra(matrix, directed=directed)
    graph = pickle.loads(pickle.dumps(hr.graph.Graph(matrix.asformat(layout), directed=directed)))
    for goal in range(0, 40, 7):
        assert np.allclose(graph.field(goal).array, expected[:, goal])
        for result in [graph.solve(3, goal), graph.solve(3, goal, algorithm="dijkstra")]:
            assert (math.inf if result.cost is None else result.cost) == pytest.approx(expected[3, goal])
    assert hr.graph.solve(matrix, start=3, goal=7, directed=directed).status == graph.solve(3, 7).status


def test_nodes_are_as_they_were_given():
    source = nx.grid_2d_graph(3, 4)
    source.add_node("alone")
    graph = pickle.loads(pickle.dumps(hr.graph.Graph(source)))
    assert dict(graph.field((0, 0))) == nx.single_source_shortest_path_length(source, (0, 0))
    assert dict(graph.field([(0, 0), "alone"], max_cost=1)) == {(0, 0): 0, (0, 1): 1, (1, 0): 1, "alone": 0}
    assert graph.solve((0, 0), [(2, 3), (0, 2)]).states == [(0, 0), (0, 1), (0, 2)]
    assert graph.solve((0, 0), "alone").status == "unsolvable"
    assert graph.solve((0, 0), (2, 3), max_nodes=1).limit == "nodes"
    assert graph.query((0, 0), (0, 1)).trace().result.moves == [(0, 1)]
    assert "alone" not in graph.field((0, 0))


def test_a_file_needs_no_ends(tmp_path):
    path = tmp_path / "roads.csv"
    path.write_text("from,to,cost\nYork,Hull,0.1\nHull,Leeds,0.2\n")
    graph = hr.graph.Graph(path)
    assert graph.solve("leeds", "York").cost == graph.field("York")["Leeds"] == 0.3
    assert graph.notes == []
    assert hr.graph.Graph("romania").solve("Arad", "Bucharest").cost == 418


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda: hr.graph.Graph(random_matrix()).solve(0, 40), "no node 40"),
        (lambda: hr.graph.Graph(random_matrix()).solve(-1, 0), "no node -1"),
        (lambda: hr.graph.Graph(random_matrix()).solve(0, []), "goal"),
        (lambda: hr.graph.Graph(scipy.sparse.csr_array([[0, -2], [0, 0]])), "-2"),
        (lambda: hr.graph.Graph(scipy.sparse.csr_array([[0, 1, 2]])), r"shape \(1, 3\)"),
        (lambda: hr.graph.Graph(scipy.sparse.coo_array(([0], ([0], [1])), shape=(2, 2))), "no_edge"),
    ],
)
def test_refusals(act, words):
    with pytest.raises(hr.Error, match=words):
        act()


def test_stored_zeros_and_repeats():
    matrix = scipy.sparse.coo_array(([0, 2, 3], ([0, 1, 1], [1, 2, 2])), shape=(3, 3))
    free = hr.graph.Graph(matrix, no_edge=math.inf)
    assert (free.solve(0, 2).cost, len(free.notes)) == (5, 1)
    assert hr.graph.Graph(matrix, no_edge=0).solve(0, 2).status == "unsolvable"


@pytest.mark.parametrize("source", [{0: {1: 2}}, nx.DiGraph([(0, 1, {"weight": 2})])])
def test_edges_can_be_taken_both_ways(source):
    assert hr.graph.Graph(source).solve(1, 0).status == "unsolvable"
    assert hr.graph.Graph(source, directed=False).solve(1, 0).cost == 2

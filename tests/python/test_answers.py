import itertools
import math
import pickle

import numpy as np
import pytest

import huarong as hr


def test_best_moves_are_those_that_lead_nearer():
    boards = hr.tiles.new(shape=(3, 4), count=20, distance=18, seed=1)
    for board, flags in zip(boards, hr.tiles.best_moves(boards), strict=True):
        row, column = np.argwhere(board == 0)[0]
        for (down, across), is_best in zip([(0, -1), (-1, 0), (0, 1), (1, 0)], flags, strict=True):
            to = row + down, column + across
            after = board.copy()
            if 0 <= to[0] < 3 and 0 <= to[1] < 4:
                after[row, column], after[to] = after[to], 0
            assert is_best == (hr.tiles.distances(after) == 17)
    assert hr.tiles.best_moves([[[1, 2], [3, 0]], [[2, 1], [3, 0]]]).tolist() == [[False] * 4] * 2


def test_counts_are_exact_and_solutions_lazy():
    field = hr.maze.Puzzle("\n".join(["S" + "." * 50, *["." * 51] * 49, "." * 50 + "G"]))
    assert field.count_solutions() == math.comb(100, 50)
    assert sorted(field.first_moves()) == ["D", "R"]
    assert len({tuple(moves) for moves in itertools.islice(field.solutions(), 200)}) == 200
    assert hr.graph.Puzzle({"S": {"S": 0, "G": 1}}, start="S", goal="G").count_solutions() == math.inf


def test_pushes_are_solved_hinted_and_pickled():
    boards = hr.tiles.new(count=4, distance=24, metric="multi", seed=1)
    assert hr.tiles.distances(boards, metric="multi").tolist() == [24] * 4
    puzzle = pickle.loads(pickle.dumps(hr.tiles.Puzzle("023156478", metric="multi")))
    result = puzzle.solve()
    assert result.moves == ["D2", "R2"] and "D2" in result._repr_html_()
    assert hr.Game(puzzle).hint().move == "D2"
    with pytest.raises(hr.Error, match="'single' or 'multi'"):
        hr.tiles.solve("023156478", metric="mtm")


def test_the_hardest_start_is_as_far_as_the_census_says():
    census = hr.blocks.census("横刀立马", metric="steps")
    assert sum(census.at_distance) == census.positions == 25_955
    assert census.hardest.solve().length == len(census.at_distance) - 1

import copy

import pytest

import huarong as hr


@pytest.mark.parametrize(
    ("puzzle", "cost"),
    [
        (hr.tiles.Puzzle("867254301"), 31),
        (hr.tiles.Puzzle("283164705", goal="spiral", notation="number"), 5),
        (hr.blocks.Puzzle("横刀立马"), 81),
        (hr.maze.Puzzle("S9G/..."), 4),
    ],
)
def test_hints_are_legal_and_lead_to_the_goal_and_undo_leads_back(puzzle, cost):
    game = hr.Game(puzzle)
    pushed = []
    while (hint := game.hint()).status == "play":
        assert hint.move in game.legal_moves()
        game.push(hint.move)
        pushed.append(hint.move)
    assert (game.is_solved, game.cost, game.review().mistakes) == (True, cost, [])
    assert list(iter(game.undo, None)) == pushed[::-1]
    assert game.state == puzzle.state


def test_a_review_names_the_better_move_and_a_bad_move_changes_nothing():
    game = hr.Game(hr.tiles.Puzzle("123456078", notation="number"))
    game.push("7 5 5 8")
    assert game.review() == hr.Review([2, 1, 2, 1, 0], [hr.Mistake(2, "8")], ["7", "8"], exact=True)
    before = copy.copy(game)
    with pytest.raises(hr.Error) as raised:
        game.push("8 1")
    assert (raised.value.code, game) == ("illegal-move", before)
    game.undo()
    assert game != before
    assert hr.Game(hr.tiles.Puzzle("213456780")).hint().status == "unsolvable"


def test_new_layouts_and_levels():
    assert hr.blocks.new(distance=12, seed=1).solve().length == 12
    level = hr.blocks.levels()[0]
    assert hr.blocks.solve(level.latin_name).length == level.par


def test_a_new_car_park_is_the_command_lines():
    park = hr.blocks.new(shape=(6, 6), distance=16, seed=20270101)
    assert park == hr.blocks.Puzzle("BCDDEE/BC.FGG/HAAFIJ/HKKFIJ/..LLM./NNOOM.")
    assert hr.blocks.solve(park).length == 16
    with pytest.raises(hr.Error, match="4x5 for Huarong Dao or 6x6"):
        hr.blocks.new(shape=(5, 5))


@pytest.mark.parametrize(
    ("family", "source"),
    [(hr.tiles, "123405786"), (hr.blocks, "AA./AA./..."), (hr.maze, "S.#/..#/#.G"), (hr.graph, "S A 1\nA G 2")],
)
def test_a_familys_functions_take_its_puzzles(family, source):
    puzzle = family.Puzzle(source, goal=".../.AA/.AA") if family is hr.blocks else family.Puzzle(source)
    assert family.solve(puzzle).moves == puzzle.solve().moves
    assert family.trace(puzzle) == puzzle.trace()
    with pytest.raises(hr.Error, match="give goal where it is made"):
        family.solve(puzzle, goal="G")


def test_a_puzzle_of_another_family_is_sent_to_its_own():
    with pytest.raises(hr.Error, match=r"functions of huarong\.maze"):
        hr.blocks.solve(hr.maze.new(seed=1))

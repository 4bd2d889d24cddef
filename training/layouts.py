"""Random positions of each kind of puzzle."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

KINDS = ("tiles", "blocks", "cars")
EXIT_ROW = 2


class Piece(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def cells(self) -> list[tuple[int, int]]:
        return [(self.x + across, self.y + down) for down in range(self.height) for across in range(self.width)]


@dataclass
class Layout:
    """`pieces[n]` is the tile n + 1. Among blocks and cars, the first piece is the one that must get out."""

    kind: str
    columns: int
    rows: int
    pieces: list[Piece]

    def is_standard(self) -> bool:
        """Whether it has only the pieces that the reader knows."""
        others = {"tiles": [(1, 1)], "blocks": [(1, 1), (1, 2)], "cars": [(1, 2), (1, 3)]}[self.kind]
        return all(tuple(sorted(piece[2:])) in others for piece in self.pieces[1:])

    def empty_cells(self) -> list[tuple[int, int]]:
        return [(x, y) for y, row in enumerate(self.numbers()) for x, number in enumerate(row) if not number]

    def numbers(self) -> list[list[int]]:
        """For each cell, its piece counted from 1, or 0."""
        grid = [[0] * self.columns for _ in range(self.rows)]
        for number, piece in enumerate(self.pieces, 1):
            for x, y in piece.cells():
                grid[y][x] = number
        return grid


def tiles(rng: Random) -> Layout:
    side = rng.choices([3, 4, 5, 6, 7, 8], [25, 45, 15, 7, 4, 4])[0]
    columns, rows = (side, side) if rng.random() < 0.9 else (rng.randint(3, 6), rng.randint(3, 6))
    cells = [Piece(x, y, 1, 1) for y in range(rows) for x in range(columns)]
    if rng.random() < 0.9:
        rng.shuffle(cells)
    return Layout("tiles", columns, rows, cells[:-1])


def _add_pieces(rng: Random, layout: Layout, shapes: list[tuple[int, int]], count: int) -> None:
    free = set(layout.empty_cells())
    wanted = len(layout.pieces) + count
    for _ in range(30 * count):
        if not free or len(layout.pieces) == wanted:
            return
        piece = Piece(*rng.choice(sorted(free)), *rng.choice(shapes))
        if free.issuperset(piece.cells()):
            free.difference_update(piece.cells())
            layout.pieces.append(piece)


def blocks(rng: Random) -> Layout:
    square = Piece(1, 0, 2, 2) if rng.random() < 0.4 else Piece(rng.randint(0, 2), rng.randint(0, 3), 2, 2)
    layout = Layout("blocks", 4, 5, [square])
    if rng.random() < 0.03:
        # A piece that the reader does not know must be seen as it is, so that the board is refused.
        _add_pieces(rng, layout, [(1, 3), (3, 1), (2, 2)], 1)
    room = len(layout.empty_cells()) // 2 - 1
    _add_pieces(rng, layout, [(1, 2), (2, 1)], min(room, rng.choice([5, 5, 5, 5, 5, 4, 4, 3, 6, 2])))
    free = layout.empty_cells()
    rng.shuffle(free)
    if rng.random() < 0.5:
        # The empty cells are often side by side, where they look most like a piece.
        first_x, first_y = free[0]
        free.sort(key=lambda cell: abs(cell[0] - first_x) + abs(cell[1] - first_y))
    empty = 2 if rng.random() < 0.93 else rng.randint(3, 4)
    layout.pieces += [Piece(x, y, 1, 1) for x, y in free[empty:]]
    return layout


def cars(rng: Random) -> Layout:
    layout = Layout("cars", 6, 6, [Piece(rng.choice([0, 0, 1, 1, 2, 3]), EXIT_ROW, 2, 1)])
    _add_pieces(
        rng, layout, [(2, 1), (1, 2)] * 2 + [(3, 1), (1, 3)], rng.choice([4, 6, 7, 8, 9, 10, 11, 11, 12, 12, 13])
    )
    if rng.random() < 0.04:
        # The same goes for a wall, or a longer lorry.
        _add_pieces(rng, layout, [(1, 1), (1, 1), (4, 1), (1, 4)], rng.randint(1, 2))
    # A second car in the exit's lane would block it for ever.
    layout.pieces[1:] = [car for car in layout.pieces[1:] if car.y != EXIT_ROW or car.width == 1]
    return layout


def any_of(kind: str, rng: Random) -> Layout:
    return {"tiles": tiles, "blocks": blocks, "cars": cars}[kind](rng)

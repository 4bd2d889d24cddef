"""A puzzle that is being played: what a training environment needs."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._options import Limits, limited_job
from ._puzzle import Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Hint:
    """What to do next. With the status `"play"`, `move` begins a way that costs `cost_left`.

    `optimal` says whether it is proved that no way costs less. With blocks, a move that goes on with the last one, or
    takes it back, is free and is left out of `cost_left`. `game.remainder().solve().cost` is the position's own.
    """

    status: Literal["play", "solved", "unsolvable"]
    move: str | None
    cost_left: float | None
    optimal: bool


@dataclass(frozen=True)
class Mistake:
    """A move, counted from 1, that left every shortest path, and one that would not have."""

    number: int
    better: str | None


@dataclass(frozen=True)
class Review:
    """A game, move by move.

    Attributes:
        distances: The cost to go at the start and after each move, with `inf` where the goal is out of reach.
        best: The best solution from the start.
        exact: Whether the distances are proved. On large boards they are only the best that was found.
    """

    distances: list[float]
    mistakes: list[Mistake]
    best: list[str]
    exact: bool


class Game:
    """A puzzle of any family, and the moves played on it. Moves are text, as results write them.

    >>> import huarong as hr
    >>> game = hr.Game(hr.tiles.Puzzle("123456078"))
    >>> game.push(game.hint().move)
    >>> game.legal_moves()
    ['L', 'U', 'R']

    Attributes:
        puzzle: Where it began.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        if not isinstance(puzzle, Puzzle):
            raise TypeError("Game takes a Puzzle, such as huarong.tiles.Puzzle(board)")
        self.puzzle = puzzle
        self._native = _native.Game.of(puzzle._native)

    @property
    def state(self) -> Any:
        """Where things stand, as a heuristic is given it."""
        return self._native.state()

    @property
    def moves(self) -> list[str]:
        """The moves so far."""
        return self._native.moves()

    @property
    def cost(self) -> float:
        """What the moves so far have cost."""
        return self._native.cost()

    @property
    def is_solved(self) -> bool:
        """Whether the goal is reached."""
        return self._native.is_solved()

    def legal_moves(self) -> list[str]:
        """The moves that can be pushed now."""
        return self._native.legal_moves()

    def push(self, moves: str | Iterable[str]) -> None:
        """Play a move, or several. If any is illegal, `Error` is raised and none is played.

        A block that is pushed twice running has made one move, or none if it is back where it was.
        """
        self._native.push(moves if isinstance(moves, str) else " ".join(moves), self.puzzle._lang)

    def undo(self) -> str | None:
        """Take back the last move that was pushed, and give it. `None` at the start."""
        return self._native.undo()

    def hint(self, **limits: Unpack[Limits]) -> Hint:
        """The best move from here. A limit raises `LimitError`."""
        with limited_job(self.puzzle._options(limits)) as work:
            return Hint(*self._native.hint(work))

    def review(self, **limits: Unpack[Limits]) -> Review:
        """The cost to go after each move, and the moves that were wasted. A limit raises `LimitError`."""
        with limited_job(self.puzzle._options(limits)) as work:
            distances, mistakes, best, exact = self._native.review(work)
        return Review(distances, [Mistake(*mistake) for mistake in mistakes], best, exact)

    def remainder(self) -> Puzzle:
        """The puzzle that begins where things stand."""
        return self.puzzle._of(self._native.remainder(), self.puzzle._lang)

    def copy(self) -> Game:
        """The same game, to play on apart from this one."""
        other = Game(self.puzzle)
        other._native = self._native.copy()
        return other

    __copy__ = copy

    def to_dict(self) -> dict[str, Any]:
        """What the command line's `check` prints."""
        record: dict[str, Any] = json.loads(self._native.record())
        return record

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self.puzzle, self.moves) == (other.puzzle, other.moves)

    def __repr__(self) -> str:
        return f"<Game after {len(self.moves)} moves, {self.remainder()!r}>"

    def _repr_html_(self) -> str | None:
        return self.remainder()._repr_html_()

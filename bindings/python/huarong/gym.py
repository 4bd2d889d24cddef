"""Gymnasium environments. Importing this registers `huarong/Tiles-v0`, `huarong/Blocks-v0` and `huarong/Maze-v0`.

>>> import gymnasium
>>> env = gymnasium.make("huarong/Tiles-v0", shape=(3, 3), distance=(5, 10))
>>> observation, info = env.reset(seed=1)
>>> observation.shape, 5 <= info["distance"] <= 10
((3, 3), True)

An observation has a number for each cell. Every action is rewarded with -1, and an illegal one changes nothing, so the
best return is minus the distance. `info["action_mask"]` says which actions are legal, and `info["distance"]` is the
exact number of actions to the goal. It is left out where it cannot be proved at once, as on a shuffled 5x5 board.
`reset(options={"distance": n})` changes the difficulty from then on. `gymnasium.make_vec` steps in Rust.

Both functions take the keywords of `Tiles`, `Blocks` or `Maze`, and these:

    distance: How far from the goal an episode begins: a number of actions, or `(least, most)`.
    with_distance: Whether `info` has the distance, which takes a search at every step.
    render_mode: `"rgb_array"`, or `None`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _frames, _native, blocks, maze, tiles
from ._arrays import Source
from ._boards import checked_shape
from ._errors import bad_option
from ._frames import Frame
from ._options import Distance, count, distance_range, refuse_unknown
from ._puzzle import Puzzle

__all__ = ["Blocks", "Env", "Maze", "Tiles", "Vector"]

DIRECTIONS = 4
MAX_EPISODE_STEPS = 500
LANG = "en"


class _Rules(ABC):
    """What the environments of one family differ in."""

    shape: tuple[int, int]
    greatest_number: int
    actions = DIRECTIONS
    puzzle_class: ClassVar[type[Puzzle]]

    @abstractmethod
    def episodes(self, job: _native.Job, distances: tuple[int, int] | None, seed: int) -> _native.Episodes: ...

    @abstractmethod
    def draw(self, cells: NDArray[np.int16]) -> Frame: ...


class Tiles(_Rules):
    """The actions 0 to 3 move the blank left, up, right and down. A cell's number is its tile's, and 0 is the blank.

    The board is 3x3 by default, and is shuffled unless a `distance` is given.
    """

    puzzle_class = tiles.Puzzle
    draw = staticmethod(_frames.tiles)

    def __init__(self, shape: tuple[int, int] | None = None, goal: Source = "ordered") -> None:
        self.specimen = tiles._specimen(goal, shape, "en")
        self.shape = self.specimen.shape
        self.greatest_number = self.shape[0] * self.shape[1] - 1

    def episodes(self, job: _native.Job, distances: tuple[int, int] | None, seed: int) -> _native.Episodes:
        return _native.Episodes.tiles(job, self.specimen, distances, seed)


class Blocks(_Rules):
    """Huarong Dao, whose `shape` is (5, 4), or a car park of (6, 6). A distance counts steps of one cell.

    The action `4 * cell + direction` moves the piece whose top left cell that is, counted in reading order, by one
    step left, up, right or down. An empty cell's number is 0, and that of the piece that must get out is 10. Any other
    piece has `width + 3 * (height - 1)` in each of its cells.
    """

    puzzle_class = blocks.Puzzle
    greatest_number = _frames.TARGET_CODE
    draw = staticmethod(_frames.blocks)

    def __init__(self, shape: tuple[int, int] = (5, 4)) -> None:
        self.shape = checked_shape(shape, LANG)
        self.actions = DIRECTIONS * self.shape[0] * self.shape[1]

    def episodes(self, job: _native.Job, distances: tuple[int, int] | None, seed: int) -> _native.Episodes:
        return _native.Episodes.blocks(job, self.shape, distances, seed)


class Maze(_Rules):
    """The actions 0 to 3 go left, up, right and down. A floor is 0, a wall 1, the goal 2 and the agent 3.

    Each episode has a new maze, made as by `huarong.maze.new`, so `shape` counts rooms. The agent begins in the corner
    opposite the goal unless a `distance` is given.
    """

    puzzle_class = maze.Puzzle
    greatest_number = 3
    draw = staticmethod(_frames.maze)

    def __init__(self, shape: tuple[int, int] = (5, 5), generator: str | None = None, loops: float = 0.0) -> None:
        self.recipe = checked_shape(shape, LANG), generator, None, loops
        self.shape = _native.new_maze(_native.Job({}), self.recipe, 0).shape

    def episodes(self, job: _native.Job, distances: tuple[int, int] | None, seed: int) -> _native.Episodes:
        return _native.Episodes.maze(job, self.recipe, distances, seed)


FAMILIES: dict[str, type[_Rules]] = {"Tiles": Tiles, "Blocks": Blocks, "Maze": Maze}


class _Games:
    """Episodes side by side. A single environment has one."""

    def __init__(
        self, family: str, size: int, distance: Distance | None = None, with_distance: bool = True, **rules: Any
    ) -> None:
        self.rules = FAMILIES[family](**rules)
        self.size = size
        self.distances = distance_range(distance, LANG)
        self.with_distance = with_distance
        self.observation_space = gymnasium.spaces.Box(0, self.rules.greatest_number, self.rules.shape, np.int16)
        self.action_space: gymnasium.Space[Any] = gymnasium.spaces.Discrete(self.rules.actions)
        # One search at each step is too short to be worth more threads.
        self.job = _native.Job({"threads": 1})
        self._episodes: _native.Episodes | None = None

    @property
    def episodes(self) -> _native.Episodes:
        if self._episodes is None:
            raise ResetNeeded("call reset() first")
        return self._episodes

    def reset(
        self, random: np.random.Generator, is_seeded: bool, options: dict[str, Any], max_steps: int | None
    ) -> None:
        refuse_unknown(options, ["distance"])
        distances = distance_range(options["distance"], LANG) if "distance" in options else self.distances
        episodes = self._episodes
        if episodes is None or is_seeded or distances != self.distances:
            episodes = self.rules.episodes(self.job, distances, int(random.integers(2**63)))
        episodes.reset(self.job, self.size, max_steps)
        self._episodes, self.distances = episodes, distances

    def step(self, actions: Any, restarts: bool) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise bad_option("actions", actions, "whole-actions", LANG)
        return self.episodes.step(self.job, array.astype(np.int64).reshape(-1), restarts)

    def observe(self) -> tuple[NDArray[np.int16], NDArray[np.int8]]:
        """The observations, and the masks in the type that Gymnasium's `sample` takes."""
        cells, masks = self.episodes.observe()
        return cells.reshape(self.size, *self.rules.shape), masks.view(np.int8).reshape(self.size, -1)

    def puzzles(self) -> list[Puzzle]:
        return [self.rules.puzzle_class._of(puzzle, LANG) for puzzle in self.episodes.remainders()]


def _checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "rgb_array"):
        raise bad_option("render_mode", render_mode, "render-mode", LANG)
    return render_mode


class Env(gymnasium.Env[NDArray[np.int16], int]):
    """One puzzle at a time, as `gymnasium.make` gives it."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}

    def __init__(self, family: str, *, render_mode: str | None = None, **keywords: Any) -> None:
        self._games = _Games(family, 1, **keywords)
        self.render_mode = _checked_mode(render_mode)
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle that is left, to solve or to ask for its best moves."""
        return self._games.puzzles()[0]

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that Stable-Baselines3 asks by."""
        return self._games.episodes.observe()[1]

    def _observe(self) -> tuple[NDArray[np.int16], dict[str, Any]]:
        games = self._games
        cells, masks = games.observe()
        info: dict[str, Any] = {"action_mask": masks[0]}
        if games.with_distance and (distance := int(games.episodes.distances(games.job)[0])) >= 0:
            info["distance"] = distance
        return cells[0], info

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int16], dict[str, Any]]:
        super().reset(seed=seed)
        self._games.reset(self.np_random, seed is not None, options or {}, None)
        return self._observe()

    def step(self, action: int) -> tuple[NDArray[np.int16], float, bool, bool, dict[str, Any]]:
        rewards, terminated, _ = self._games.step(action, restarts=False)
        cells, info = self._observe()
        return cells, float(rewards[0]), bool(terminated[0]), False, info

    def render(self) -> Any:
        return self._games.rules.draw(self._games.observe()[0][0]) if self.render_mode else None


class Vector(VectorEnv[NDArray[np.int16], Any, Any]):
    """Many puzzles side by side, as `gymnasium.make_vec` gives them. One that has ended restarts at the next step."""

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        family: str,
        *,
        num_envs: int = 1,
        max_episode_steps: int | None = MAX_EPISODE_STEPS,
        render_mode: str | None = None,
        **keywords: Any,
    ) -> None:
        self.num_envs = count("num_envs", num_envs, LANG, 1, 2**24)
        self._games = _Games(family, self.num_envs, **keywords)
        self._max_steps = None if max_episode_steps is None else count("max_episode_steps", max_episode_steps, LANG, 1)
        self.render_mode = _checked_mode(render_mode)
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def puzzles(self) -> list[Puzzle]:
        """The puzzle that is left in each environment."""
        return self._games.puzzles()

    def _observe(self) -> tuple[NDArray[np.int16], dict[str, Any]]:
        games = self._games
        cells, masks = games.observe()
        # Gymnasium has a key that begins with `_` say which environments give the value.
        info: dict[str, Any] = {"action_mask": masks, "_action_mask": np.ones(self.num_envs, dtype=bool)}
        if games.with_distance:
            info["distance"] = games.episodes.distances(games.job)
            info["_distance"] = info["distance"] >= 0
        return cells, info

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int16], dict[str, Any]]:
        # All the puzzles come from one generator, so a seed for each environment makes one seed.
        super().reset(
            seed=int(np.random.SeedSequence(seed).generate_state(1)[0]) if isinstance(seed, Sequence) else seed
        )
        self._games.reset(self.np_random, seed is not None, options or {}, self._max_steps)
        return self._observe()

    def step(self, actions: Any) -> tuple[NDArray[np.int16], Any, Any, Any, dict[str, Any]]:
        rewards, terminated, truncated = self._games.step(actions, restarts=True)
        cells, info = self._observe()
        return cells, rewards, terminated, truncated, info

    def render(self) -> Any:
        return tuple(map(self._games.rules.draw, self._games.observe()[0])) if self.render_mode else None


for _family in FAMILIES:
    gymnasium.register(
        f"huarong/{_family}-v0",
        entry_point=f"{__name__}:Env",
        vector_entry_point=f"{__name__}:Vector",
        max_episode_steps=MAX_EPISODE_STEPS,
        kwargs={"family": _family},
    )

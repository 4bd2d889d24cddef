"""The keywords that searches share, checked and handed to the engine."""

import difflib
import inspect
import operator
import os
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Literal, NamedTuple, SupportsFloat, TypeAlias, TypedDict

from . import _native
from ._errors import bad_option
from ._progress import Progress, Reporter

Lang: TypeAlias = Literal["en", "zh"]
Estimate: TypeAlias = Callable[[Any], SupportsFloat] | Callable[[Any, Any], SupportsFloat]
"""A heuristic of your own. It takes a state, and gives the cost that it expects to the goal.

If it needs a second argument, that is a tuple of the goals that are left, as on a maze's tour.
"""
Distance: TypeAlias = int | tuple[int, int] | range
"""A number of moves, or the least and the greatest, or a `range`."""
Algorithm: TypeAlias = Literal[
    "auto",
    "astar",
    "idastar",
    "bfs",
    "dfs",
    "iddfs",
    "dijkstra",
    "ucs",
    "greedy",
    "bidirectional",
    "rbfs",
    "beam",
    "hill-climbing",
    "annealing",
    "jps",
]

# The least and the greatest value of each option that counts something.
COUNTS = {
    "max_depth": (0, 2**32 - 1),
    "max_nodes": (0, 2**63),
    "max_memory": (1, 2**40),
    "threads": (1, 2**31),
    "width": (1, 2**32 - 1),
    "sideways": (0, 2**32 - 1),
    "restarts": (0, 2**32 - 1),
    "seed": (0, 2**64 - 1),
}
NAMES = {"algorithm", "heuristic", "order", "ties", "goal_test", "tables"}
SWITCHES = {"optimal", "reopen", "tree_search", "push_again", "count_blank"}
NUMBERS = {"weight", "timeout", "temperature", "cooling"}
# A longer timeout, such as `math.inf`, is none.
MAX_SECONDS = 1e15


class Limits(TypedDict, total=False):
    """The keywords that all long work takes.

    Attributes:
        timeout: Seconds, the building of tables included. In `distances` it holds for each board.
        max_nodes: Expansions.
        max_memory: Megabytes for nodes and tables. Calls that name none share 2,048.
        threads: All cores by default.
        lang: The language of messages and drawings.
        progress: A function that takes a `Progress`, or whether to show a line on standard error. By default that
            is shown after a second, in a terminal or a notebook.
    """

    timeout: float | None
    max_nodes: int | None
    max_memory: int | None
    threads: int | None
    lang: Lang
    progress: bool | Callable[[Progress], object] | None


class Options(Limits, total=False):
    """The keywords that every search takes, besides `Limits`.

    Attributes:
        algorithm: `"auto"` is the tuned solver. A heuristic, a weight or a convention turns it into `"astar"`.
        heuristic: A name, a formula over names, or a function of your own.
        vouch: What you promise of your function. Without that, nothing found with it is called optimal.
        weight: Multiplies h in A* and IDA*.
        optimal: Demands a proved optimum.
        max_depth: Ignores longer solutions.
        order: The order in which moves are tried, such as `"LRUD"`.
        ties: Which of the nodes with equal f comes first.
        goal_test: When a node is tested for the goal.
        reopen: Whether a cheaper path takes a node back from CLOSED.
        tree_search: Keeps no CLOSED, and makes no test for duplicates.
        push_again: Whether depth-first search pushes a node that already waits in OPEN.
        width: The nodes of each depth that beam search keeps.
        sideways: The sideways moves in a row that hill climbing may make.
        restarts: How often a local search begins again when it is stuck.
        temperature: Where annealing begins. It is multiplied by `cooling` after each step.
        seed: Fixes the random choices of a local search, and the puzzles of a sample.
        count_blank: For tiles, whether heuristics count the blank.
        tables: For tiles, which pattern databases to use.
    """

    algorithm: Algorithm
    heuristic: str | Estimate | None
    vouch: Literal["admissible", "consistent"] | None
    weight: float
    optimal: bool
    max_depth: int | None
    order: str
    ties: Literal["deep", "fifo", "lifo", "name"]
    goal_test: Literal["expand", "generate"]
    reopen: bool
    tree_search: bool
    push_again: bool
    width: int
    sideways: int
    restarts: int
    temperature: float | None
    cooling: float
    seed: int
    count_blank: bool
    tables: Literal["default", "large"] | None


def count(name: str, value: Any, lang: str, least: int = 0, most: int = 2**63) -> int:
    """An option that counts something. A float counts if it is whole, as `1e6` is."""
    try:
        whole = int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
    except TypeError:
        whole = None
    if whole is None or not least <= whole <= most:
        raise bad_option(name, value, "count", lang, least=least, most=most)
    return whole


def seed_or_random(seed: int | None, lang: str) -> int:
    return int.from_bytes(os.urandom(8), "little") if seed is None else count("seed", seed, lang, most=2**64 - 1)


def distance_range(distance: Distance | None, lang: str) -> tuple[int, int] | None:
    """The least and the greatest distance."""
    if distance is None:
        return None
    if isinstance(distance, range) and distance.step == 1:
        distance = (distance.start, distance.stop - 1)
    least, most = distance if isinstance(distance, tuple | list) and len(distance) == 2 else (distance, distance)
    return count("distance", least, lang), count("distance", most, lang)


def name_of(function: Callable[..., object]) -> str:
    """What results call a function."""
    return getattr(function, "__name__", type(function).__name__).strip("<>")


class Guide(NamedTuple):
    """A heuristic of the user's, as the engine takes it."""

    name: str
    function: Callable[..., SupportsFloat]
    takes_goals: bool

    @classmethod
    def of(cls, function: Estimate) -> "Guide":
        try:
            inspect.signature(function).bind("state")
        except TypeError:
            return cls(name_of(function), function, takes_goals=True)
        except ValueError:
            pass  # Some built-in functions have no signature.
        return cls(name_of(function), function, takes_goals=False)


def refuse_function(options: Mapping[str, Any]) -> None:
    if callable(options.get("heuristic")):
        raise bad_option("heuristic", options["heuristic"], "no-function", options.get("lang", "en"))


def refuse_unknown(keywords: Mapping[str, Any], known: Collection[str]) -> None:
    """Raise what Python does for a keyword that a function does not take."""
    for name in keywords:
        if name not in known:
            nearest = difflib.get_close_matches(name, known, n=1, cutoff=0.75)
            advice = f". Did you mean {nearest[0]!r}?" if nearest else ""
            raise TypeError(f"unexpected keyword argument {name!r}{advice}")


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options as plain values of the types that the engine takes. It checks the values of most itself."""
    given = {name: value for name, value in options.items() if value is not None}
    lang = given.get("lang", "en")
    if callable(given.get("heuristic")):
        del given["heuristic"]
    for name, value in given.items():
        if name in COUNTS:
            given[name] = count(name, value, lang, *COUNTS[name])
        elif name in NAMES and not isinstance(value, str):
            raise TypeError(f"{name} must be a str, not {type(value).__name__}")
        elif name in SWITCHES:
            if value not in (True, False):
                raise TypeError(f"{name} must be True or False, not {value!r}")
            given[name] = bool(value)
        elif name in NUMBERS:
            if not hasattr(value, "__float__"):
                raise TypeError(f"{name} must be a number, not {type(value).__name__}")
            given[name] = float(value)
    if not given.get("timeout", 1) > 0:
        raise bad_option("timeout", options["timeout"], "seconds", lang)
    if given.get("timeout", 0) > MAX_SECONDS:
        del given["timeout"]
    if given.get("vouch") not in (None, "admissible", "consistent"):
        raise bad_option("vouch", given["vouch"], "vouch", lang)
    return given


@contextmanager
def job(options: Mapping[str, Any], search: str | None = None) -> Iterator[_native.Job]:
    """The engine's job for the keywords of `Options`. Any line of progress is wiped when the block ends.

    Args:
        search: What the puzzle's file asks for, which completes the options.
    """
    refuse_unknown(options, Options.__annotations__)
    given = checked(options)
    lang = given.pop("lang", "en")
    vouch = given.pop("vouch", None)
    reporter = Reporter(given.pop("progress", None), lang)
    try:
        is_guided = callable(options.get("heuristic"))
        yield _native.Job(given, lang=lang, vouch=vouch, progress=reporter, search=search, is_guided=is_guided)
    finally:
        reporter.close()


def limited_job(limits: Mapping[str, Any], **own: Any) -> AbstractContextManager[_native.Job]:
    """The job for work that takes only the keywords of `Limits`, and perhaps some options of its `own`."""
    refuse_unknown(limits, Limits.__annotations__)
    return job({**limits, **own})


def split(options: Mapping[str, Any], reading: Mapping[str, object]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options that are named in `reading`, with the language, and the rest."""
    refuse_unknown(options, {*reading, *Options.__annotations__})
    own = {name: value for name, value in options.items() if name in reading or name == "lang"}
    return own, {name: value for name, value in options.items() if name not in reading}

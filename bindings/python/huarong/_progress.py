"""Shows how long work is going."""

import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from ._words import say

# Work that ends sooner than this many seconds shows nothing.
QUIET_SECONDS = 1.0
# Wider than any line, so that each covers the one before.
LINE_WIDTH = 76


class Progress(NamedTuple):
    """How far a job is, as a `progress` function is told about ten times a second."""

    task: str
    """`"search"`, `"table"`, `"wait"` or `"positions"`; or `"workers"` while a cluster has none."""
    done: int
    total: int | None
    lower_bound: float | None = None
    upper_bound: float | None = None
    """The length of the best solution so far, in an optimal search of tiles."""
    round_share: float | None = None
    """About what share of this round is done. A round rules out solutions as long as the lower bound."""
    round_seconds_left: float | None = None
    seconds_left: float | None = None
    """About how long it will take to prove the best solution so far optimal."""


def is_watched() -> bool:
    """Whether standard error goes to a terminal or a notebook."""
    return sys.stderr is not None and ("ipykernel" in sys.modules or sys.stderr.isatty())


class Reporter:
    """Passes progress to the user's function, or else keeps a line on standard error until the work ends."""

    def __init__(self, wanted: bool | Callable[[Progress], object] | None, lang: str) -> None:
        self.wanted = wanted
        self.lang = lang
        self.began = time.monotonic()
        self.has_written = False

    def __call__(self, fields: tuple[Any, ...], outlook: str | None = None) -> None:
        progress = Progress(*fields)
        if callable(self.wanted):
            self.wanted(progress)
        elif time.monotonic() - self.began >= QUIET_SECONDS and (is_watched() if self.wanted is None else self.wanted):
            self.write(outlook or self.describe(progress))

    def describe(self, progress: Progress) -> str:
        line = say(progress.task, self.lang, done=progress.done)
        line += f" ({progress.done / progress.total:.0%})" if progress.total else ""
        return line + (say("bound", self.lang, bound=progress.lower_bound) if progress.lower_bound else "")

    def write(self, line: str) -> None:
        print(f"\r{line:{LINE_WIDTH}}\r", end="", file=sys.stderr, flush=True)
        self.has_written = True

    def close(self) -> None:
        if self.has_written:
            self.write("")

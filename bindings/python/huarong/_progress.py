"""Shows how long work is going."""

import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from ._words import say

# Work that ends sooner than this many seconds shows nothing.
QUIET_SECONDS = 1.0
# Wider than any line, so that each covers the one before.
LINE_WIDTH = 60


class Progress(NamedTuple):
    """How far a job is, as a `progress` function is told about ten times a second."""

    task: str
    """`"search"`, `"table"`, `"wait"` or `"positions"`; or `"workers"` while a cluster has none."""
    done: int
    total: int | None
    lower_bound: float | None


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

    def __call__(self, task: str, done: int, total: int | None, lower_bound: float | None) -> None:
        if callable(self.wanted):
            self.wanted(Progress(task, done, total, lower_bound))
        elif time.monotonic() - self.began >= QUIET_SECONDS and (is_watched() if self.wanted is None else self.wanted):
            line = say(task, self.lang, done=done)
            line += f" ({done / total:.0%})" if total else ""
            line += say("bound", self.lang, bound=lower_bound) if lower_bound else ""
            self.write(line)

    def write(self, line: str) -> None:
        print(f"\r{line:{LINE_WIDTH}}\r", end="", file=sys.stderr, flush=True)
        self.has_written = True

    def close(self) -> None:
        if self.has_written:
            self.write("")

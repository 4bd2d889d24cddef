"""Writes up what the lab found, and sets homework."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _native
from ._audit import Audit
from ._comparison import Comparison, Sample
from ._files import File
from ._options import Lang, Options, job, refuse_function
from ._puzzle import Puzzle
from ._trace import Trace

if TYPE_CHECKING:
    from typing_extensions import Unpack


def report(*parts: Comparison | Sample | Trace | Audit, file: File, lang: Lang | None = None) -> None:
    """Write one report of these parts in full, in their order. `Puzzle.report` writes a short one to hand in.

    Args:
        file: Its ending chooses the form: `.html`, `.docx`, `.md`, or `.csv` for the tables alone.
        lang: By default, that of the first part.
    """
    if not all(isinstance(part, Comparison | Sample | Trace | Audit) for part in parts):
        raise TypeError("report takes comparisons, samples, traces and audits, each as an argument of its own")
    language = lang or (parts[0]._lang if parts else "en")
    with job({"lang": language}) as work:
        _native.report(work, [part._study for part in parts], file)


def homework(puzzles: Iterable[Puzzle], *, file: File, **options: Unpack[Options]) -> None:
    """Write an HTML sheet of these puzzles to print, with their answers at the back. Mazes make a booklet."""
    refuse_function(options)
    with job(options) as work:
        _native.homework(work, [puzzle._native for puzzle in puzzles], file)

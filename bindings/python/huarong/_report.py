"""Writes up what the lab found."""

import os
from pathlib import Path

from . import _native
from ._audit import Audit
from ._comparison import Comparison
from ._errors import bad_option
from ._options import Lang
from ._trace import Trace

FORMATS = {".html": "html", ".md": "markdown", ".csv": "csv"}


def report(*parts: Comparison | Trace | Audit, file: str | os.PathLike[str], lang: Lang | None = None) -> None:
    """Write one report of these parts, in their order, as the command line's `--report` does.

    Args:
        file: Its ending chooses the form: `.html`, `.md`, or `.csv` for the tables alone.
        lang: By default, that of the first part.
    """
    if not all(isinstance(part, Comparison | Trace | Audit) for part in parts):
        raise TypeError("report takes comparisons, traces and audits, each as an argument of its own")
    language = lang or (parts[0]._lang if parts else "en")
    path = Path(file)
    if path.suffix.lower() not in FORMATS:
        raise bad_option("file", str(path), "ending", language)
    text = _native.report([part._study for part in parts], FORMATS[path.suffix.lower()], language)
    path.write_bytes(text.encode())

"""The files that reports and sheets are written to."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import TypeAlias

from ._errors import bad_option

File: TypeAlias = str | os.PathLike[str]

FORMATS = {".html": "html", ".docx": "docx", ".md": "markdown", ".csv": "csv"}


def format_of(file: File, lang: str, endings: Collection[str] = FORMATS.keys()) -> str:
    """The format that a file's ending asks for."""
    ending = Path(file).suffix.lower()
    if ending not in endings:
        raise bad_option("file", os.fspath(file), "ending", lang, endings=", ".join(endings))
    return FORMATS[ending]

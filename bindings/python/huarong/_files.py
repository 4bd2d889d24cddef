"""The files that tables are read from, and that reports and sheets are written to."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TypeAlias

from ._errors import bad_option

File: TypeAlias = str | os.PathLike[str]
Columns: TypeAlias = Mapping[str, str] | str | None
"""The header of each role, as a dict or as `--columns` writes it."""

FORMATS = {".html": "html", ".docx": "docx", ".md": "markdown", ".csv": "csv"}


def format_of(file: File, lang: str, endings: Collection[str] = FORMATS.keys()) -> str:
    """The format that a file's ending asks for."""
    ending = Path(file).suffix.lower()
    if ending not in endings:
        raise bad_option("file", os.fspath(file), "ending", lang, endings=", ".join(endings))
    return FORMATS[ending]


def written_columns(columns: Columns) -> str | None:
    return ",".join(f"{role}={header}" for role, header in columns.items()) if isinstance(columns, Mapping) else columns

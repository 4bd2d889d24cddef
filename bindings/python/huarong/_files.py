"""The files that tables are read from, and that reports and sheets are written to."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

from . import _native

File: TypeAlias = str | os.PathLike[str]
Columns: TypeAlias = Mapping[str, str] | str | None
"""The header of each role, as a dict or as `--columns` writes it."""


def read_file(path: os.PathLike[str]) -> bytes:
    """The content of an input, which no report may then replace."""
    content = Path(path).read_bytes()
    _native.protect(path)
    return content


def written_columns(columns: Columns) -> str | None:
    return ",".join(f"{role}={header}" for role, header in columns.items()) if isinstance(columns, Mapping) else columns

"""What is said about a puzzle in a picture."""

from __future__ import annotations

from collections.abc import Iterable
from typing import SupportsFloat, TypeAlias

from ._errors import bad_option

Corners: TypeAlias = str | Iterable[Iterable[SupportsFloat]]
"""Four `(x, y)` in pixels, clockwise from the top left, or the same as `"X,Y X,Y X,Y X,Y"`."""


def corners_text(corners: Corners | None, lang: str) -> str | None:
    """The corners as the library reads them. It checks their number and their order."""
    if corners is None or isinstance(corners, str):
        return corners
    try:
        return " ".join(f"{float(x)},{float(y)}" for x, y in corners)
    except (TypeError, ValueError):
        raise bad_option("corners", corners, "corners", lang) from None

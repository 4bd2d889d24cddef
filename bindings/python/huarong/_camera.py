"""What is said about a puzzle in a picture."""

from __future__ import annotations

from collections.abc import Iterable
from typing import SupportsFloat, TypeAlias

import numpy as np

from ._errors import bad_option

Corners: TypeAlias = str | Iterable[Iterable[SupportsFloat]]
"""Four `(x, y)` in pixels, clockwise from the top left, or the same as `"X,Y X,Y X,Y X,Y"`."""


MIN_PICTURE_SIDE = 65
"""No board has so many rows and columns, so an array that has is a picture."""


def picture_file(source: object) -> bytes | None:
    """A Pillow image or an array of RGB pixels as a PPM file, or `None` for anything else."""
    if hasattr(source, "getbands") and hasattr(source, "convert"):
        source = np.asarray(source.convert("RGB"))
    if not isinstance(source, np.ndarray) or source.dtype != np.uint8 or source.ndim != 3:
        return None
    height, width, channels = source.shape
    if min(height, width) < MIN_PICTURE_SIDE or channels not in (3, 4):
        return None
    return f"P6 {width} {height} 255\n".encode() + source[..., :3].tobytes()


def corners_text(corners: Corners | None, lang: str) -> str | None:
    """The corners as the library reads them. It checks their number and their order."""
    if corners is None or isinstance(corners, str):
        return corners
    try:
        return " ".join(f"{float(x)},{float(y)}" for x, y in corners)
    except (TypeError, ValueError):
        raise bad_option("corners", corners, "corners", lang) from None

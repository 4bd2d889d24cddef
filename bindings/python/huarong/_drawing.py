"""HTML and SVG for notebooks. All text is escaped."""

import html
import re
from collections.abc import Iterable, Sequence

CELL = 28
GAP = 2
EMPTY = {"0", ".", "?"}
TRAY_COLOUR = "#4a3018"
PIECE_COLOUR = "#ecd0a0"
MOVED_COLOUR = "#f3a866"
WALL_COLOUR = "#8a8378"


def escape(text: str) -> str:
    """Text for HTML or SVG. XML forbids most control characters, so they are spelt out."""
    return html.escape(re.sub(r"[\x00-\x08\x0b-\x1f]", lambda found: repr(found[0])[1:-1], text))


def board(cells: Sequence[object], columns: int, before: Sequence[object] = ()) -> str:
    """Tiles or blocks. Cells with one label are drawn as one piece, and a piece that has moved stands out."""
    labels = [str(cell) for cell in cells]
    moved = {label for label, earlier in zip(labels, before, strict=False) if label != str(earlier)}
    shapes = []
    texts: dict[str, str] = {}
    for index, label in enumerate(labels):
        if label in EMPTY:
            continue
        row, column = divmod(index, columns)
        x = GAP + column * CELL
        y = GAP + row * CELL
        joins_right = column + 1 < columns and labels[index + 1] == label
        joins_below = labels[index + columns : index + columns + 1] == [label]
        colour = WALL_COLOUR if label == "#" else MOVED_COLOUR if label in moved else PIECE_COLOUR
        # A cell reaches over the gap to its own piece, by a pixel more so that no seam shows.
        width, height = (CELL + 1 if joins else CELL - GAP for joins in (joins_right, joins_below))
        shapes.append(f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>')
        if label != "#":
            texts.setdefault(label, f'<text x="{x + (CELL - GAP) // 2}" y="{y + 18}">{escape(label)}</text>')
    width = columns * CELL + GAP
    height = len(labels) // columns * CELL + GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" '
        f'font-size="14" text-anchor="middle" fill="#2b1c0c"><rect width="100%" height="100%" rx="4" '
        f'fill="{TRAY_COLOUR}"/>{"".join(shapes)}{"".join(texts.values())}</svg>'
    )


def written_state(text: str, family: str) -> str:
    """A state as results write it: rows between slashes, or a maze's column and row."""
    if family in ("graph", "cells", "text"):
        return escape(text)
    if family == "maze":
        column, row = text.split()[0].split(",")
        return escape(f"({row}, {column})")
    rows = [row.split() if " " in text else list(row) for row in text.split("/")]
    return board([cell for row in rows for cell in row], len(rows[0]))


def figures(drawings: Iterable[tuple[str, str]]) -> str:
    """Drawings side by side, each under its caption."""
    each = (f'<div style="text-align:center"><div>{escape(caption)}</div>{drawn}</div>' for caption, drawn in drawings)
    return f'<div style="display:flex;flex-wrap:wrap;gap:6px 12px">{"".join(each)}</div>'


def on_paper(svg: str) -> str:
    """A picture that is drawn for a white page, and may be large."""
    return f'<div style="background:#fff;color:#000;overflow:auto;max-height:40em">{svg}</div>'


def paragraph(*sentences: str) -> str:
    return f"<p>{escape(' '.join(sentences))}</p>"


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    def line(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return f"<table><thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>"


def plain_table(lines: Sequence[Sequence[str]]) -> str:
    """Headings and rows as text, in columns."""
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, cells, widths)).rstrip() for cells in lines)

"""Draws pictures for measuring, in fonts and textures that training never uses. measure.py reads the folder."""

import argparse
from pathlib import Path
from random import Random

import cv2
import layouts
import lens
import scene
from brush import Box
from fonts import Fonts
from materials import Materials

ROOT = Path(__file__).resolve().parents[1]
# Training has the seed 1.
DEFAULT_SEED = 2


def written(layout: layouts.Layout) -> str:
    if layout.kind == "tiles":
        return "/".join(" ".join(map(str, row)) for row in layout.numbers())
    return "/".join("".join(chr(ord("A") + piece - 1) if piece else "." for piece in row) for row in layout.numbers())


def draw(rng: Random, materials: Materials, kind: str, path: Path, side: int) -> list[str]:
    """Saves a picture, and gives its row of the index."""
    layout = layouts.any_of(kind, rng)
    while not layout.is_standard():
        layout = layouts.any_of(kind, rng)
    drawn = scene.draw(rng, materials, layout)
    view, picture = lens.framing(rng, drawn, side)
    left, top = round(picture.left), round(picture.top)
    pixels = lens.capture(rng, drawn, view, side, side, side / 600)
    cv2.imwrite(str(path), pixels[top : top + round(picture.height), left : left + round(picture.width), ::-1])
    corners = lens.transform(view, lens.corners_of(Box(0, 0, layout.columns, layout.rows))) - (left, top)
    places = " ".join(f"{x:.0f},{y:.0f}" for x, y in corners)
    return [path.name, kind, "photo" if drawn.is_photo else "screenshot", written(layout), places]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=200, help="of each kind of puzzle")
    parser.add_argument("--side", type=int, default=1000, help="the longer side, in pixels")
    parser.add_argument("--seed", type=int, default=DEFAULT_SEED)
    parser.add_argument("--fonts", type=Path, default=ROOT / "target/fonts", help="where the fonts are unpacked")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    rng = Random(arguments.seed)
    materials = Materials.make(Fonts.load(arguments.fonts, True), True)
    rows = [["file", "family", "kind", "board", "corners"]]
    for kind in layouts.KINDS:
        paths = (arguments.folder / f"{kind}-{index:03}.jpg" for index in range(arguments.count))
        rows += [draw(rng, materials, kind, path, arguments.side) for path in paths]
    (arguments.folder / "index.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))


if __name__ == "__main__":
    main()

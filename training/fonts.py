"""Fetches Debian's fonts, and chooses among them. They are unpacked into a folder, and never installed."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from random import Random

import skia

EMOJI_PACKAGE = "fonts-noto-color-emoji"
ICON_PACKAGE = "fonts-font-awesome"


def _listed_packages(is_held_out: bool) -> list[str]:
    training, held_out = Path(__file__).with_name("fonts.txt").read_text().split("\nheld out\n")
    return [line for line in (held_out if is_held_out else training).splitlines() if line.startswith("fonts-")]


def _typefaces(folder: Path, package: str) -> list[skia.Typeface]:
    unpacked = folder / package
    if not unpacked.exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
        [archive] = folder.glob(f"{package}_*.deb")
        subprocess.run(["dpkg-deb", "--extract", archive, unpacked], check=True)
    files = sorted(path for path in unpacked.rglob("*") if path.suffix in (".ttf", ".otf", ".ttc"))
    return [skia.Typeface.MakeFromFile(str(path)) for path in files if not path.is_symlink()]


def _is_legible(typeface: skia.Typeface) -> bool:
    """Whether it has digits, and is neither a font of symbols nor a hairline."""
    is_symbols = any(word in typeface.getFamilyName() for word in ("D050", "Keyboard", "Initials", "Symbol"))
    return all(typeface.unicharToGlyph(ord(digit)) for digit in "0123456789") and not (
        is_symbols or typeface.fontStyle().weight() < 300
    )


@dataclass
class Fonts:
    """`latin` has a list for each package, so that a large family counts no more than a small one."""

    latin: list[list[skia.Typeface]]
    chinese: list[skia.Typeface]
    emoji: skia.Typeface
    icons: skia.Typeface

    @staticmethod
    def load(folder: Path, is_held_out: bool) -> "Fonts":
        def legible(packages: list[str]) -> list[list[skia.Typeface]]:
            named = (name for name in packages if name not in (EMOJI_PACKAGE, ICON_PACKAGE))
            return [faces for name in named if (faces := list(filter(_is_legible, _typefaces(folder, name))))]

        latin = legible(_listed_packages(is_held_out))
        chinese = [face for faces in latin for face in faces if face.unicharToGlyph(ord("曹"))]
        return Fonts(latin, chinese, _typefaces(folder, EMOJI_PACKAGE)[0], _typefaces(folder, ICON_PACKAGE)[0])

    def choose(self, rng: Random) -> skia.Typeface:
        faces = rng.choice(self.latin)
        upright = [face for face in faces if not face.isItalic()]
        return rng.choice(upright if upright and rng.random() < 0.7 else faces)

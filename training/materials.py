"""Textures and pictures, made once and then painted on many boards."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
import skia
from colours import any_colour, shade
from fonts import Fonts
from numpy.typing import NDArray

SIDE = 128
Field = NDArray[np.float32]

FACES = [*range(0x1F466, 0x1F488), *range(0x1F9D1, 0x1F9E0), 0x1F934, 0x1F935, 0x1F977, 0x1F385]
THINGS = [*range(0x1F400, 0x1F440), *range(0x1F345, 0x1F37F), *range(0x1F680, 0x1F6A5), *range(0x1F3D4, 0x1F3F0)]


def _noise(rng: Random, across: int, down: int) -> Field:
    coarse = np.random.default_rng(rng.getrandbits(32)).standard_normal((down, across), np.float32)
    return np.asarray(cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC), np.float32)


def _field(rng: Random, kind: str) -> Field:
    """A pattern whose values lie mostly between -1 and 1."""
    y, x = np.mgrid[:SIDE, :SIDE].astype(np.float32) * (2 * np.pi / SIDE)
    waves = rng.randint(3, 14)
    if kind == "grain":
        field = 0.5 * _noise(rng, 3, rng.randint(10, 30)) + 0.3 * _noise(rng, 6, 90)
    elif kind == "rings":
        field = 0.5 * np.sin(waves * y + rng.uniform(1, 4) * _noise(rng, 3, 4)) + 0.25 * _noise(rng, 5, 80)
    elif kind == "cloud":
        field = 0.4 * _noise(rng, 5, 5) + 0.3 * _noise(rng, 16, 16) + rng.uniform(0, 0.5) * _noise(rng, 64, 64)
    elif kind == "speckle":
        field = 0.6 * _noise(rng, 12 * waves, 12 * waves)
    elif kind == "stripes":
        field = 0.5 * np.tanh(3 * np.sin(waves * (x + rng.randint(0, 1) * y)))
    elif kind == "dots":
        field = 0.5 * np.tanh(5 * (np.sin(waves * x) * np.sin(waves * y) - rng.uniform(0, 0.6)))
    elif kind == "marble":
        field = 0.5 - 1.5 * np.exp(-6 * np.abs(_noise(rng, 5, 5) + 0.3 * _noise(rng, 20, 20)))
    else:
        field = 0.6 * np.sin(waves * y + 3 * np.abs(np.sin(waves * x / 2)))
    return np.asarray(field, np.float32)


def _texture(field: Field) -> skia.Image:
    """White where the field is positive and black where it is negative, to lay over any colour."""
    pixels = np.empty((SIDE, SIDE, 4), np.uint8)
    pixels[..., :3] = np.where(field > 0, 255, 0)[..., None]
    pixels[..., 3] = np.clip(np.abs(field) * 255, 0, 255)
    return skia.Image.fromarray(pixels, colorType=skia.kRGBA_8888_ColorType)


def _picture(rng: Random, fonts: Fonts) -> skia.Image:
    """A portrait or a still life, as on the generals of Huarong Dao."""
    surface = skia.Surface(SIDE, SIDE)
    canvas = surface.getCanvas()
    canvas.clear(skia.Color4f(*shade(any_colour(rng), rng.uniform(-0.7, 0.3)), 1))
    subjects = [(rng.choice(THINGS), rng.uniform(0.2, 0.9), 0.5) for _ in range(rng.choice([0, 0, 3, 10]))]
    subjects.append((rng.choice(rng.choice([FACES, FACES, THINGS])), rng.uniform(0.6, 1.2), 0.12))
    for code, size, spread in subjects:
        x, y = (SIDE * (0.5 + rng.uniform(-spread, spread)) for _ in range(2))
        font = skia.Font(fonts.emoji, size * SIDE)
        canvas.drawString(chr(code), x - 0.6 * size * SIDE, y + 0.35 * size * SIDE, font, skia.Paint())
    pixels = surface.toarray(colorType=skia.kRGBA_8888_ColorType)
    colour = pixels[..., :3].astype(np.float32)
    grey = colour.mean(axis=2, keepdims=True)
    # Paintings are duller, darker and rougher than emoji.
    colour = grey + (colour - grey) * rng.uniform(0.2, 1)
    colour *= rng.uniform(0.5, 1) * (1 + rng.uniform(0, 0.7) * _field(rng, "cloud")[..., None])
    pixels[..., :3] = np.clip(colour, 0, 255)
    return skia.Image.fromarray(pixels, colorType=skia.kRGBA_8888_ColorType)


@dataclass
class Materials:
    """What boards are made of. The held-out set shares no font and no kind of texture with the other."""

    is_held_out: bool
    fonts: Fonts
    grains: list[skia.Image]
    patterns: list[skia.Image]
    pictures: list[skia.Image]

    @staticmethod
    def make(fonts: Fonts, is_held_out: bool) -> "Materials":
        rng = Random(is_held_out)

        def textures(*kinds: str) -> list[skia.Image]:
            return [_texture(_field(rng, kind)) for kind in kinds for _ in range(40)]

        grains = textures("marble") if is_held_out else textures("grain", "rings")
        patterns = textures("scales") if is_held_out else textures("cloud", "speckle", "stripes", "dots", "cloud")
        return Materials(is_held_out, fonts, grains, patterns, [_picture(rng, fonts) for _ in range(600)])

"""Shapes, textures and text on a canvas, measured in cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import skia
from colours import Colour, shade
from materials import SIDE, Materials

SMOOTH = skia.SamplingOptions(skia.FilterMode.kLinear)
# Fonts are measured at this size, since their metrics are rounded.
FONT_SIZE = 64


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def around(x: float, y: float, width: float, height: float) -> "Box":
        return Box(x - width / 2, y - height / 2, width, height)

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.left + across, self.top + down, self.width, self.height)

    def rect(self) -> skia.Rect:
        return skia.Rect.MakeXYWH(*self)


@dataclass
class Texture:
    image: skia.Image
    strength: float
    # The cells that one copy of the image spans.
    span: float


@dataclass
class Lettering:
    typeface: skia.Typeface
    # The height of a digit, in cells.
    height: float
    stretch: float = 1
    outline: Colour | None = None
    shadow: Colour | None = None


def _paint(colour: Colour, opacity: float = 1) -> skia.Paint:
    return skia.Paint(AntiAlias=True, Color4f=skia.Color4f(*colour, opacity))


@dataclass
class Brush:
    canvas: skia.Canvas
    rng: Random
    materials: Materials

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def fill(self, box: Box, colour: Colour, radius: float = 0, opacity: float = 1) -> None:
        self.canvas.drawRoundRect(box.rect(), radius, radius, _paint(colour, opacity))

    def stroke(self, box: Box, colour: Colour, width: float, radius: float = 0, opacity: float = 1) -> None:
        paint = _paint(colour, opacity)
        paint.setStyle(skia.Paint.kStroke_Style)
        paint.setStrokeWidth(width)
        self.canvas.drawRoundRect(box.rect(), radius, radius, paint)

    def polygon(self, points: list[tuple[float, float]], colour: Colour, opacity: float = 1) -> None:
        self.canvas.drawPath(skia.Path.Polygon([skia.Point(*point) for point in points], True), _paint(colour, opacity))

    def gradient(self, box: Box, colour: Colour, radius: float, amount: float, direction: tuple[int, int]) -> None:
        """Lighter at the top or the left for a positive amount."""
        ends = [(box.left, box.top), (box.left + direction[0] * box.width, box.top + direction[1] * box.height)]
        stops = [skia.Color4f(*shade(colour, step), 1).toColor() for step in (amount, 0, -amount)]
        paint = skia.Paint(AntiAlias=True, Shader=skia.GradientShader.MakeLinear(ends, stops))
        self.canvas.drawRoundRect(box.rect(), radius, radius, paint)

    def any_texture(self, is_wood: bool) -> Texture:
        rng = self.rng
        image = rng.choice(self.materials.grains if is_wood else self.materials.patterns)
        return Texture(image, rng.uniform(0.05, rng.choice([0.2, 0.2, 0.45])), rng.uniform(1, 3.5))

    def texture(self, box: Box, texture: Texture, radius: float = 0, is_turned: bool = False) -> None:
        placing = skia.Matrix.Translate(self.rng.uniform(0, 9), self.rng.uniform(0, 9))
        placing.preRotate(90 * is_turned).preScale(texture.span / SIDE, texture.span / SIDE)
        shader = texture.image.makeShader(skia.TileMode.kMirror, skia.TileMode.kMirror, SMOOTH, placing)
        paint = skia.Paint(AntiAlias=True, Shader=shader, Alphaf=texture.strength)
        self.canvas.drawRoundRect(box.rect(), radius, radius, paint)

    def picture(self, box: Box, image: skia.Image, radius: float = 0, over: Box | None = None) -> None:
        """The part within `box` of a picture that covers `over`, which is the same box by default."""
        over = over or box
        side = max(over.width, over.height)
        placing = skia.Matrix.Translate(over.centre[0] - side / 2, over.centre[1] - side / 2)
        placing.preScale(side / SIDE, side / SIDE)
        shader = image.makeShader(skia.TileMode.kMirror, skia.TileMode.kMirror, SMOOTH, placing)
        self.canvas.drawRoundRect(box.rect(), radius, radius, skia.Paint(AntiAlias=True, Shader=shader))

    def any_text(self, texts: Sequence[str], typeface: skia.Typeface) -> str:
        """One of the texts that a typeface can write. Japanese ones lack the simplified characters."""
        written = [text for text in texts if all(typeface.unicharsToGlyphs([ord(letter) for letter in text]))]
        return self.rng.choice(written or texts)

    def text(
        self, text: str, centre: tuple[float, float], colour: Colour, lettering: Lettering, room: float = 99
    ) -> Box:
        """Draws text that is no wider than `room`, and gives its bounds."""
        font = skia.Font(lettering.typeface, FONT_SIZE, lettering.stretch, 0)
        font.setHinting(skia.FontHinting.kNone)
        font.setSubpixel(True)
        model, bounds = skia.Rect(), skia.Rect()
        font.measureText("8" if text.isascii() else text[0], bounds=model)
        font.measureText(text, bounds=bounds)
        scale = min(lettering.height / max(model.height(), FONT_SIZE / 2), room / max(bounds.width(), 1))
        x, y = -bounds.centerX(), -model.centerY()
        self.canvas.save()
        self.canvas.translate(*centre)
        self.canvas.scale(scale, scale)
        if lettering.shadow:
            self.canvas.drawString(text, x + 2, y + 3, font, _paint(lettering.shadow, 0.7))
        if lettering.outline:
            paint = _paint(lettering.outline)
            paint.setStyle(skia.Paint.kStroke_Style)
            paint.setStrokeWidth(4)
            self.canvas.drawString(text, x, y, font, paint)
        self.canvas.drawString(text, x, y, font, _paint(colour))
        self.canvas.restore()
        return Box.around(*centre, bounds.width() * scale, model.height() * scale)

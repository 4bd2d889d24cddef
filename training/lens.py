"""A scene as a camera or a screen capture gives it: in perspective, unevenly lit, blurred and compressed."""

import math
from random import Random

import cv2
import numpy as np
import skia
from brush import Box
from numpy.typing import NDArray
from scene import Scene

Pixels = NDArray[np.uint8]
# Four corners, clockwise from the top left, or a 3x3 homography.
Matrix = NDArray[np.float64]

# What src/camera/board/pyramid.rs gives beyond a picture's edge.
BEYOND = 128


def corners_of(box: Box) -> Matrix:
    right, bottom = box.left + box.width, box.top + box.height
    return np.array([(box.left, box.top), (right, box.top), (right, bottom), (box.left, bottom)], np.float64)


def homography(source: Matrix, target: Matrix) -> Matrix:
    return np.asarray(cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32)), np.float64)


def transform(matrix: Matrix, points: Matrix) -> Matrix:
    return np.asarray(cv2.perspectiveTransform(points[None], matrix)[0], np.float64)


def jitter(rng: Random, points: Matrix, spread: float) -> Matrix:
    return np.array([[place + rng.gauss(0, spread) for place in point] for point in points], np.float64)


def framing(rng: Random, scene: Scene, side: int) -> tuple[Matrix, Box]:
    """Where the scene falls in a square of pixels, and the part of that square which the picture fills."""
    # The cells of an app are not always square.
    width, height = scene.page.width * rng.choice([1, 1, 1, rng.uniform(0.75, 1.35)]), scene.page.height
    scale = side / max(width, height)
    picture = Box.around(side / 2, side / 2, width * scale, height * scale)
    view = homography(corners_of(scene.page), corners_of(picture))
    # A screen is sometimes photographed too.
    if scene.is_photo or rng.random() < 0.1:
        board = corners_of(Box(0, 0, scene.layout.columns, scene.layout.rows))
        seen = transform(view, board)
        centre, span = seen.mean(axis=0), float(np.ptp(seen[:, 0]))
        turn, tilt = rng.gauss(0, rng.choice([0.04, 0.2])), rng.uniform(-0.08, 0.3)
        seen = (seen - centre) * 0.85
        seen[:, 0] *= 1 + tilt * seen[:, 1] / span
        seen[:, 1] *= 1 - abs(tilt) * rng.random()
        seen = seen @ np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
        view = homography(board, jitter(rng, seen + centre, 0.015 * span))
    return view, picture


def _light(rng: Random, colour: NDArray[np.float32]) -> NDArray[np.float32]:
    height, width = colour.shape[:2]
    y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    light = rng.uniform(0.65, 1.1) + rng.gauss(0, 0.12) * x + rng.gauss(0, 0.12) * y
    if rng.random() < 0.3:
        edge = rng.gauss(0, 1) * x + rng.gauss(0, 1) * y + rng.gauss(0, 0.5)
        light = light * (1 - rng.uniform(0.1, 0.5) * np.clip(edge * rng.uniform(2, 12), 0, 1))
    tint = np.array([rng.uniform(0.85, 1.1) for _ in range(3)], np.float32)
    colour = colour * light[..., None].astype(np.float32) * tint
    if rng.random() < 0.4:
        away = (x - rng.uniform(-1, 1)) ** 2 + (y - rng.uniform(-1, 1)) ** 2
        glare = rng.uniform(0.15, 0.65) * np.exp(-away / rng.uniform(0.01, 0.3))
        colour = colour + (255 - colour) * glare[..., None].astype(np.float32)
    return np.asarray(colour, np.float32)


def capture(rng: Random, scene: Scene, view: Matrix, width: int, height: int, max_blur: float) -> Pixels:
    surface = skia.Surface(width, height)
    canvas = surface.getCanvas()
    canvas.clear(skia.Color(BEYOND, BEYOND, BEYOND))
    # Skia is far quicker where it can see that there is no perspective.
    canvas.concat(skia.Matrix(np.where(np.abs(view) < 1e-6, 0, view).astype(np.float32)))
    if not scene.is_photo:
        canvas.clipRect(scene.page.rect(), doAntiAlias=True)
    canvas.drawPicture(scene.drawing)
    colour = surface.toarray(colorType=skia.kRGBA_8888_ColorType)[..., :3].astype(np.float32)
    if scene.is_photo or rng.random() < 0.12:
        colour = _light(rng, colour)
        grain = np.random.default_rng(rng.getrandbits(32)).standard_normal((height, width, 1), np.float32)
        colour += rng.uniform(0, 5) * grain
    if rng.random() < (0.8 if scene.is_photo else 0.45):
        colour = np.asarray(cv2.GaussianBlur(colour, (0, 0), rng.uniform(0.3, rng.uniform(0.4, max_blur))), np.float32)
    pixels: Pixels = np.clip(colour, 0, 255).astype(np.uint8)
    if rng.random() < 0.25:
        encoded = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(55, 95)])[1]
        return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)
    return pixels


def crop(pixels: Pixels, picture: Box) -> Pixels:
    """Blanks all that is beyond a picture's edge."""
    left, top = round(picture.left), round(picture.top)
    inside = np.s_[top : top + round(picture.height), left : left + round(picture.width)]
    cropped = np.full_like(pixels, BEYOND)
    cropped[inside] = pixels[inside]
    return cropped

"""Draws a maze, prints it on a page, and photographs the page. Everything follows from a seed."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

Cell = tuple[int, int]
GREEN, RED = (60, 170, 40), (40, 40, 215)


@dataclass(frozen=True)
class Conditions:
    """The worst of each fault. A picture gets a random amount of it."""

    sizes: tuple[tuple[int, int], ...] = ((1000, 750), (1200, 1600), (1600, 1200), (800, 800))
    rooms: int = 36
    turn: float = 35
    tilt: float = 0.25
    bend: float = 1
    shadow: float = 0.55
    blur: float = 1.1
    noise: float = 5
    quality: int = 60
    glare_share: float = 0
    is_screenshot: bool = False


def carve(width: int, height: int, rng: random.Random) -> np.ndarray:
    """A perfect maze by the growing-tree algorithm, with True for a wall."""
    walls = np.ones((2 * height + 1, 2 * width + 1), bool)
    walls[1, 1] = False
    active = [(1, 1)]
    branching = rng.choice([0, 0, 0.3, 1])
    while active:
        index = rng.randrange(len(active)) if rng.random() < branching else -1
        x, y = active[index]
        around = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        fresh = [(u, v) for u, v in around if 0 < u < 2 * width and 0 < v < 2 * height and walls[v, u]]
        if fresh:
            u, v = rng.choice(fresh)
            walls[v, u] = walls[(v + y) // 2, (u + x) // 2] = False
            active.append((u, v))
        else:
            active.pop(index)
    return walls


class Scene:
    """A maze with its ends, and a picture of it."""

    def __init__(self, conditions: Conditions, seed: int) -> None:
        self.conditions = conditions
        self.rng = rng = random.Random(seed)
        self.noise = np.random.default_rng(seed)
        self.width, self.height = rng.choice(conditions.sizes)
        columns = rng.randint(6, conditions.rooms)
        rows = max(5, int(columns * rng.uniform(0.7, 1.3)))
        self.walls = carve(columns, rows, rng)
        self.has_marks = rng.random() < 0.25
        self.ends = self.choose_ends(columns, rows)

        turn = math.radians(self.either_way(conditions.turn) * rng.choice([1, 0.25]))
        cosine, sine = abs(math.cos(turn)), abs(math.sin(turn))
        fit = min(self.width / (columns * cosine + rows * sine), self.height / (columns * sine + rows * cosine))
        seen_pitch = rng.uniform(0.45, 0.85) * fit
        self.pitch = max(24, int(1.5 * seen_pitch))
        self.scale = seen_pitch / self.pitch
        self.wall = round(self.pitch * rng.choice([0.06, 0.1, 0.14, 0.2, 0.3, 0.5]))
        if conditions.is_screenshot and rng.random() < 0.6:
            self.wall = math.ceil(1 / self.scale)
        self.margin = int(self.pitch * (1 + max(columns, rows) * rng.uniform(0.06, 0.25)))
        self.page = self.print_page()

        self.turn = turn
        self.tilt = [self.either_way(conditions.tilt) / max(self.width, self.height) for _ in range(2)]
        self.lens = self.either_way(0.03 * conditions.bend)
        self.curl = self.either_way(0.012 * conditions.bend)

    def either_way(self, most: float) -> float:
        return self.rng.uniform(-most, most)

    def choose_ends(self, columns: int, rows: int) -> list[Cell]:
        def room(first: int, last: int) -> int:
            return 2 * self.rng.randrange(first, last) + 1

        if self.has_marks:
            return [(room(0, columns // 2), room(0, rows)), (room(columns // 2 + 1, columns), room(0, rows))]
        downwards = [(room(0, columns), 0), (room(0, columns), 2 * rows)]
        across = [(0, room(0, rows)), (2 * columns, room(0, rows))]
        gaps = self.rng.choice([downwards, across])
        for x, y in gaps:
            self.walls[y, x] = False
        return gaps

    def edge(self, cell: int) -> int:
        """Where a column or row of the grid of rooms and walls begins on the page."""
        return self.margin + cell // 2 * self.pitch + cell % 2 * self.wall

    def print_page(self) -> np.ndarray:
        rng, edge, margin = self.rng, self.edge, self.margin
        paper: Sequence[float] = [rng.uniform(220, 250) for _ in range(3)]
        ink: Sequence[float] = rng.choice([(30, 30, 30), (50, 45, 45), (120, 50, 30), (90, 90, 90)])
        if rng.random() < (0.3 if self.conditions.is_screenshot else 0.08):
            paper, ink = [0.6 * sample for sample in ink], paper
        rows, columns = self.walls.shape
        page = np.full((edge(rows) + margin, edge(columns) + margin, 3), paper).astype(np.uint8)
        for y, x in np.argwhere(self.walls):
            page[edge(y) : edge(y + 1), edge(x) : edge(x + 1)] = ink
        if self.has_marks:
            for (x, y), colour in zip(self.ends, [GREEN, RED], strict=True):
                middle = ((edge(x) + edge(x + 1)) // 2, (edge(y) + edge(y + 1)) // 2)
                radius = int((self.pitch - self.wall) * rng.uniform(0.28, 0.42))
                cv2.circle(page, middle, radius, colour, cv2.FILLED, cv2.LINE_AA)
        if rng.random() < 0.6:
            cv2.putText(page, "Maze number 12", (margin, margin // 2), 0, margin / 110, ink, margin // 40 + 1)
            cv2.putText(page, "Name: ______", (margin, len(page) - margin // 3), 0, margin / 200, ink, margin // 90 + 1)
        return page

    def on_page(self, x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The places on the page that these places in the picture show."""
        x, y = x - self.width / 2, y - self.height / 2
        barrel = 1 + 4 * self.lens * (x * x + y * y) / (self.width**2 + self.height**2)
        x, y = x * barrel, y * barrel
        depth = self.scale * (1 - self.tilt[0] * x - self.tilt[1] * y)
        cosine, sine = math.cos(self.turn), math.sin(self.turn)
        height, width = self.page.shape[:2]
        u = (x * cosine + y * sine) / depth + width / 2
        v = (y * cosine - x * sine) / depth + height / 2
        return u + 0.6 * self.curl * width * np.sin(5 * u / width), v + self.curl * height * np.cos(3.5 * u / width)

    def desktop(self) -> np.ndarray:
        """What an app shows round its maze."""
        rng = self.rng
        screen = np.full((self.height, self.width, 3), [rng.randrange(256) for _ in range(3)], np.uint8)
        for _ in range(14):
            x, y = rng.randrange(self.width), rng.randrange(self.height)
            colour = [rng.randrange(256) for _ in range(3)]
            cv2.rectangle(screen, (x, y), (x + rng.randrange(400), y + rng.randrange(90)), colour, rng.choice([-1, 2]))
            cv2.putText(screen, "Level 12  Hint", (x, y + 30), 0, 1, (250, 250, 250), 2)
        return screen * np.linspace(1, rng.choice([1, 0.5]), self.height)[:, None, None]

    def table(self) -> np.ndarray:
        grain = self.noise.normal(1, 0.15, (self.height // 6, 12)).astype(np.float32)
        wood = self.rng.choice([(40, 70, 120), (30, 30, 30), (130, 160, 190), (110, 110, 110)])
        return np.asarray(cv2.resize(grain, (self.width, self.height))[..., None] * np.array(wood, np.float32))

    def light(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Light that falls off across the picture, often with a shadow in it."""
        rng, width, height = self.rng, self.width, self.height
        angle = rng.uniform(0, math.tau)
        along = (x / width - 0.5) * math.cos(angle) + (y / height - 0.5) * math.sin(angle)
        light = 1 - rng.uniform(0, 0.65) * np.clip(along + 0.5, 0, 1)
        if rng.random() < 0.6:
            shadow = np.zeros((height // 4, width // 4), np.float32)
            middle = (rng.randrange(width // 4), rng.randrange(height // 4))
            axes = (int(width * rng.uniform(0.03, 0.12)), int(height * rng.uniform(0.05, 0.2)))
            cv2.ellipse(shadow, middle, axes, rng.uniform(0, 180), 0, 360, 1, cv2.FILLED)
            shadow = cv2.GaussianBlur(shadow, (0, 0), rng.uniform(1, 8) * width / 1200)
            light *= 1 - rng.uniform(0.25, self.conditions.shadow) * cv2.resize(shadow, (width, height))
        tint = np.array([rng.uniform(0.8, 1), rng.uniform(0.92, 1), 1], np.float32)
        return np.asarray(light[..., None] * tint)

    def file(self) -> bytes:
        """The picture, as PNG for a screenshot and otherwise as JPEG."""
        rng, conditions = self.rng, self.conditions
        y, x = np.mgrid[: self.height, : self.width].astype(np.float32) + 0.5
        u, v = self.on_page(x, y)
        page = cv2.GaussianBlur(self.page, (0, 0), 0.4 / self.scale)
        picture = cv2.remap(page, u - 0.5, v - 0.5, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        picture = picture.astype(np.float32)
        is_beside = (u < 0) | (v < 0) | (u > page.shape[1]) | (v > page.shape[0])
        if conditions.is_screenshot:
            picture[is_beside] = self.desktop()[is_beside]
            return bytes(cv2.imencode(".png", picture.astype(np.uint8))[1])
        if rng.random() < 0.7:
            picture[is_beside] = self.table()[is_beside]
        picture *= self.light(x, y)
        if rng.random() < conditions.glare_share:
            squared = (x - self.width * rng.uniform(0.3, 0.7)) ** 2 + (y - self.height * rng.uniform(0.3, 0.7)) ** 2
            radius = self.width * rng.uniform(0.015, 0.1)
            picture += rng.uniform(60, 330) * np.exp(-squared / (2 * radius**2))[..., None]
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, conditions.blur))
        picture += rng.uniform(1, conditions.noise) * self.noise.standard_normal((*x.shape, 1), np.float32)
        options = [cv2.IMWRITE_JPEG_QUALITY, rng.randint(conditions.quality, 92)]
        return bytes(cv2.imencode(".jpg", picture.clip(0, 255).astype(np.uint8), options)[1])

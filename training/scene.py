"""A board among its surroundings: in an app's window, or on a table. The board's top left corner is the origin."""

from dataclasses import dataclass
from random import Random

import draw_blocks
import draw_tiles
import skia
from brush import Box, Brush, Lettering
from colours import BLACK, WHITE, Colour, any_colour, apart_from, ink_for, neutral, red, shade, wood
from layouts import EXIT_ROW, Layout
from materials import Materials

EVERYWHERE = Box(-40, -40, 90, 90)
WORDS = [
    "New game",
    "Moves: 27",
    "00:41",
    "Solve",
    "Level 12",
    "Best 118",
    "Undo",
    "Reset",
    "15",
    "Score 0",
    "3",
    "Menu",
]
CHINESE_WORDS = ["重新开始", "第3关", "步数 0", "横刀立马", "退出", "华容道", "提示"]


@dataclass
class Scene:
    layout: Layout
    drawing: skia.Picture
    is_photo: bool
    # Where a screenshot ends.
    page: Box
    # The bounds of each tile's number.
    numbers: dict[int, Box]


def _surface(brush: Brush, box: Box, colour: Colour, is_wood: bool, radius: float = 0) -> None:
    if brush.chance(0.2):
        brush.gradient(box, colour, radius, brush.rng.uniform(0.05, 0.3), (0, 1))
    else:
        brush.fill(box, colour, radius)
    if brush.chance(0.85 if is_wood else 0.15):
        texture = brush.any_texture(is_wood)
        texture.span *= brush.rng.uniform(1, 3)
        brush.texture(box, texture, radius, brush.chance(0.5))


def _draw_controls(brush: Brush, area: Box, paper: Colour) -> None:
    """Rows of buttons, captions and icons, which a search for the board must pass over."""
    rng = brush.rng
    fonts = brush.materials.fonts
    typeface = fonts.choose(rng)
    top = area.top + rng.uniform(0, 0.3)
    while (height := rng.uniform(0.3, 1.3)) < area.top + area.height - top and area.width > 0.6:
        count = rng.randint(1, max(1, min(5, int(area.width))))
        has_buttons = brush.chance(0.6)
        colour = rng.choice([any_colour(rng), shade(paper, rng.uniform(-0.4, 0.4))]) if has_buttons else paper
        ink, radius, gap = ink_for(rng, colour), rng.choice([0, 0.06, 0.15, 0.5]), rng.uniform(0, 0.12)
        content = rng.choices(["words", "chinese", "icons", "pictures", "nothing"], [10, 3, 4, 1, 5])[0]
        for index in range(count if content != "nothing" else 0):
            box = Box(area.left + index * area.width / count, top, area.width / count, height).inset(gap)
            if has_buttons:
                brush.fill(box, colour, radius)
                brush.stroke(box, ink, 0.02, radius, 0.8 * (count % 2))
            if content == "pictures":
                brush.picture(box, rng.choice(brush.materials.pictures))
                continue
            text, face = {
                "words": (rng.choice(WORDS), typeface),
                "chinese": (rng.choice(CHINESE_WORDS), rng.choice(fonts.chinese)),
                "icons": (chr(rng.randint(0xF000, 0xF0B0)), fonts.icons),
            }[content]
            brush.text(text, box.centre, ink, Lettering(face, 0.45 * height), 0.85 * box.width)
        top += height + rng.uniform(0, 0.4)


def _draw_window(brush: Brush, frame: Box, paper: Colour, is_wood: bool) -> Box:
    """Draws an app's window around a frame, and gives the bounds of its screenshot."""
    rng = brush.rng
    unit = frame.width
    shape = rng.choices(["cropped", "phone", "desktop"], [25, 35, 40])[0]
    if shape == "cropped":
        left = right = above = below = unit * rng.choice([0, 0, rng.uniform(0, 0.04), rng.uniform(0, 0.25)])
    elif shape == "phone":
        left = right = unit * rng.choice([0, rng.uniform(0, 0.04), rng.uniform(0, 0.15)])
        above, below = (unit * rng.uniform(0.05, 0.65) for _ in range(2))
    else:
        left, right = (unit * rng.choice([0, rng.uniform(0, 0.1), rng.uniform(0.1, 1.3)]) for _ in range(2))
        above, below = (unit * rng.choice([rng.uniform(0, 0.15), rng.uniform(0, 0.7)]) for _ in range(2))
    window = Box(frame.left - left, frame.top - above, left + frame.width + right, above + frame.height + below)
    brush.fill(EVERYWHERE, rng.choice([neutral, any_colour])(rng))
    _surface(brush, window, paper, is_wood)
    if brush.chance(0.08):
        brush.picture(window, rng.choice(brush.materials.pictures))
    areas = [
        Box(window.left, window.top, window.width, above),
        Box(window.left, frame.top + frame.height, window.width, below),
        Box(window.left, frame.top, left, frame.height),
        Box(frame.left + frame.width, frame.top, right, frame.height),
    ]
    for area in areas:
        panel = any_colour(rng) if brush.chance(0.25) else None
        if panel:
            brush.fill(area.inset(rng.choice([0, 0.1])), panel)
        if brush.chance(0.8):
            _draw_controls(brush, area.inset(0.05, 0.02), panel or paper)
    return window.inset(-unit * rng.choice([0, 0, 0, 0, rng.uniform(0, 0.03), rng.uniform(0, 0.2)]))


def _draw_table(brush: Brush, frame: Box) -> Box:
    rng = brush.rng
    is_wood = brush.chance(0.45)
    _surface(brush, EVERYWHERE, wood(rng) if is_wood else rng.choice([neutral, any_colour])(rng), is_wood)
    for _ in range(rng.choice([0, 0, 2, 5])):
        thing = Box.around(rng.uniform(-5, 10), rng.uniform(-5, 10), rng.uniform(1, 6), rng.uniform(1, 6))
        if brush.chance(0.5):
            brush.picture(thing, rng.choice(brush.materials.pictures), rng.uniform(0, 2))
        else:
            brush.fill(thing, any_colour(rng), rng.uniform(0, 1))
    for spread in (0.05, 0.15):
        brush.fill(frame.inset(-spread).moved(0.08, 0.1), BLACK, 0.3, 0.2)
    across, down = (frame.width * rng.uniform(0.05, 0.7) for _ in range(2))
    return frame.inset(-across, -down)


def _draw_floor(brush: Brush, layout: Layout, floor: Colour, is_wood: bool) -> None:
    rng = brush.rng
    _surface(brush, Box(0, 0, layout.columns, layout.rows).inset(-rng.choice([0, 0.02, 0.06])), floor, is_wood)
    if brush.chance(0.07):
        # A scene or an emblem shows faintly through the floor.
        whole = Box(0, 0, layout.columns, layout.rows)
        brush.picture(whole, rng.choice(brush.materials.pictures))
        brush.fill(whole, floor, 0, rng.uniform(0.5, 0.9))
    weights = {"tiles": [85, 5, 10, 0, 0], "blocks": [72, 14, 10, 2, 2], "cars": [35, 30, 25, 5, 5]}[layout.kind]
    [pattern] = rng.choices(["plain", "lines", "sockets", "checks", "studs"], weights)
    other = shade(
        floor, rng.uniform(0.06, 0.4) * (rng.choice([1, -1]) if 0.5 < sum(floor) < 2.5 else 1.5 - sum(floor)) / 1.5
    )
    line = rng.choice([other, other, ink_for(rng, floor)])
    width, inset, radius = rng.uniform(0.01, 0.05), rng.uniform(0.03, 0.16), rng.uniform(0, 0.15)
    has_rim = layout.kind == "cars" and brush.chance(0.5)
    for y in range(layout.rows if pattern != "plain" else 0):
        for x in range(layout.columns):
            cell = Box(x, y, 1, 1)
            if pattern == "lines":
                brush.stroke(cell, line, width)
            elif pattern == "sockets":
                brush.fill(cell.inset(inset), other, radius)
                if has_rim:
                    brush.stroke(cell.inset(inset), line if width < 0.03 else shade(floor, -0.3), width, radius)
            elif pattern == "studs":
                brush.fill(cell.inset(0.3 + inset), line, 0.2)
            elif (x + y) % 2:
                brush.fill(cell, other)


def _draw_exit(brush: Brush, layout: Layout, frame: Box, floor: Colour, paper: Colour) -> None:
    rng = brush.rng
    colour = rng.choice([floor, floor, paper, red(rng), any_colour(rng)])
    if layout.kind == "blocks":
        opening = Box(1, layout.rows, 2, frame.top + frame.height - layout.rows)
        if brush.chance(0.12):
            brush.fill(Box(1, 3, 2, 2), rng.choice([colour, WHITE, BLACK]), 0.05, rng.uniform(0.05, 0.2))
    else:
        opening = Box(layout.columns, EXIT_ROW, frame.left + frame.width - layout.columns, 1)
    brush.fill(opening, colour)


def _draw_pointer(brush: Brush, layout: Layout) -> None:
    """A mouse's arrow, or the ring round a chosen piece."""
    rng = brush.rng
    if brush.chance(0.5):
        brush.stroke(Box(*rng.choice(layout.pieces)).inset(0.04), any_colour(rng), rng.uniform(0.03, 0.08), 0.05)
        return
    x, y, size = rng.uniform(0, layout.columns), rng.uniform(0, layout.rows), rng.uniform(0.12, 0.3)
    brush.polygon([(x, y), (x + 0.7 * size, y + 0.7 * size), (x, y + size)], rng.choice([BLACK, WHITE]))


def draw(rng: Random, materials: Materials, layout: Layout, has_board: bool = True) -> Scene:
    recorder = skia.PictureRecorder()
    brush = Brush(recorder.beginRecording(EVERYWHERE.rect()), rng, materials)
    is_photo = brush.chance(0.3)
    is_wood = brush.chance(0.25)
    paper = wood(rng) if is_wood and brush.chance(0.7) else rng.choice([neutral, any_colour])(rng)
    has_frame = is_photo or brush.chance(0.6)
    rim = rng.uniform(0.15, 0.7) if is_photo else rng.uniform(0.02, rng.choice([0.15, 0.5])) * has_frame
    frame = Box(0, 0, layout.columns, layout.rows).inset(-rim)
    if has_frame and brush.chance(0.2):
        above, below = (rng.choice([0, rng.uniform(0.2, 1.2)]) for _ in range(2))
        frame = Box(frame.left, frame.top - above, frame.width, frame.height + above + below)
    page = _draw_table(brush, frame) if is_photo else _draw_window(brush, frame, paper, is_wood)

    frame_colour = (wood(rng) if is_wood else apart_from(rng, [paper], 0.05)) if has_frame else paper
    own_floor = wood(rng) if is_wood else rng.choice([neutral, neutral, any_colour])(rng)
    floor = rng.choice([frame_colour, shade(frame_colour, rng.uniform(-0.6, 0.1)), own_floor])
    numbers = {}
    if not has_board:
        _draw_controls(brush, frame, paper)
    else:
        if has_frame:
            radius = rng.choice([0, rng.uniform(0, 1.5 * rim + 0.1)])
            _surface(brush, frame, frame_colour, is_wood, radius)
            for edge in (frame, Box(0, 0, layout.columns, layout.rows).inset(-min(rim, 0.06))):
                if brush.chance(0.4):
                    brush.stroke(edge, rng.choice([BLACK, WHITE]), rng.uniform(0.02, 0.08), radius / 2, rng.random())
        _draw_floor(brush, layout, floor, is_wood)
        if layout.kind == "tiles":
            numbers = draw_tiles.draw(brush, layout, floor, is_wood, is_photo)
        else:
            if brush.chance(0.55):
                _draw_exit(brush, layout, frame, floor, paper)
            draw_blocks.draw(brush, layout, floor, is_wood, is_photo)
        if not is_photo and brush.chance(0.12):
            _draw_pointer(brush, layout)
    return Scene(layout, recorder.finishRecordingAsPicture(), is_photo, page, numbers)

"""The pieces of Huarong Dao, and of a car park."""

import draw_cars
import slabs
from brush import Box, Brush, Lettering
from colours import BLACK, NAMED, WHITE, Colour, apart_from, distance, ink_for, mix, red, shade, wood
from layouts import Layout

GENERALS = ["曹操", "关羽", "张飞", "赵云", "马超", "黄忠", "關羽", "張飛", "趙雲", "馬超"]
SOLDIERS = "卒兵卒兵士勇丁"
DECORATIONS = {
    "blocks": {"none": 26, "name": 22, "portrait": 24, "label": 12, "each cell": 3, "dimple": 8, "icon": 5},
    "cars": {"none": 64, "label": 20, "each cell": 8, "dimple": 3, "icon": 5},
}


def _colours(brush: Brush, layout: Layout, floor: Colour, is_wood: bool, must_differ: bool) -> list[Colour]:
    rng = brush.rng
    # A quick program uses the colours that have names.
    has_named_colours = brush.chance(0.15)
    usual = "piece" if layout.kind == "cars" else "shape"
    scheme = "piece" if must_differ else rng.choice(["one", "shape", "piece", "few", usual, usual])
    chosen: dict[object, Colour] = {}
    colours = []
    for index, piece in enumerate(layout.pieces):
        key = {"one": 0, "shape": piece[2:], "piece": index, "few": rng.randrange(4)}[scheme]
        if key not in chosen:
            taken = [floor, *chosen.values()] if must_differ else [floor]
            woods = (colour for _ in range(20) if distance(colour := wood(rng), floor) > 0.06)
            named = [colour for colour in NAMED if all(distance(colour, other) > 0.16 for other in taken)]
            other = rng.choice(named) if has_named_colours and named else apart_from(rng, taken, 0.16)
            chosen[key] = next(woods, other) if is_wood and not must_differ else other
        colours.append(shade(chosen[key], rng.gauss(0, 0.04)) if is_wood else chosen[key])
    if layout.kind == "cars" or brush.chance(0.5):
        target = red(rng)
        is_clear = distance(target, floor) > 0.15 and not (
            must_differ and any(distance(target, c) < 0.15 for c in colours)
        )
        colours[0] = target if is_clear else colours[0]
    return colours


def _draw_name(brush: Brush, face: Box, ink: Colour, lettering: Lettering) -> None:
    x, y = face.centre
    if max(face.width, face.height) < 1.2:
        brush.text(brush.any_text(SOLDIERS, lettering.typeface), (x, y), ink, lettering)
        return
    # The two characters may stand as far apart as two soldiers do.
    spread = brush.rng.choice([0.55 * lettering.height, 0.42, 0.48])
    across, down = (0, spread) if face.height > 1.2 * face.width else (spread, 0)
    for character, side in zip(brush.any_text(GENERALS, lettering.typeface), (-1, 1), strict=True):
        brush.text(character, (x + side * across, y + side * down), ink, lettering)


def _draw_dimple(brush: Brush, face: Box, colour: Colour, size: float) -> None:
    brush.gradient(Box.around(*face.centre, size, size), shade(colour, -0.15), size / 2, -0.3, (1, 1))


def _draw_empty_buttons(brush: Brush, layout: Layout, style: slabs.SlabStyle, floor: Colour, label: Lettering) -> None:
    """Some programs draw an empty cell as a blank piece, or with a dot."""
    ink = ink_for(brush.rng, floor)
    has_dot = brush.chance(0.25)
    for x, y in layout.empty_cells():
        box = Box(x, y, 1, 1).inset(style.gap)
        brush.stroke(box, style.outline_colour or mix(floor, ink, 0.3), style.outline_width or 0.015, style.radius)
        if has_dot:
            brush.text(".", box.centre, ink, label)


def draw(brush: Brush, layout: Layout, floor: Colour, is_wood: bool, is_photo: bool) -> None:
    rng = brush.rng
    fonts = brush.materials.fonts
    style = slabs.SlabStyle.choose(brush, is_wood, is_photo)
    is_driven = layout.kind == "cars" and not is_wood and brush.chance(0.85 if is_photo else 0.5)
    car_style = draw_cars.CarStyle.choose(brush, is_photo) if is_driven else None
    weights = DECORATIONS[layout.kind]
    [decoration] = rng.choices(list(weights), list(weights.values()))
    if not style.shows_edges() and (decoration == "portrait" or brush.chance(0.4)):
        style.outline_width = rng.uniform(0.015, 0.05)
    # Some programs colour each cell, and rule the grid over pieces and floor alike.
    is_ruled = not is_photo and not is_driven and decoration != "portrait" and brush.chance(0.07)
    if is_ruled:
        style.gap = style.outline_width = style.bevel = style.radius = style.inner_border = 0
    colours = _colours(brush, layout, floor, is_wood, not is_driven and not style.shows_edges())
    if not style.gap and style.outline_colour and any(distance(style.outline_colour, c) < 0.15 for c in colours):
        style.gap = 0 if is_ruled else 0.012

    name = Lettering(rng.choice(fonts.chinese), rng.uniform(0.3, 0.8), rng.choice([1, 1, 1.15]))
    name.outline = rng.choice([None] * 4 + [BLACK, WHITE])
    label = Lettering(fonts.choose(rng), rng.uniform(0.12, 0.5))
    has_numbers = brush.chance(0.25)
    inks = {colour: ink_for(rng, colour) for colour in colours}
    if brush.chance(0.5):
        # One ink often serves for every piece on which it can be read.
        shared = rng.choice(list(inks.values()))
        inks = {colour: shared if distance(shared, colour) > 0.3 else ink for colour, ink in inks.items()}
    soldier = rng.choice([None, rng.choice(brush.materials.pictures)])
    mount = rng.choice([0, 0, rng.uniform(0.03, 0.12)])
    dimple = rng.uniform(0.15, 0.6)
    has_caption = brush.chance(0.5)

    is_marked = decoration != "none"
    if not is_ruled and not is_photo and brush.chance(0.1 if is_marked else 0.03):
        _draw_empty_buttons(brush, layout, style, floor, label)
    boxes = [slabs.place(brush, style, Box(*piece)) for piece in layout.pieces]
    for box in [] if car_style else boxes:
        slabs.draw_shadow(brush, style, box)
    for index, (piece, box, colour) in enumerate(zip(layout.pieces, boxes, colours, strict=True)):
        ink = inks[colour]
        text = str(index + 1) if has_numbers else chr(ord("A") + index)
        if car_style and piece.width * piece.height > 1:
            face = Box(*piece)
            draw_cars.draw(brush, car_style, face.moved(*(rng.gauss(0, 0.02 * is_photo) for _ in range(2))), colour)
        else:
            face = slabs.draw_face(brush, style, box, colour)
        if decoration == "portrait":
            is_single = piece.width * piece.height == 1
            picture = soldier if soldier and is_single else rng.choice(brush.materials.pictures)
            brush.picture(face.inset(mount), picture, style.radius)
            if has_caption and not is_single:
                corner = (face.left + face.width - 0.45, rng.choice([face.top + 0.25, face.top + face.height - 0.25]))
                caption = Lettering(name.typeface, 0.28, outline=BLACK)
                brush.text(brush.any_text(GENERALS, name.typeface), corner, mix(WHITE, ink, 0.3), caption)
        elif decoration == "name":
            _draw_name(brush, face, ink, name)
        elif decoration == "label":
            brush.text(text, face.centre, ink, label)
        elif decoration == "each cell" and not car_style:
            for x, y in piece.cells():
                brush.text(text, (x + 0.5, y + 0.5), ink, label)
        elif decoration == "dimple":
            _draw_dimple(brush, face, colour, dimple)
        elif decoration == "icon":
            brush.text(chr(rng.randint(0xF000, 0xF0B0)), face.centre, ink, Lettering(fonts.icons, dimple))
        if not car_style:
            slabs.draw_edges(brush, style, face, colour)
    if is_ruled:
        rule = rng.choice([ink_for(rng, floor), ink_for(rng, floor), shade(floor, -0.2)])
        width = rng.uniform(0.01, rng.choice([0.04, 0.04, 0.12]))
        for y in range(layout.rows):
            for x in range(layout.columns):
                brush.stroke(Box(x, y, 1, 1), rule, width)

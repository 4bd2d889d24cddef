"""Numbered tiles."""

import slabs
from brush import Box, Brush, Lettering
from colours import BLACK, WHITE, Colour, apart_from, distance, ink_for, lightness, shade, wood
from layouts import Layout


def _draw_blank(brush: Brush, cell: Box, lettering: Lettering, ink: Colour) -> None:
    """Most games show the floor there, but some show a colour, a logo or a pattern."""
    rng = brush.rng
    kind = rng.choices(["floor", "colour", "picture", "pattern", "letters", "icon"], [70, 14, 4, 5, 3, 4])[0]
    if kind in ("colour", "pattern", "letters"):
        brush.fill(cell.inset(0.03), rng.choice([BLACK, WHITE, apart_from(rng, [], 0)]))
    if kind == "picture":
        brush.picture(cell.inset(0.04), rng.choice(brush.materials.pictures))
    elif kind == "pattern":
        texture = brush.any_texture(False)
        texture.strength = rng.uniform(0.3, 1)
        brush.texture(cell.inset(0.03), texture)
    elif kind == "letters":
        lines = rng.randint(3, 8)
        small = Lettering(lettering.typeface, 0.6 / lines)
        for line in range(lines):
            words = "".join(rng.choices("ABCDEFGHKMNPRTUVWXY#*%+ ", k=3 * lines // 2))
            brush.text(words, (cell.centre[0], cell.top + (line + 0.5) / lines), ink, small, 0.9)
    elif kind == "icon":
        brush.text(chr(rng.randint(0xF000, 0xF0B0)), cell.centre, ink, Lettering(brush.materials.fonts.icons, 0.4))


def draw(brush: Brush, layout: Layout, floor: Colour, is_wood: bool, is_photo: bool) -> dict[int, Box]:
    """Draws the tiles, and gives the bounds of each number."""
    rng = brush.rng
    style = slabs.SlabStyle.choose(brush, is_wood, is_photo)
    if brush.chance(0.05):
        style.radius, style.bevel = 0.5, 0
    if not style.shows_edges():
        style.outline_width = rng.uniform(0.008, 0.03)
    main = wood(rng) if is_wood else rng.choice([apart_from(rng, [floor], 0.1)] * 5 + [WHITE])
    if distance(main, floor) < 0.1:
        style.outline_width = style.outline_width or 0.015
        style.outline_colour = ink_for(rng, main)
    colours = [main] + [apart_from(rng, [floor], 0.15) for _ in range(rng.choice([0, 0, 0, 1, 1, 2, 4, 15]))]
    weights = [rng.choice([1, 1, 8])] + [1] * (len(colours) - 1)
    inks = [ink_for(rng, colour) for colour in colours]
    if brush.chance(0.6):
        inks = [
            inks[0] if abs(lightness(inks[0]) - lightness(own)) > 0.2 else ink
            for own, ink in zip(colours, inks, strict=True)
        ]

    picture = rng.choice(brush.materials.pictures) if brush.chance(0.06) else None
    is_in_corner = brush.chance(0.6 if picture else 0.02)
    height = rng.uniform(0.13, 0.22) if is_in_corner else rng.triangular(0.11, 0.72, 0.33)
    lettering = Lettering(brush.materials.fonts.choose(rng), height, rng.choice([1, 1, rng.uniform(0.75, 1.25)]))
    if picture or brush.chance(0.12):
        lettering.outline = BLACK if picture or lightness(inks[0]) > 0.5 else WHITE
    elif brush.chance(0.2):
        lettering.shadow = BLACK if lightness(inks[0]) > 0.4 else WHITE
    offset = (-0.24, -0.27) if is_in_corner else (rng.gauss(0, 0.015), rng.gauss(0, 0.03))
    has_disc = not is_in_corner and height < 0.4 and brush.chance(0.07)
    digits = 2 if brush.chance(0.02) else 1

    blank = Box(*layout.empty_cells()[0], 1, 1)
    boxes = {number: slabs.place(brush, style, Box(*piece)) for number, piece in enumerate(layout.pieces, 1)}
    if brush.chance(0.05):
        boxes[0] = slabs.place(brush, style, blank)
    else:
        _draw_blank(brush, blank, lettering, inks[0])
    for box in boxes.values():
        slabs.draw_shadow(brush, style, box)
    bounds = {}
    for number, box in boxes.items():
        [chosen] = rng.choices(range(len(colours)), weights)
        colour = shade(colours[chosen], rng.gauss(0, 0.05)) if is_wood else colours[chosen]
        face = slabs.draw_face(brush, style, box, colour)
        if picture:
            brush.picture(face, picture, style.radius, Box(0, 0, layout.columns, layout.rows))
        slabs.draw_edges(brush, style, face, colour)
        if has_disc:
            brush.stroke(Box.around(*face.centre, 0.74, 0.74), inks[chosen], 0.025, 0.37)
        centre = (face.centre[0] + offset[0], face.centre[1] + offset[1])
        room = 0.34 if is_in_corner else face.width * (0.62 if has_disc else 0.9)
        bounds[number] = brush.text(f"{number:0{digits}}", centre, WHITE if picture else inks[chosen], lettering, room)
    return bounds

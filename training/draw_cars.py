"""Cars and lorries, seen from above."""

from dataclasses import dataclass

from brush import Box, Brush
from colours import BLACK, WHITE, Colour, any_colour, mix, neutral, shade


@dataclass
class CarStyle:
    width: float
    end_gap: float
    radius: float
    outline: float
    # Without one, the windows are a shade of the car's own colour, as on a moulded toy.
    glass: Colour | None
    glass_shade: float
    gradient: float
    has_wheels: bool
    has_lights: bool
    has_side_windows: bool
    stripe_share: float
    shadow: tuple[float, float] | None
    # How far the roof is displaced by the car's height, and how much darker its sides are.
    lift: tuple[float, float]
    side_shade: float

    @staticmethod
    def choose(brush: Brush, is_photo: bool) -> "CarStyle":
        rng = brush.rng
        glass = rng.choice([BLACK, (0.1, 0.13, 0.2), (0.55, 0.8, 0.95), (0.85, 0.92, 1), neutral(rng), None])
        has_shadow = is_photo or brush.chance(0.3)
        return CarStyle(
            width=rng.uniform(0.75, 0.97) if is_photo else rng.uniform(0.6, 0.95),
            end_gap=rng.uniform(0.01, 0.06 if is_photo else 0.17),
            radius=rng.uniform(0.05, 0.2 if is_photo else 0.38),
            outline=rng.uniform(0.01, 0.04) if brush.chance(0.1 if is_photo else 0.55) else 0,
            glass=None if is_photo and brush.chance(0.75) else glass,
            glass_shade=rng.choice([-1, -1, 1]) * rng.uniform(0.08, 0.45),
            gradient=rng.choice([0, rng.uniform(0.05, 0.3)]),
            has_wheels=brush.chance(0.35),
            has_lights=brush.chance(0.5),
            has_side_windows=brush.chance(0.6),
            stripe_share=rng.choice([0, 0, 0.15, 0.6]),
            shadow=(rng.uniform(-0.08, 0.08), rng.uniform(-0.08, 0.08)) if has_shadow else None,
            lift=(rng.gauss(0, 0.08), rng.gauss(-0.06, 0.09)) if is_photo else (0, 0),
            side_shade=rng.uniform(0.05, 0.4),
        )


def _draw_body(brush: Brush, style: CarStyle, box: Box, colour: Colour, radius: float) -> None:
    brush.gradient(box, colour, radius, style.gradient, (0, 1))
    if style.outline:
        brush.stroke(box, BLACK, style.outline, radius, 0.85)


def _draw_window(brush: Brush, style: CarStyle, colour: Colour, roof: float, foot: float) -> None:
    """A windscreen, from its narrow edge at the roof to its wide one."""
    narrow, wide = 0.3 * style.width, 0.42 * style.width
    points = [(roof, -narrow), (foot, -wide), (foot + (foot - roof) / 4, 0), (foot, wide), (roof, narrow)]
    brush.polygon(points, style.glass or shade(colour, style.glass_shade))


def _draw_saloon(brush: Brush, style: CarStyle, body: Box, colour: Colour) -> None:
    rng = brush.rng
    _draw_body(brush, style, body, colour, style.radius)
    if brush.chance(style.stripe_share):
        stripe = rng.choice([WHITE, BLACK, any_colour(rng)])
        for y in (-0.09, 0.09):
            brush.fill(Box.around(0, y, body.width * 0.96, 0.1), stripe)
    front, back = body.width * rng.uniform(0.02, 0.16), -body.width * rng.uniform(0.16, 0.33)
    roof = Box(back, -0.3 * style.width, front - back, 0.6 * style.width)
    if style.has_side_windows:
        brush.fill(roof.inset(0.02, -0.11 * style.width), style.glass or shade(colour, style.glass_shade), 0.05)
    _draw_window(brush, style, colour, front, front + rng.uniform(0.14, 0.32))
    _draw_window(brush, style, colour, back, back - rng.uniform(0.08, 0.2))
    brush.fill(roof, rng.choice([shade(colour, rng.uniform(-0.1, 0.25))] * 9 + [neutral(rng)]), 0.05)
    if style.outline:
        brush.stroke(roof, BLACK, style.outline / 2, 0.05, 0.7)


def _draw_lorry(brush: Brush, style: CarStyle, body: Box, colour: Colour) -> None:
    rng = brush.rng
    cab_length, coupling = rng.uniform(0.5, 0.9), rng.uniform(0, 0.1)
    cab = Box(body.width / 2 - cab_length, body.top, cab_length, body.height).inset(0, rng.uniform(0, 0.05))
    load = Box(body.left, body.top, body.width - cab_length - coupling, body.height)
    brush.fill(body.inset(0.1, 0.2 * style.width), shade(colour, -0.5))
    _draw_body(brush, style, cab, colour, style.radius / 2)
    _draw_window(brush, style, colour, cab.centre[0] - 0.05, cab.centre[0] + 0.15)
    load_colour = colour if brush.chance(0.75) else mix(colour, neutral(rng), rng.uniform(0.3, 1))
    _draw_body(brush, style, load, load_colour, 0.04)
    trim = shade(load_colour, rng.choice([-0.3, 0.3]))
    brush.stroke(load.inset(0.1), trim, 0.03, 0.04, rng.random())
    ribs = rng.choice([0, 0, 2, 3, 6, 10])
    for rib in range(ribs):
        brush.fill(
            Box.around(load.left + load.width * (rib + 0.5) / ribs, 0, rng.choice([0.03, 0.08]), 0.7 * load.height),
            trim,
        )


def draw(brush: Brush, style: CarStyle, cells: Box, colour: Colour) -> None:
    rng = brush.rng
    length = max(cells.width, cells.height)
    body = Box.around(0, 0, length - 2 * style.end_gap, style.width)
    is_upright = cells.height > cells.width
    footprint = Box.around(*cells.centre, *(body[2:][::-1] if is_upright else body[2:]))
    if style.shadow:
        brush.fill(footprint.moved(*style.shadow).inset(-0.02), BLACK, style.radius, 0.3)
    if any(style.lift):
        brush.fill(footprint, shade(colour, -style.side_shade), style.radius)

    brush.canvas.save()
    brush.canvas.translate(*footprint.moved(*style.lift).centre)
    brush.canvas.rotate(90 * is_upright + rng.choice([0, 180]))
    if style.has_wheels:
        for x in (-0.3, 0.3):
            brush.fill(Box.around(x * body.width, 0, 0.32, min(0.98, style.width + 0.12)), (0.08, 0.08, 0.08), 0.05)
    (_draw_lorry if brush.chance(0.75 if length == 3 else 0.08) else _draw_saloon)(brush, style, body, colour)
    if style.has_lights:
        for y in (-0.28 * style.width, 0.28 * style.width):
            brush.fill(Box.around(body.width / 2 - 0.1, y, 0.1, 0.15), (1, 0.97, 0.7), 0.05)
            brush.fill(Box.around(0.07 - body.width / 2, y, 0.06, 0.15), (0.8, 0.1, 0.1), 0.03)
    brush.canvas.restore()

"""The body of a tile or a block, in a style that is chosen once for a board."""

from dataclasses import dataclass

from brush import Box, Brush, Texture
from colours import BLACK, WHITE, Colour, any_colour, shade


@dataclass
class SlabStyle:
    # Between the slab and the edge of its cells.
    gap: float
    radius: float
    outline_width: float
    # Without one, the outline is a shade of the slab's own colour.
    outline_colour: Colour | None
    outline_shade: float
    bevel: float
    gradient: float
    gradient_direction: tuple[int, int]
    texture: Texture | None
    inner_border: float
    # How far the shadow falls, and how far the top is displaced by the slab's height.
    shadow: tuple[float, float] | None
    lift: tuple[float, float] | None
    # How far a real piece lies from where it should.
    slack: float
    has_cut_corners: bool

    @staticmethod
    def choose(brush: Brush, is_wood: bool, is_photo: bool) -> "SlabStyle":
        rng = brush.rng

        def sometimes(probability: float, low: float, high: float) -> float:
            return rng.uniform(low, high) if brush.chance(probability) else 0

        gap = rng.choice([0, rng.uniform(0.005, 0.02), rng.uniform(0.01, 0.05), rng.uniform(0.02, 0.1)])
        gap = max(gap, 0.012) if is_photo else gap
        has_shadow = brush.chance(0.9 if is_photo else 0.3)
        has_lift = brush.chance(0.8 if is_photo else 0.08)
        has_texture = brush.chance(0.85 if is_wood else 0.12)
        return SlabStyle(
            gap=gap,
            radius=sometimes(0.65, 0.02, rng.choice([0.1, 0.1, 0.25])),
            outline_width=sometimes(0.2 if is_photo else 0.5, 0.008, rng.choice([0.025, 0.025, 0.07])),
            outline_colour=rng.choice([BLACK, BLACK, WHITE, any_colour(rng), None, None, None]),
            outline_shade=rng.choice([-1, -1, 1]) * rng.uniform(0.25, 0.6),
            bevel=sometimes(0.6 if is_photo else 0.25, 0.02, 0.1),
            gradient=sometimes(0.35, 0.04, 0.3) * rng.choice([1, 1, -1]),
            gradient_direction=rng.choice([(0, 1), (0, 1), (1, 1), (1, 0)]),
            texture=brush.any_texture(is_wood) if has_texture else None,
            inner_border=sometimes(0.15, 0.05, 0.14),
            shadow=(rng.uniform(-0.05, 0.07), rng.uniform(-0.02, 0.08)) if has_shadow else None,
            lift=(rng.uniform(-0.06, 0.06), rng.uniform(-0.09, 0.03)) if has_lift else None,
            slack=rng.uniform(0, 1) * gap if is_photo else 0,
            has_cut_corners=brush.materials.is_held_out and brush.chance(0.4),
        )

    def shows_edges(self) -> bool:
        """Whether two neighbours of one colour can be told apart."""
        return bool(self.gap or self.outline_width or self.bevel)


def _draw_bevel(brush: Brush, box: Box, width: float) -> None:
    def corners(box: Box) -> list[tuple[float, float]]:
        right, bottom = box.left + box.width, box.top + box.height
        return [(box.left, bottom), (box.left, box.top), (right, box.top), (right, bottom), (box.left, bottom)]

    outer, inner = corners(box), corners(box.inset(width))
    brush.polygon(outer[:3] + inner[2::-1], WHITE, 0.3)
    brush.polygon(outer[2:] + inner[:1:-1], BLACK, 0.3)


def _draw_octagon(brush: Brush, box: Box, colour: Colour) -> None:
    cut = 0.16
    left, top, right, bottom = box.left, box.top, box.left + box.width, box.top + box.height
    upper = [(left, top + cut), (left + cut, top), (right - cut, top), (right, top + cut)]
    lower = [(right, bottom - cut), (right - cut, bottom), (left + cut, bottom), (left, bottom - cut)]
    brush.polygon(upper + lower, colour)


def place(brush: Brush, style: SlabStyle, cells: Box) -> Box:
    return cells.inset(style.gap).moved(*(brush.rng.uniform(-1, 1) * style.slack for _ in range(2)))


def draw_shadow(brush: Brush, style: SlabStyle, box: Box) -> None:
    if style.shadow:
        for spread in (0, -0.03):
            brush.fill(box.moved(*style.shadow).inset(spread), BLACK, style.radius - spread, 0.22)


def draw_face(brush: Brush, style: SlabStyle, box: Box, colour: Colour) -> Box:
    """Draws all but the edges, and gives the top face."""
    if style.has_cut_corners:
        _draw_octagon(brush, box, shade(colour, -0.45))
        _draw_octagon(brush, box.inset(0.03), colour)
    else:
        if style.lift:
            brush.fill(box, shade(colour, -0.4), style.radius)
            box = box.moved(style.lift[0] / 2, style.lift[1] / 2).inset(*(abs(part) / 2 for part in style.lift))
        if style.gradient:
            brush.gradient(box, colour, style.radius, style.gradient, style.gradient_direction)
        else:
            brush.fill(box, colour, style.radius)
    if style.texture:
        brush.texture(box, style.texture, style.radius, box.height > 1.2 * box.width)
    return box


def draw_edges(brush: Brush, style: SlabStyle, box: Box, colour: Colour) -> None:
    if style.has_cut_corners:
        return
    edge = style.outline_colour or shade(colour, style.outline_shade)
    if style.bevel:
        _draw_bevel(brush, box.inset(style.radius / 6), style.bevel)
    if style.inner_border:
        brush.stroke(box.inset(style.inner_border), edge, 0.025, style.radius / 2, 0.7)
    if style.outline_width:
        brush.stroke(box.inset(style.outline_width / 2), edge, style.outline_width, style.radius)

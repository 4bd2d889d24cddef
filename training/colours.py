"""Random colours, of the kinds that games and toys have."""

import colorsys
from collections.abc import Sequence
from random import Random

Colour = tuple[float, float, float]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (1, 1, 1)
NAMED: list[Colour] = [(red, green, blue) for red in (0, 0.5, 1) for green in (0, 0.5, 1) for blue in (0, 0.5, 1)]


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (own + (other - own) * share for own, other in zip(first, second, strict=True))
    return red, green, blue


def shade(colour: Colour, amount: float) -> Colour:
    """Lighter for a positive amount, and darker for a negative one."""
    return mix(colour, WHITE if amount > 0 else BLACK, abs(amount))


def distance(first: Colour, second: Colour) -> float:
    return max(abs(own - other) for own, other in zip(first, second, strict=True))


def lightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.55 * colour[1] + 0.15 * colour[2]


def wood(rng: Random) -> Colour:
    value = rng.uniform(0.25, 0.95)
    return colorsys.hsv_to_rgb(rng.uniform(0.03, 0.11), rng.uniform(0.25, 0.95), value)


def red(rng: Random) -> Colour:
    return colorsys.hsv_to_rgb(rng.uniform(-0.02, 0.025) % 1, rng.uniform(0.7, 1), rng.uniform(0.6, 1))


def neutral(rng: Random) -> Colour:
    grey = rng.choice([1, 1, 0, rng.uniform(0.85, 1), rng.uniform(0.75, 1), rng.uniform(0, 0.25), rng.random()])
    return mix((grey, grey, grey), vivid(rng), rng.choice([0, 0, 0.05, 0.12]))


def vivid(rng: Random) -> Colour:
    saturation = rng.choice([1, rng.uniform(0.5, 1), rng.uniform(0.2, 0.9)])
    return colorsys.hsv_to_rgb(rng.random(), saturation, rng.choice([1, rng.uniform(0.6, 1), rng.uniform(0.3, 1)]))


def any_colour(rng: Random) -> Colour:
    return rng.choice([vivid, vivid, vivid, neutral, neutral, wood])(rng)


def apart_from(rng: Random, others: Sequence[Colour], gap: float) -> Colour:
    """A colour that is mostly vivid, and at least `gap` from the others if there is room for one."""
    tries = (rng.choice([vivid, any_colour])(rng) for _ in range(40))
    return next((new for new in tries if all(distance(new, other) >= gap for other in others)), vivid(rng))


def ink_for(rng: Random, paper: Colour) -> Colour:
    """A colour in which text can be read on `paper`."""
    plain = BLACK if lightness(paper) > rng.uniform(0.35, 0.75) else WHITE
    fancy = rng.choice([mix(paper, plain, rng.uniform(0.3, 1)), any_colour(rng), plain])
    is_legible = abs(lightness(fancy) - lightness(paper)) > 0.16 or distance(fancy, paper) > 0.55
    return fancy if is_legible else plain

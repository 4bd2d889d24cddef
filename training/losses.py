"""How far each network's output is from an example's answer, and the symmetries that make more examples."""

import math
from random import Random

import lens
import numpy as np
import torch
from brush import Box
from examples import LOCATOR_SIDE, NO_NUMBER
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

MIN_SIDE = 3
# The dimensions of a batch of pictures, which are by example, row, column and channel.
DOWN, ACROSS = 1, 2


def _mean_where(values: Tensor, is_counted: Tensor) -> Tensor:
    return (values * is_counted).sum() / is_counted.sum().clamp(min=1)


def mirror_locator(rng: Random, pixels: Tensor, answers: Tensor) -> tuple[Tensor, Tensor]:
    facts, corners = answers[:, :3], answers[:, 3:].view(-1, 4, 2).clone()
    for dimension, axis, order in [(ACROSS, 0, [1, 0, 3, 2]), (DOWN, 1, [3, 2, 1, 0])]:
        if rng.random() < 0.35:
            pixels, corners = pixels.flip(dimension), corners[:, order]
            corners[..., axis] = LOCATOR_SIDE - corners[..., axis]
    if rng.random() < 0.15:
        pixels, facts, corners = pixels.transpose(DOWN, ACROSS), facts[:, [0, 2, 1]], corners[:, [0, 3, 2, 1]].flip(2)
    return pixels, torch.cat([facts, corners.flatten(1)], 1)


def locator(output: Tensor, answers: Tensor) -> Tensor:
    nodes = output.shape[-1]
    steps = (np.arange(nodes) + 0.5) * LOCATOR_SIDE / nodes
    grid = np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
    unit = lens.corners_of(Box(0, 0, 1, 1))
    places = [lens.transform(lens.homography(corners.reshape(4, 2), unit), grid) for corners in answers[:, 3:].numpy()]
    place = torch.from_numpy(np.stack(places)).float().clamp(-2, 3).view(-1, nodes, nodes, 2).permute(0, 3, 1, 2)
    kind, size = answers[:, 0, None, None], answers[:, 1:3, None, None]
    is_inside = ((place - 0.5).abs().amax(1) < 0.5) & (kind >= 0)
    angle = 2 * math.pi * place * size

    def misnamed(scores: Tensor, wanted: Tensor) -> Tensor:
        return cross_entropy(scores, wanted.clamp(min=0).long().expand_as(is_inside), reduction="none")

    misplaced = (output[:, 1:3] / 4 + 0.5 - place).abs().sum(1)
    out_of_phase = (output[:, 3:7] - torch.cat([angle.cos(), angle.sin()], 1)).square().sum(1)
    classes = misnamed(output[:, 7:10], kind) + misnamed(output[:, 10:16], size[:, 0] - MIN_SIDE)
    classes += misnamed(output[:, 16:22], size[:, 1] - MIN_SIDE)
    # A small board has few nodes, and matters as much as a large one.
    weight = is_inside / is_inside.sum((1, 2), keepdim=True).clamp(min=1).sqrt()
    on_board = ((8 * misplaced + out_of_phase + 0.4 * classes) * weight).sum() / weight.sum()
    return on_board + 4 * binary_cross_entropy_with_logits(output[:, 0], is_inside.float())


def mirror_digits(rng: Random, pixels: Tensor, answers: Tensor) -> tuple[Tensor, Tensor]:
    """Digits have no mirror image, but a negative shows the same number."""
    return 255 - pixels if rng.random() < 0.4 else pixels, answers


def digits(output: Tensor, answers: Tensor) -> Tensor:
    scores, number = output.flatten(1), answers[:, 0].long()
    tens = number.clamp(min=0) // 10
    units = torch.where(number == NO_NUMBER, 10, number % 10)
    return cross_entropy(scores[:, :7], tens) + cross_entropy(scores[:, 7:], units)


def mirror_joints(rng: Random, pixels: Tensor, answers: Tensor) -> tuple[Tensor, Tensor]:
    for dimension in (DOWN, ACROSS):
        if rng.random() < 0.5:
            pixels, answers = pixels.flip(dimension), answers.flip(dimension)
    if rng.random() < 0.3:
        pixels, answers = pixels.transpose(DOWN, ACROSS), answers.transpose(DOWN, ACROSS)
    return pixels, answers


def joints(output: Tensor, pieces: Tensor) -> Tensor:
    def error(scores: Tensor, wanted: Tensor, is_counted: Tensor) -> Tensor:
        errors = binary_cross_entropy_with_logits(scores, wanted.float(), reduction="none")
        return _mean_where(errors, is_counted)

    def joint_error(scores: Tensor, first: Tensor, second: Tensor) -> Tensor:
        return error(scores, (first == second) & (first > 0), first >= 0)

    empty = error(output[:, 0, 2:-1:2, 2:-1:2], pieces == 0, pieces >= 0)
    across = joint_error(output[:, 1, 2:-1:2, 3:-2:2], pieces[:, :, :-1], pieces[:, :, 1:])
    down = joint_error(output[:, 1, 3:-2:2, 2:-1:2], pieces[:, :-1], pieces[:, 1:])
    in_place = binary_cross_entropy_with_logits(output[:, 2].mean((1, 2)), (pieces[:, 0, 0] >= 0).float())
    return empty + across + down + 0.25 * in_place

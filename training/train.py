"""Trains one of the three networks that read a board, from seeded drawings. docs/internals/boards.md has the method."""

import argparse
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import examples
import losses
import network
import numpy as np
import torch
from fonts import Fonts
from materials import Materials
from torch import Tensor, nn

ROOT = Path(__file__).resolve().parents[1]
SEED = 1
LEARNING_RATE = 0.02
MOMENTUM = 0.92
WEIGHT_DECAY = 0.04

Batch = tuple[Tensor, Tensor]


@dataclass
class Course:
    layers: Callable[[], list[network.Layer]]
    sources: list[examples.Source]
    mirror: Callable[[Random, Tensor, Tensor], Batch]
    loss: Callable[[Tensor, Tensor], Tensor]
    batch_size: int
    steps: int
    # Drawing an example takes longer than learning from it, so each is used about this many times.
    uses: int


COURSES = {
    "locator": Course(network.locator, [examples.locator], losses.mirror_locator, losses.locator, 32, 8000, 6),
    "digits": Course(network.digits, [examples.digits], losses.mirror_digits, losses.digits, 96, 7000, 5),
    "joints": Course(
        network.joints, [examples.blocks, examples.cars], losses.mirror_joints, losses.joints, 32, 20000, 10
    ),
}


def batches(course: Course, source: examples.Source, materials: Materials, rng: Random) -> Iterator[Batch]:
    """Draws from a pool of examples, in which new ones keep replacing the oldest."""
    max_pool_bytes = 1 << 30
    pool = [example for _ in range(4 * course.batch_size) for example in source(rng, materials)]
    capacity = max_pool_bytes // pool[0][0].nbytes
    owed = 0.0
    while True:
        owed += course.batch_size / course.uses
        while owed > 0:
            new = list(source(rng, materials))
            pool += new
            owed -= len(new)
        del pool[:-capacity]
        # The newer half is preferred, or the first examples would be used far more often than the rest.
        chosen = [pool[int(len(pool) * rng.random() ** 0.5)] for _ in range(course.batch_size)]
        pixels, answers = (torch.from_numpy(np.stack(part)) for part in zip(*chosen, strict=True))
        yield course.mirror(rng, pixels, answers)


def recoloured(rng: Random, pixels: Tensor) -> Tensor:
    """The input of a network, with the colours of some pictures exchanged or faded."""
    mixes = np.empty((len(pixels), 3, 3), np.float32)
    for mix in mixes:
        order = rng.sample(range(3), 3) if rng.random() < 0.5 else [0, 1, 2]
        fading = rng.choice([0, rng.uniform(0, 0.4)])
        mix[:] = np.eye(3)[order] * (1 - fading) + fading / 3
    mixed = [cv2.transform(picture, mix) for picture, mix in zip(pixels.contiguous().numpy(), mixes, strict=True)]
    return torch.from_numpy(np.stack([network.standardised(picture) for picture in mixed])).permute(0, 3, 1, 2)


def orthogonalised(update: Tensor) -> Tensor:
    """The Muon optimiser's step: Newton-Schulz iterations bring every singular value near to 1."""
    matrix = update.flatten(1)
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix.view(update.shape)


def train(course: Course, steps: int, materials: Materials) -> list[network.Layer]:
    torch.manual_seed(SEED)
    rng = Random(SEED)
    layers = course.layers()
    model = nn.Sequential(*layers).to(memory_format=torch.channels_last)
    velocities = {layer.convolution.weight: torch.zeros_like(layer.convolution.weight) for layer in layers[:-1]}
    others = [parameter for parameter in model.parameters() if parameter not in velocities]
    adam = torch.optim.AdamW(others, weight_decay=0, fused=True)
    streams = [batches(course, source, materials, rng) for source in course.sources]
    began, recent = time.monotonic(), 0.0
    for step in range(steps):
        rate = LEARNING_RATE * min(1, (step + 1) / 50, 1.25 * (1 - step / steps))
        pixels, answers = next(streams[step % len(streams)])
        with torch.autocast("cpu", torch.bfloat16):
            output = model(recoloured(rng, pixels))
        loss = course.loss(output.float(), answers)
        model.zero_grad()
        loss.backward()
        adam.param_groups[0]["lr"] = rate / 5
        adam.step()
        with torch.no_grad():
            for weight, velocity in velocities.items():
                velocity.lerp_(weight.grad, 1 - MOMENTUM)
                update = orthogonalised(weight.grad.lerp(velocity, MOMENTUM))
                weight.mul_(1 - rate * WEIGHT_DECAY).sub_(update, alpha=rate)
        recent += loss.item()
        if (step + 1) % 200 == 0:
            print(f"step {step + 1} of {steps}: loss {recent / 200:.4f}, {time.monotonic() - began:.0f} s", flush=True)
            recent = 0
    return layers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=COURSES)
    parser.add_argument("--steps", type=int, help="fewer than usual, for a trial")
    parser.add_argument("--fonts", type=Path, default=ROOT / "target/fonts", help="where the fonts are unpacked")
    parser.add_argument("--out", type=Path, default=ROOT / "src/camera/board/weights")
    arguments = parser.parse_args()
    # One thread adds its numbers in one order, so that a run can be repeated.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    course = COURSES[arguments.network]
    materials = Materials.make(Fonts.load(arguments.fonts, False), False)
    network.save(train(course, arguments.steps or course.steps, materials), arguments.out / f"{arguments.network}.bin")


if __name__ == "__main__":
    main()

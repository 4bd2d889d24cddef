"""Small convolutional networks, and the file that src/camera/board/network.rs runs them from."""

import struct
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

# Weights are rounded to six bits, which costs no accuracy that can be measured and shrinks the download.
MAX_WEIGHT = 31
# Keeps the noise of a plain picture from being stretched into a pattern.
MIN_DEVIATION = 8.0

PLAIN, RESIDUAL, CONTEXT, POOLED, OUTPUT = range(5)


def standardised(pixels: NDArray[np.uint8]) -> NDArray[np.float32]:
    """A picture less its mean colour, and divided by its deviation."""
    means, deviations = cv2.meanStdDev(pixels)
    scale = 1 / (np.sqrt(np.square(deviations).mean()) + MIN_DEVIATION)
    return np.asarray(cv2.transform(pixels.astype(np.float32), scale * np.hstack([np.eye(3), -means])), np.float32)


class Layer(nn.Module):
    """A convolution and a ReLU.

    A residual layer adds its input before the ReLU. A pooled one is given each channel's mean and maximum over the
    whole picture, and a context layer adds what it makes of those to every place. An output layer has no ReLU.
    """

    def __init__(self, role: int, inputs: int, outputs: int, kernel: int = 1, stride: int = 1, dilation: int = 1):
        super().__init__()
        self.role = role
        inputs *= 2 if role in (CONTEXT, POOLED) else 1
        padding = dilation * ((kernel - 1) // 2)
        self.convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=role == OUTPUT)
        self.norm = nn.BatchNorm2d(outputs) if role != OUTPUT else None
        if self.norm and role in (RESIDUAL, CONTEXT):
            nn.init.constant_(self.norm.weight, 0.3)

    def forward(self, features: Tensor) -> Tensor:
        given = features
        if self.role in (CONTEXT, POOLED):
            given = torch.cat([features.mean((2, 3), keepdim=True), nn.functional.adaptive_max_pool2d(features, 1)], 1)
        result: Tensor = self.convolution(given)
        if not self.norm:
            return result
        result = self.norm(result)
        return (result + features if self.role in (RESIDUAL, CONTEXT) else result).relu_()

    @torch.no_grad()
    def packed(self) -> bytes:
        """The layer's shape, a scale and a bias for each output, and the weights by row, column, input and output."""
        convolution = self.convolution
        weights = convolution.weight
        if self.norm:
            gain = self.norm.weight / (self.norm.running_var + self.norm.eps).sqrt()
            weights, bias = weights * gain[:, None, None, None], self.norm.bias - self.norm.running_mean * gain
        else:
            bias = convolution.bias
        scale = weights.abs().amax((1, 2, 3)) / (127 if self.role == OUTPUT else MAX_WEIGHT)
        rounded = (weights / scale[:, None, None, None]).round().to(torch.int8)
        outputs, inputs, kernel, _ = weights.shape
        shape = struct.pack("6B", self.role, inputs, outputs, kernel, convolution.stride[0], convolution.dilation[0])
        numbers = struct.pack(f"<{2 * outputs}f", *scale.tolist(), *bias.tolist())
        return shape + numbers + bytes(rounded.permute(2, 3, 1, 0).numpy().tobytes())


def save(layers: list[Layer], path: Path) -> None:
    path.write_bytes(b"".join(layer.packed() for layer in layers))


def locator() -> list[Layer]:
    """For every eighth pixel: whether it is on a board, where on it, and that board's kind and size."""
    return [
        Layer(PLAIN, 3, 16, 4, 2),
        Layer(PLAIN, 16, 32, 3, 2),
        Layer(RESIDUAL, 32, 32, 3),
        Layer(PLAIN, 32, 48, 3, 2),
        Layer(RESIDUAL, 48, 48, 3),
        Layer(RESIDUAL, 48, 48, 3, dilation=2),
        Layer(CONTEXT, 48, 48),
        Layer(RESIDUAL, 48, 48, 3, dilation=4),
        Layer(CONTEXT, 48, 48),
        Layer(RESIDUAL, 48, 48, 3, dilation=2),
        Layer(OUTPUT, 48, 22),
    ]


def digits() -> list[Layer]:
    """For one cell: its tens, and its units or that it has no number."""
    return [
        Layer(PLAIN, 3, 16, 4, 2),
        Layer(PLAIN, 16, 32, 3, 2),
        Layer(RESIDUAL, 32, 32, 3),
        Layer(PLAIN, 32, 48, 3, 2),
        Layer(RESIDUAL, 48, 48, 3),
        Layer(PLAIN, 48, 48, 3),
        Layer(POOLED, 48, 96),
        Layer(OUTPUT, 96, 18),
    ]


def joints() -> list[Layer]:
    """For every half cell: whether it is empty, whether it is within a piece, and whether the board is in its place."""
    return [
        Layer(PLAIN, 3, 16, 5, 3),
        Layer(PLAIN, 16, 32, 3, 2),
        Layer(RESIDUAL, 32, 32, 3),
        Layer(PLAIN, 32, 48, 3, 2),
        Layer(RESIDUAL, 48, 48, 3),
        Layer(CONTEXT, 48, 48),
        Layer(RESIDUAL, 48, 48, 3, dilation=2),
        Layer(CONTEXT, 48, 48),
        Layer(RESIDUAL, 48, 48, 3),
        Layer(CONTEXT, 48, 48),
        Layer(RESIDUAL, 48, 48),
        Layer(OUTPUT, 48, 3),
    ]

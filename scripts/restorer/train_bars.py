#!/usr/bin/env python3
"""Trains the network that guesses at the edges of blurred bars, and writes its weights as C.

    pip install torch numpy
    scripts/restorer/train_bars.py Sources/Shims/CKernels/BarRestorer.inc

It learns from generated rows of random bars, so it knows no payload and has seen no photo.
"""

import numpy as np
import torch
from lines import LineExample, line_example
from network import STRIDE, Network, Shape
from torch import Tensor
from torch.nn import functional
from training import Batches, arguments, train

SHAPE = Shape(first=(1, 15), kernel=(1, 5), dilations=[1, 2, 1, 3, 1, 4, 1, 2])
STEPS = 14_000
BATCH = 24
PITCH_WEIGHT = 0.3


def losses(model: Network, batch: list[LineExample]) -> Tensor:
    """A cell's outputs are the log odds that each of its samples is light, and then the pitch."""
    profiles, light, is_asked, is_symbol, log_pitch = (
        torch.tensor(np.array(part, np.float32)) for part in zip(*batch, strict=True)
    )
    cells = model(profiles[:, None])[:, :, 0]
    odds = cells[:, :STRIDE].mT.flatten(1)
    samples = functional.binary_cross_entropy_with_logits(odds, light, weight=is_asked)
    pitch = (cells[:, STRIDE].repeat_interleave(STRIDE, 1) * is_symbol).sum(1) / is_symbol.sum(1)
    return torch.stack([samples, PITCH_WEIGHT * (pitch - log_pitch).abs().mean()])


def mirrored(example: LineExample) -> LineExample:
    profile, light, is_asked, is_symbol, log_pitch = example
    return LineExample(profile[::-1], light[::-1], is_asked[::-1], is_symbol[::-1], log_pitch)


if __name__ == "__main__":
    batches = Batches(line_example, mirrored, BATCH)
    train(SHAPE, lambda model: losses(model, batches.draw()), *arguments(__doc__, STEPS))

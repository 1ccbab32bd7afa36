#!/usr/bin/env python3
"""Trains the network that guesses at the edges of blurred bars, and writes its weights as C.

    pip install torch numpy
    scripts/restorer/train_bars.py Sources/Shims/CKernels/BarRestorer.inc

It learns from generated rows of random bars, so it knows no payload and has seen no photo.
"""

import argparse
from collections import deque
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lines import LineExample, line_example
from network import SEED, STRIDE, Network, Shape, train

SHAPE = Shape(first=(1, 15), kernel=(1, 5), dilations=[1, 2, 1, 3, 1, 4, 1, 2])
STEPS = 14_000
BATCH = 24
WAITING = 1200  # examples between the two uses of one
PITCH_WEIGHT = 0.3


def losses(model: Network, batch: list[LineExample]) -> Tensor:
    """Of the samples and of the pitch. A cell's outputs are the log odds that each sample is light, then the pitch."""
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


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("target", type=Path)
    parser.add_argument("--steps", type=int, default=STEPS)
    arguments = parser.parse_args()
    rng = np.random.default_rng(SEED)
    waiting: deque[LineExample] = deque()

    def next_losses(model: Network) -> Tensor:
        fresh = [line_example(rng) for _ in range(BATCH // 2)]
        waiting.extend(mirrored(one) for one in fresh)
        again = [waiting.popleft() for _ in fresh] if len(waiting) > WAITING else []
        return losses(model, fresh + again)

    train(SHAPE, next_losses, arguments.steps, arguments.target)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Trains the network that restores blurred grids, and writes its weights as C.

    pip install torch opencv-python-headless
    scripts/restorer/train_grids.py Sources/Shims/CKernels/GridRestorer.inc

It learns from generated grids with random modules, so it knows no payload and has seen no photo.
"""

import cv2
import numpy as np
import torch
from camera import Example, example, mirrored
from network import STRIDE, Network, Shape
from torch import Tensor
from torch.nn import functional
from training import Batches, arguments, train

SHAPE = Shape(first=(9, 9), kernel=(3, 3), dilations=[1, 2, 1, 3, 1, 2, 1, 1])
STEPS = 15_000
BATCH = 12
LOSS_WEIGHTS = [1, 0.05, 0.08]


def losses(model: Network, batch: list[Example]) -> Tensor:
    """Of the pixels, of telling grids from clutter, and of the pose.

    A cell's outputs are the log odds that each of its pixels is light, those of a grid, and the pose.
    """
    patches, light, is_restorable, is_grid, pose = (
        torch.tensor(np.array(part, np.float32)) for part in zip(*batch, strict=True)
    )
    cells = model(patches)
    count = STRIDE * STRIDE
    odds = functional.pixel_shuffle(cells[:, :count], STRIDE)[:, 0]
    summary = cells[:, count : count + 4].mean((2, 3))
    inner = np.s_[:, 4:-4, 4:-4]
    pixels = functional.binary_cross_entropy_with_logits(odds[inner], light[inner], reduction="none")
    grid = functional.binary_cross_entropy_with_logits(summary[:, 0], is_grid)
    posed = (summary[:, 1:] - pose).abs() @ torch.tensor([2, 0.5, 0.5])
    terms = [(pixels.mean((1, 2)) * is_restorable).mean(), grid, (posed * is_grid).mean()]
    return torch.stack(terms) * torch.tensor(LOSS_WEIGHTS)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    batches = Batches(example, mirrored, BATCH)
    train(SHAPE, lambda model: losses(model, batches.draw()), *arguments(__doc__, STEPS))

#!/usr/bin/env python3
"""Trains the network that restores blurred grids, and writes its weights as C.

    pip install torch opencv-python-headless
    scripts/restorer/train.py Sources/Shims/CKernels/GridRestorer.inc

It learns from generated grids with random modules, so it knows no payload and has seen no photo.
"""

import argparse
import textwrap
import time
from collections import deque
from pathlib import Path

import cv2
import numpy as np
import torch
from camera import Example, example, mirrored
from torch import Tensor, nn
from torch.nn import functional

SEED = 1
STEPS = 15_000
BATCH = 12
WAITING = 600  # examples between the two uses of one
STRIDE = 3  # pixels to a cell, on which all layers but the first work
CHANNELS = 48
DILATIONS = [1, 2, 1, 3, 1, 2, 1, 1]
OUTPUTS = 16  # a cell's nine pixels; whether it is a grid; the pose; three that fill the vector
LARGEST_WEIGHT = 127  # a layer's weights are written as whole numbers up to this, with one scale


def convolved(layer: nn.Conv2d, features: Tensor) -> Tensor:
    """With the channels last throughout, which trains twice as fast."""
    result: Tensor = layer(features.permute(0, 3, 1, 2))
    return result.permute(0, 2, 3, 1)


class Restorer(nn.Module):  # type: ignore[misc]
    """A residual network whose layers are gated by the mean of their input (squeeze and excitation)."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(1, CHANNELS, 3 * STRIDE, stride=STRIDE, padding=STRIDE)
        self.blocks = [nn.Conv2d(CHANNELS, CHANNELS, 3, padding=gap, dilation=gap) for gap in DILATIONS]
        self.gates = [nn.Conv2d(CHANNELS, CHANNELS, 1) for _ in DILATIONS]
        self.last = nn.Conv2d(CHANNELS, OUTPUTS, 3, padding=1)
        pairs = zip(self.gates, self.blocks, strict=True)
        self.layers = nn.ModuleList([self.first, *(layer for pair in pairs for layer in pair), self.last])

    def forward(self, patches: Tensor) -> tuple[Tensor, Tensor]:
        """The log odds that each pixel is light, and for each patch the log odds of a grid and its pose."""
        features = convolved(self.first, patches[..., None])
        for block, gate in zip(self.blocks, self.gates, strict=True):
            active = torch.relu(features)
            # The blur is the same all over a symbol, so the mean tells each layer about it.
            mean = active.sum((1, 2), keepdim=True) / active[0, ..., 0].numel()
            opening = torch.sigmoid(functional.linear(mean, gate.weight.flatten(1), gate.bias))
            features = features + convolved(block, active) * opening
        cells = convolved(self.last, torch.relu(features)).permute(0, 3, 1, 2).float()
        pixels = STRIDE * STRIDE
        return functional.pixel_shuffle(cells[:, :pixels], STRIDE)[:, 0], cells[:, pixels : pixels + 4].mean(
            (2, 3)
        )


class Muon:
    """Nesterov momentum with steps made orthogonal by Newton-Schulz iteration, for weights of one shape."""

    def __init__(self, weights: list[Tensor]) -> None:
        self.weights = weights
        self.momentum = torch.zeros(len(weights), CHANNELS, weights[0][0].numel())

    def step(self, rate: float) -> None:
        gradients = torch.stack(
            [weight.grad.flatten(1) for weight in self.weights if weight.grad is not None]
        )
        self.momentum.mul_(0.95).add_(gradients)
        steps = gradients + 0.95 * self.momentum
        steps /= steps.norm(dim=(1, 2), keepdim=True) + 1e-9
        for _ in range(5):
            gram = steps @ steps.mT
            steps = 3.4445 * steps + (2.0315 * gram @ gram - 4.775 * gram) @ steps
        for weight, step in zip(self.weights, steps, strict=True):
            weight.data.mul_(1 - 0.02 * rate).sub_(step.view(weight.shape), alpha=rate)


def losses(model: Restorer, batch: list[Example]) -> Tensor:
    """Of the pixels, of telling grids from clutter, and of the pose."""
    patches, light, is_restorable, is_grid, pose = (
        torch.tensor(np.array(part, np.float32)) for part in zip(*batch, strict=True)
    )
    with torch.autocast("cpu", torch.bfloat16):
        odds, summary = model(patches)
    inner = np.s_[:, 4:-4, 4:-4]
    pixels = functional.binary_cross_entropy_with_logits(odds[inner], light[inner], reduction="none").mean(
        (1, 2)
    )
    grid = functional.binary_cross_entropy_with_logits(summary[:, 0], is_grid)
    posed = (summary[:, 1:] - pose).abs() @ torch.tensor([2, 0.5, 0.5])
    return torch.stack([(pixels * is_restorable).mean(), grid, (posed * is_grid).mean()])


def numbers(values: Tensor, form: str) -> str:
    return textwrap.fill(" ".join(f"{value:{form}}," for value in values.flatten().tolist()), 160).replace(
        " ", ""
    )


def write(model: Restorer, target: Path, steps: int) -> None:
    """Weights go by block of 16 outputs, row, column, input and output, as the kernel reads them."""
    lines = [f"// Written by scripts/restorer/train.py: seed {SEED}, {steps} steps of {BATCH} patches."]
    for layer in model.layers:
        assert isinstance(layer, nn.Conv2d) and layer.bias is not None
        scale = layer.weight.abs().max().item() / LARGEST_WEIGHT
        weights = (layer.weight / scale).round().int().unflatten(0, (-1, 16)).permute(0, 3, 4, 2, 1)
        shape = [layer.in_channels, layer.out_channels, *layer.kernel_size, layer.dilation[0]]
        lines.append(f"{{{', '.join(map(str, shape))}, {scale:.6g}f,")
        lines.append(f"(const float[]){{\n{numbers(weights, 'd')}}},")
        lines.append(f"(const float[]){{\n{numbers(layer.bias, '.4f')}}}}},")
    target.write_text("\n".join([*lines, ""]))


def train(target: Path, steps: int) -> None:
    rng = np.random.default_rng(SEED)
    torch.manual_seed(SEED)
    model = Restorer()
    for layer in [model.first, *model.blocks]:
        layer.weight.data = layer.weight.data.to(memory_format=torch.channels_last)
    muon = Muon([block.weight for block in model.blocks])
    others = [weight for weight in model.parameters() if all(weight is not taken for taken in muon.weights)]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    waiting: deque[Example] = deque()
    recent = torch.zeros(3)
    report = max(1, steps // 40)
    for step in range(1, steps + 1):
        pace = min(step / 100, 1, 1.25 * (1 - step / steps) + 0.01)
        # Drawing an example costs as much as learning from it, so each is used again later, mirrored.
        fresh = [example(rng) for _ in range(BATCH // 2)]
        waiting.extend(mirrored(one) for one in fresh)
        again = [waiting.popleft() for _ in fresh] if len(waiting) > WAITING else []
        parts = losses(model, fresh + again)
        model.zero_grad()
        torch.autograd.backward(parts @ torch.tensor([1, 0.05, 0.08]))
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        adam.param_groups[0]["lr"] = 2e-3 * pace
        adam.step()
        muon.step(0.012 * pace)
        recent += parts.detach() / report
        if step % report == 0:
            print(f"step {step}, {time.process_time():.0f} s: losses {recent.numpy().round(4)}", flush=True)
            recent.zero_()
            write(model, target, step)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("target", type=Path)
    parser.add_argument("--steps", type=int, default=STEPS)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    train(arguments.target, arguments.steps)


if __name__ == "__main__":
    main()

"""How both restorers are trained."""

import argparse
import sys
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
import torch
from network import CHANNELS, Network, Shape, write
from numpy.random import Generator
from torch import Tensor, nn

SEED = 1
WAITING_BATCHES = 50  # so many batches' worth of examples wait for their second use

Example = TypeVar("Example")


class Batches(Generic[Example]):
    """Drawing an example costs as much as learning from it, so each is used again later, mirrored."""

    def __init__(
        self, example: Callable[[Generator], Example], mirrored: Callable[[Example], Example], size: int
    ) -> None:
        self.example = example
        self.mirrored = mirrored
        self.size = size
        self.rng = np.random.default_rng(SEED)
        self.waiting: deque[Example] = deque()

    def draw(self) -> list[Example]:
        fresh = [self.example(self.rng) for _ in range(self.size // 2)]
        self.waiting.extend(self.mirrored(one) for one in fresh)
        if len(self.waiting) <= WAITING_BATCHES * self.size:
            return fresh
        return fresh + [self.waiting.popleft() for _ in fresh]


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


def arguments(description: str, steps: int) -> tuple[int, Path]:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("target", type=Path)
    parser.add_argument("--steps", type=int, default=steps)
    given = parser.parse_args()
    return given.steps, given.target


def train(shape: Shape, next_losses: Callable[[Network], Tensor], steps: int, target: Path) -> None:
    """`next_losses` draws a batch, and gives the terms whose sum is to be made small."""
    torch.set_num_threads(1)
    torch.manual_seed(SEED)
    model = Network(shape)
    for layer in [model.first, *model.blocks]:
        layer.weight.data = layer.weight.data.to(memory_format=torch.channels_last)
    muon = Muon([block.weight for block in model.blocks])
    others = [weight for weight in model.parameters() if all(weight is not taken for taken in muon.weights)]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    recent: list[Tensor] = []
    for step in range(1, steps + 1):
        pace = min(step / 100, 1, 1.25 * (1 - step / steps) + 0.01)
        losses = next_losses(model)
        model.zero_grad()
        torch.autograd.backward(losses.sum())
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        adam.param_groups[0]["lr"] = 2e-3 * pace
        adam.step()
        muon.step(0.012 * pace)
        recent.append(losses.detach())
        if step % max(1, steps // 40) == 0 or step == steps:
            mean = torch.stack(recent).mean(0).numpy().round(4)
            print(f"step {step}, {time.process_time():.0f} s: losses {mean}", flush=True)
            recent.clear()
            write(model, target, f"scripts/restorer/{Path(sys.argv[0]).name}: seed {SEED}, {step} steps")

"""The network that both restorers are, and how its weights are written as C."""

import textwrap
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

STRIDE = 3  # samples to a cell, on which all layers but the first work
CHANNELS = 48
OUTPUTS = 16  # one vector for each cell
LARGEST_WEIGHT = 127  # a layer's weights are written as whole numbers up to this, with one scale


class Shape(NamedTuple):
    first: tuple[int, int]  # the rows and columns of the first layer's kernel
    kernel: tuple[int, int]  # and of the others'
    dilations: list[int]


def convolved(layer: nn.Conv2d, features: Tensor) -> Tensor:
    """With the channels last throughout, which trains twice as fast."""
    result: Tensor = layer(features.permute(0, 3, 1, 2))
    return result.permute(0, 2, 3, 1)


class Network(nn.Module):  # type: ignore[misc]
    """A residual network whose layers are gated by the mean of their input (squeeze and excitation)."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()

        def layer(outputs: int, gap: int) -> nn.Conv2d:
            rows, columns = shape.kernel
            return nn.Conv2d(
                CHANNELS, outputs, shape.kernel, padding=(rows // 2 * gap, columns // 2 * gap), dilation=gap
            )

        top, left = (max(side - STRIDE, 0) // 2 for side in shape.first)
        self.first = nn.Conv2d(1, CHANNELS, shape.first, stride=STRIDE, padding=(top, left))
        self.blocks = [layer(CHANNELS, gap) for gap in shape.dilations]
        self.gates = [nn.Conv2d(CHANNELS, CHANNELS, 1) for _ in shape.dilations]
        self.last = layer(OUTPUTS, 1)
        pairs = zip(self.gates, self.blocks, strict=True)
        self.layers = nn.ModuleList([self.first, *(layer for pair in pairs for layer in pair), self.last])

    def forward(self, patches: Tensor) -> Tensor:
        """By example, output, row and column of cells."""
        with torch.autocast("cpu", torch.bfloat16):
            features = convolved(self.first, patches[..., None])
            for block, gate in zip(self.blocks, self.gates, strict=True):
                active = torch.relu(features)
                # The blur is the same all over a symbol, so the mean tells each layer about it.
                mean = active.sum((1, 2), keepdim=True) / active[0, ..., 0].numel()
                opening = torch.sigmoid(functional.linear(mean, gate.weight.flatten(1), gate.bias))
                features = features + convolved(block, active) * opening
            return convolved(self.last, torch.relu(features)).permute(0, 3, 1, 2).float()


def numbers(values: Tensor, form: str) -> str:
    return textwrap.fill(" ".join(f"{value:{form}}," for value in values.flatten().tolist()), 160).replace(
        " ", ""
    )


def write(model: Network, target: Path, origin: str) -> None:
    """Weights go by block of 16 outputs, row, column, input and output, as the kernel reads them."""
    lines = [f"// Written by {origin}."]
    for layer in model.layers:
        assert isinstance(layer, nn.Conv2d) and layer.bias is not None
        scale = layer.weight.abs().max().item() / LARGEST_WEIGHT
        weights = (layer.weight / scale).round().int().unflatten(0, (-1, 16)).permute(0, 3, 4, 2, 1)
        shape = [layer.in_channels, layer.out_channels, *layer.kernel_size, layer.dilation[0]]
        lines.append(f"{{{', '.join(map(str, shape))}, {scale:.6g}f,")
        lines.append(f"(const float[]){{\n{numbers(weights, 'd')}}},")
        lines.append(f"(const float[]){{\n{numbers(layer.bias, '.4f')}}}}},")
    target.write_text("\n".join([*lines, ""]))

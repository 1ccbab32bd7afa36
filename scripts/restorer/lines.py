"""Training examples for bars: the profile that a camera gives of a row of them, and the row itself."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Line = NDArray[np.float64]

LENGTH = 480  # of a training profile, in samples
PITCH = 4  # the samples to a module that the restorer is made for
BORDER = 32  # drawn on each side, for the blur to reach into
FINE = 2  # points drawn to a sample
POINTS = FINE * (LENGTH + 2 * BORDER)
# The elements in a character, its modules and its widest element: Code 128, Code 93 and DataBar.
CHARACTERS = [(6, 11, 4), (6, 11, 4), (6, 11, 4), (6, 9, 4), (8, 15, 8), (8, 16, 8)]
# The elements in a character and how many are wide: ITF, and Code 39 and Codabar with their gaps.
TWO_WIDTHS = [(10, 4), (10, 3), (10, 3), (8, 3)]


class LineExample(NamedTuple):
    profile: Line
    light: Line  # the share of each sample that lies in spaces
    is_asked: Line  # 1 for the samples whose `light` counts
    is_symbol: Line
    log_pitch: float  # of the pitch over PITCH


def characters(rng: Generator, elements: int, modules: int, widest: int) -> Line:
    """Some dozens of random characters, one to a row."""
    cuts = np.sort(rng.random((60, modules - 1)).argsort()[:, : elements - 1]) + 1
    widths = np.diff(cuts, prepend=0, append=modules)
    return np.asarray(widths[widths.max(1) <= widest], np.float64)


def retail_widths(rng: Generator) -> Line:
    """Two halves between guards. The right one, and the left of a UPC-A, has the digits of one parity."""
    digits = characters(rng, 4, 7, 4)
    alike = digits[(digits[:, 0] + digits[:, 2]) % 2 == 0]
    half = rng.choice([4, 6, 6, 6, 6])
    left = alike[:half] if half == 4 or rng.random() < 0.3 else digits[:half]
    return np.concatenate([np.ones(3), left.ravel(), np.ones(5), alike[-half:].ravel(), np.ones(3)])


def element_widths(rng: Generator, modules: float) -> Line:
    """Bars and spaces in turn, from a bar to a bar. They have a symbol's rhythm, but spell nothing."""
    kind = rng.random()
    if kind < 0.38:
        return retail_widths(rng)
    if kind < 0.66:
        elements, wide = TWO_WIDTHS[rng.integers(len(TWO_WIDTHS))]
        is_wide = rng.random((30, elements)).argsort() < wide
        widths = 1 + is_wide.ravel() * (rng.uniform(1, 2) if rng.random() < 0.5 else rng.integers(1, 3))
    else:
        widths = characters(rng, *CHARACTERS[rng.integers(len(CHARACTERS))]).ravel()
    count = int(np.searchsorted(np.cumsum(widths), modules)) | 1
    guards = [np.ones(rng.choice([0, 0, 2, 4])) for _ in range(2)]
    return np.concatenate([guards[0], widths[:count], guards[1]])


def wave(rng: Generator, at: Line, period: float) -> Line:
    """Smooth noise with a deviation of about 1."""
    frequencies = rng.uniform(0.4, 1.3, (3, 1)) * 2 * np.pi / period
    return np.asarray(0.8 * np.sin(frequencies * at + rng.uniform(0, 7, (3, 1))).sum(0))


def bent(rng: Generator, edges: Line) -> Line:
    """Edges about the middle of a label, in modules, as perspective, a bottle or creases show them."""
    edges = edges * (1 + rng.normal(0, 0.04) * edges / edges[-1])
    kind = rng.random()
    if kind < 0.12:
        radius = edges[-1] / rng.uniform(0.3, 1.15)
        return np.asarray(1.1 * radius * np.sin(edges / radius))
    if kind < 0.22:
        return np.maximum.accumulate(edges + rng.uniform(0.2, 1.4) * wave(rng, edges, 45))
    return edges


def coverage(edges: Line, count: int) -> Line:
    """The share of each unit step that lies between an even edge and the next."""
    edges = np.maximum.accumulate(edges)
    ink = np.concatenate([[0], np.cumsum(np.diff(edges) * (np.arange(len(edges) - 1) % 2 == 0))])
    return np.diff(np.interp(np.arange(count + 1), edges, ink))


def blurred(values: Line, kernel: Line) -> Line:
    return np.convolve(np.pad(values, len(kernel) // 2, "edge"), kernel / kernel.sum(), "valid")


def gaussian(deviation: float) -> Line:
    reach = int(3 * deviation) + 1
    return np.asarray(np.exp(-0.5 * (np.arange(-reach, reach + 1) / deviation) ** 2))


def line_spread(rng: Generator, module: float) -> Line:
    """What a thin line becomes. The module is in points."""
    x = np.arange(-FINE * BORDER, FINE * BORDER + 1) / module
    kind = rng.random()
    if kind < 0.3:  # defocus, with the bright or the soft rim of a real lens
        return np.asarray(np.maximum(1 - (x / rng.uniform(0.5, 2.3)) ** 2, 0) ** rng.uniform(0.3, 0.8))
    if kind < 0.56:  # smear, by a hand that may change its speed
        reach = rng.uniform(0.5, 2.65)
        haste = rng.normal(0, 0.3) * (rng.random() < 0.4)
        return np.asarray(
            np.clip((reach - np.abs(x)) * module + 0.5, 0, 1) * np.exp(haste * x.clip(-3, 3) / reach)
        )
    if kind < 0.72:  # a double image; the stronger one stays in place
        shift = rng.uniform(0.5, 3.1) * rng.choice([-1, 1])
        return np.asarray(np.exp(-30 * x**2) + rng.uniform(0.3, 0.92) * np.exp(-30 * (x - shift) ** 2))
    spread = 0.5 * (x / rng.uniform(0.4, 1.25)) ** 2  # a soft lens, with its halo
    return np.asarray(np.exp(-spread) + rng.uniform(0, 0.1) * np.exp(-spread / 6))


def lit(rng: Generator, ink: Line, label: tuple[float, float], module: float) -> Line:
    """The label in uneven light, on a ground that may show other print."""
    points = np.arange(POINTS, dtype=np.float64)
    scene = 1 - rng.uniform(0.55, 0.93) * ink
    for side in (points < label[0], points > label[1]):
        clutter = wave(rng, points, rng.uniform(3, 30) * module) > 0
        ground = rng.uniform(0.15, 1.05) * (1 - 0.8 * clutter * (rng.random() < 0.3))
        scene = np.where(side & (rng.random() < 0.7), ground, scene)
    scene *= np.exp(rng.uniform(0, 0.5) ** 2 * wave(rng, points, rng.uniform(60, 300) * module))
    if rng.random() < 0.08:  # a shadow's edge
        scene *= 1 - rng.uniform(0.2, 0.6) * np.clip(rng.uniform(1, 20) * wave(rng, points, POINTS), 0, 1)
    if rng.random() < 0.08:  # glare
        scene += rng.uniform(0, 0.5) * np.maximum(wave(rng, points, 80 * module), 0) ** 2
    return scene


def photographed(rng: Generator, scene: Line, module: float) -> Line:
    """Lens, exposure, sensor and sharpening, and then the scanner's own samples."""
    is_blurred = rng.random() < 0.78
    light = blurred(scene, line_spread(rng, module)) if is_blurred else scene
    is_coarse = rng.random() < (0.3 if is_blurred else 0.55)
    pixel = module / (rng.uniform(1.4 if is_blurred else 0.95, 2.5) if is_coarse else rng.uniform(2.5, 7))
    is_overexposed = rng.random() < (0.06 if is_blurred or is_coarse else 0.5)
    light = blurred(light, gaussian(pixel * rng.uniform(0.45, 1.2 if is_overexposed else 0.7)))
    exposure = rng.uniform(1.1, 3.5) if is_overexposed else rng.uniform(0.3, 0.9)
    grey = 255 * np.clip(light * exposure, 1e-4, 1) ** (1 / rng.uniform(1.1, 2.4))
    grey += rng.uniform(0, 0.8) * (grey - blurred(grey, gaussian(pixel * rng.uniform(0.8, 1.6))))
    # A band that lies at a slant to the pixels averages several phases of them, and so has no aliasing.
    pixels = np.arange(rng.uniform(0, pixel), POINTS, pixel)
    samples = FINE * (BORDER + np.arange(LENGTH) + 0.5) - 0.5
    points = np.arange(POINTS)
    if rng.random() < 0.3:
        profile = np.interp(samples, pixels, np.interp(pixels, points, grey))
    else:
        profile = np.interp(samples, points, blurred(grey, gaussian(0.4 * pixel)))
    noise = np.exp(rng.uniform(-1.5, 1.1)) * rng.standard_normal(len(pixels))
    return np.asarray(profile + np.interp(samples, pixels, noise))


def line_example(rng: Generator) -> LineExample:
    log_pitch = rng.uniform(-0.17, 0.17) if rng.random() < 0.7 else rng.uniform(-0.75, 0.75)
    module = FINE * PITCH * float(np.exp(log_pitch))
    widths = element_widths(rng, rng.uniform(0.4, 1.05) * FINE * LENGTH / module)
    edges = np.concatenate([[0], np.cumsum(widths)]) - widths.sum() / 2
    edges = bent(rng, edges) * module + POINTS * rng.normal(0.5, 0.05)
    gain = rng.normal(0, rng.choice([0.06, 0.22])) * (np.arange(len(edges)) % 2 - 0.5)
    ink = coverage(edges + module * (gain + rng.normal(0, rng.uniform(0, 0.06), len(edges))), POINTS)
    before, after = rng.uniform(3, 16, 2) * module
    label = (edges[0] - before, edges[-1] + after)
    profile = photographed(rng, lit(rng, ink, label, module), module)
    light = 1 - coverage(edges / FINE - BORDER, LENGTH)

    samples = FINE * (BORDER + np.arange(LENGTH) + 0.5)
    is_symbol = (samples > edges[0]) & (samples < edges[-1])
    # LineRestorer.swift does the same.
    bars = profile[is_symbol]
    profile = np.clip((profile - bars.mean()) / (bars.std() + 0.5) * np.exp(rng.normal(0, 0.1)), -5, 5)
    is_asked = (samples > label[0]) & (samples < label[1]) & (abs(log_pitch) < 0.45)
    return LineExample(profile, light, is_asked.astype(np.float64), is_symbol.astype(np.float64), log_pitch)

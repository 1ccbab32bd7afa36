"""Data Matrix as labs and factories have it: on tube caps, in trays, and marked straight on metal."""

import string

import cv2
import numpy as np
import scenes
from numpy.random import Generator
from scenes import OVERSAMPLE, Code, Image, Label
from sheet import CENTRE, HEIGHT, UPPER, WIDTH, Point, Sheet, highlight, plain, texture, words, write

# 8x32, 12x36, 16x48, 8x48, 8x64 and 12x64: the encoder's number for each, and the characters it surely holds.
LONG_SIZES = [(26, 9), (28, 20), (30, 40), (31, 16), (32, 22), (37, 38)]


def square(text: str, quiet: int) -> Label:
    modules = scenes.encode("DataMatrix", text, force_square=True)
    return scenes.label_of("DATAMATRIX", text, modules, quiet, quiet)


def grid(rng: Generator, columns: int, rows: int, pitch: float, jitter: float) -> list[Point]:
    """The centres of a rack's places, around the middle of the sheet."""
    return [
        (
            CENTRE[0] + (column - (columns - 1) / 2 + rng.uniform(-jitter, jitter)) * pitch,
            CENTRE[1] + (row - (rows - 1) / 2 + rng.uniform(-jitter, jitter)) * pitch,
        )
        for row in range(rows)
        for column in range(columns)
    ]


def with_print_beside(label: Label) -> Label:
    """The symbol between the two halves of its text, as a cap has it for people to read."""
    border = 4 * OVERSAMPLE
    image = np.pad(label.image, border, constant_values=255)
    corners = label.corners + border
    (left, top), (_, bottom) = corners[0], corners[2]
    height, half = 2.4 * OVERSAMPLE, len(label.text) // 2
    write(image, label.text[:half], (left, top - 1.5 * OVERSAMPLE), height, 0, 2)
    write(image, label.text[half:], (left, bottom + 1.5 * OVERSAMPLE + height), height, 0, 2)
    return Label(label.format, label.text, image, corners)


def caps(rng: Generator) -> tuple[Image, list[Code]]:
    """A rack of tubes, each turned its own way, with some places empty."""
    columns, rows = [(4, 3), (5, 4), (6, 4), (8, 6)][rng.integers(4)]
    pitch = min(1100 / columns, 820 / rows) * rng.uniform(0.75, 1)
    is_inverted = rng.random() < 0.5
    dark, light = rng.uniform(20, 60), rng.uniform(160, 225)
    ink, cap = (light, dark) if is_inverted else (dark, light)
    rack = rng.uniform(70, 200)
    sheet = Sheet(plain(rng, rack))
    prefix, share = scenes.word(rng, string.ascii_uppercase, 2, 2), rng.uniform(0.3, 0.38)
    for place, centre in enumerate(grid(rng, columns, rows, pitch, 0.025)):
        sheet.disc(centre, 0.48 * pitch, 0.3 * rack)
        if place and rng.random() < 0.15:
            continue
        sheet.disc(centre, 0.44 * pitch, rng.uniform(110, 190))
        sheet.disc(centre, 0.39 * pitch, cap)
        label = square(prefix + scenes.word(rng, string.digits, 8, 8), 1)
        module = share * pitch * OVERSAMPLE / float(np.ptp(label.corners[:, 0]))
        cover = sheet.cover_of(with_print_beside(label), centre, module, rng.uniform(0, 360))
        sheet.image += (ink - cap) * rng.uniform(0.7, 1) * cover
    sheet.image += rng.uniform(0, 60) * highlight((rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT)), 250, 200)
    return sheet.photograph(rng, rng.uniform(-15, 15), rng.uniform(0, 20), rng.uniform(0.5, 0.9))


def packed(rng: Generator) -> tuple[Image, list[Code]]:
    """Dozens of small parts or stickers, two to six modules apart, seen at a slant."""
    columns, rows = int(rng.integers(6, 11)), int(rng.integers(4, 8))
    length, quiet = int(rng.choice([8, 14, 22])), int(rng.integers(1, 4))
    labels = [square(scenes.word(rng, string.digits, length, length), quiet) for _ in range(columns * rows)]
    side = labels[0].image.shape[0] / OVERSAMPLE
    module = min(rng.uniform(4, 6), 1150 / columns / side, 860 / rows / side)
    ink, paper = rng.uniform(25, 70), rng.uniform(175, 230)
    sheet = Sheet(plain(rng, paper if rng.random() < 0.5 else rng.uniform(40, 120)))
    are_loose = rng.random() < 0.5
    for label, centre in zip(labels, grid(rng, columns, rows, 1.06 * side * module, 0.01), strict=True):
        roll = 90 * rng.integers(4) + rng.uniform(-3, 3) if are_loose else 0
        sheet.stick(label, centre, module, roll, ink, paper + rng.uniform(-6, 6))
    return sheet.photograph(rng, rng.uniform(-35, 35), rng.uniform(25, 48), rng.uniform(0.5, 0.9))


def metal(rng: Generator, tone: float) -> Sheet:
    """A brushed or cast face with scratches, bolt holes and a broad reflection."""
    is_brushed = rng.random() < 0.6
    grain = texture(rng, 90, 1.5) if is_brushed else texture(rng, 3, 3)
    sheet = Sheet(plain(rng, tone) + rng.uniform(4, 10) * grain + 6 * texture(rng, 60, 60))
    for _ in range(rng.integers(4, 14)):
        start = rng.uniform(0, 1, 2) * [WIDTH, HEIGHT]
        end = start + rng.uniform(-300, 300, 2)
        cv2.line(
            sheet.image, start.astype(int).tolist(), end.astype(int).tolist(), tone + rng.uniform(-45, 60)
        )
    for x in (130, WIDTH - 130):
        centre = (x, rng.uniform(120, HEIGHT - 120))
        sheet.disc(centre, 62, tone + 45)
        sheet.disc(centre, 50, 20)
    sheet.image += rng.uniform(10, 50) * highlight((rng.uniform(0, WIDTH), CENTRE[1]), 220, 900)
    return sheet


def as_dots(rng: Generator, label: Label, diameter: float, jitter: float) -> Label:
    """Each dark module as a dot. `diameter` and `jitter` are in modules."""
    fraction_bits = 4
    image = np.full_like(label.image, 255)
    middles = label.image[OVERSAMPLE // 2 :: OVERSAMPLE, OVERSAMPLE // 2 :: OVERSAMPLE]
    unit = OVERSAMPLE << fraction_bits
    for row, column in np.argwhere(middles < 128):
        x, y = ([column, row] + rng.normal(0.5 - 0.5 / OVERSAMPLE, jitter, 2)) * unit
        radius = diameter / 2 * rng.uniform(0.92, 1.08) * unit
        cv2.circle(image, (int(x), int(y)), int(radius), 0, cv2.FILLED, cv2.LINE_AA, fraction_bits)
    return Label(label.format, label.text, image, label.corners)


def marked_part(rng: Generator, tone: float, contrast: float, is_peened: bool) -> tuple[Sheet, Image, float]:
    """A part with its number on it, how much of each pixel the symbol marks, and the size of a module."""
    sheet = metal(rng, tone)
    label = square(scenes.word(rng, UPPER, 8, 26), 2)
    if is_peened:
        label = as_dots(rng, label, rng.uniform(0.65, 0.95), 0.04)
    module = rng.uniform(7, 13) if is_peened else rng.uniform(4.5, 10)
    x, y = CENTRE + rng.uniform(-120, 120, 2)
    reach = label.image.shape[0] / OVERSAMPLE * module / 2
    write(sheet.image, label.text[:12], (x - reach, y + reach + 36), 26, tone + contrast, 2)
    write(sheet.image, words(rng, 6), (x + reach + 10, y), 26, tone + contrast, 2)
    return sheet, sheet.cover_of(label, (x, y), module, 0), module


def peened(rng: Generator) -> tuple[Image, list[Code]]:
    """Dents that are dark or bright as the light falls, each with a lit and a shaded wall."""
    tone, contrast = (rng.uniform(60, 100), 110) if rng.random() < 0.5 else (rng.uniform(130, 175), -90)
    sheet, cover, module = marked_part(rng, tone, contrast, True)
    down, across = np.gradient(cv2.GaussianBlur(cover, (0, 0), module / 8))
    light = rng.uniform(0, 2 * np.pi)
    walls = module * (across * np.cos(light) + down * np.sin(light))
    sheet.image += contrast * rng.uniform(0.7, 1.1) * cover + rng.uniform(5, 25) * walls
    return sheet.photograph(rng, rng.uniform(0, 360), rng.uniform(0, 25), rng.uniform(0.6, 1.2))


def etched(rng: Generator) -> tuple[Image, list[Code]]:
    """A laser's mark, pale on dark metal or dark on bright, with its raster lines and uneven depth."""
    tone, contrast = (rng.uniform(45, 100), 85) if rng.random() < 0.6 else (rng.uniform(140, 180), -70)
    sheet, cover, _ = marked_part(rng, tone, contrast, False)
    depth = 1 + 0.15 * texture(rng, 40, 1.5) + 0.12 * texture(rng, 50, 50)
    sheet.image += contrast * rng.uniform(0.6, 1.2) * depth * cover
    return sheet.photograph(rng, rng.uniform(0, 360), rng.uniform(0, 30), rng.uniform(0.6, 1.2))


def long_thin(rng: Generator) -> tuple[Image, list[Code]]:
    """Rectangular symbols on cable tags and the edges of boards."""
    sheet = Sheet(plain(rng, rng.uniform(50, 170), 4))
    for y in (240, 480, 720):
        version, capacity = LONG_SIZES[rng.integers(len(LONG_SIZES))]
        text = scenes.word(rng, UPPER, capacity // 2, capacity)
        label = scenes.label_of("DATAMATRIX", text, scenes.encode("DataMatrix", text, version=version), 2, 2)
        ink, paper = rng.uniform(25, 60), rng.uniform(175, 225)
        if rng.random() < 0.3:
            ink, paper = paper, ink
        module = rng.uniform(3.5, 6)
        down, across = np.asarray(label.image.shape) * module / OVERSAMPLE / 2
        x = rng.uniform(450, 650)
        sheet.box(x - across - 10, y - down - 6, x + across + 260, y + down + 6, paper)
        sheet.stick(label, (x, y), module, 0, ink, paper)
        write(sheet.image, text[:10], (x + across + 4, y + 10), 22, ink, 2)
    return sheet.photograph(rng, rng.uniform(0, 360), rng.uniform(0, 30))

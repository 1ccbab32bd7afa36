"""Printed labels: on parcels, fruit, jars and vials."""

import string

import cv2
import numpy as np
import scenes
from numpy.random import Generator
from scenes import OVERSAMPLE, Code, Image, Label
from sheet import CENTRE, HEIGHT, UPPER, WIDTH, Sheet, desk, highlight, plain, texture, words, write

LEFT, RIGHT, TOP, BOTTOM = 130, 1150, 30, 930  # a shipping label's edges on the sheet
MAXICODE_ASPECT = 28.14 / 26.91  # width to height, in the standard's millimetres


def linear(rng: Generator, rows: int, length: int) -> Label:
    """A symbol of a format that carriers use, with about as many bars as `length` digits of Code 128."""
    name, writer, text = [
        ("CODE_128", "Code128", scenes.word(rng, string.digits, length, length)),
        ("CODE_128", "Code128", scenes.word(rng, UPPER, length // 2, length // 2)),
        ("CODE_39", "Code39", scenes.word(rng, UPPER, length // 2 - 1, length // 2 - 1)),
        ("ITF", "ITF", scenes.retail_number(rng, 14)),
    ][rng.integers(4)]
    return scenes.label_of(name, text, np.repeat(scenes.encode(writer, text)[:1], rows, axis=0), 10, 0)


def pdf417(rng: Generator, columns: int, length: int) -> Label:
    text = scenes.word(rng, UPPER, length // 2, length)
    return scenes.label_of("PDF417", text, scenes.encode("PDF417", text, columns=columns), 2, 2)


def maxicode(rng: Generator) -> Label:
    text = scenes.word(rng, UPPER, 20, 50)
    label = scenes.label_of("MAXICODE", text, scenes.encode("MaxiCode", text), 6, 6)
    # The writer rounds the pitch of the rows to whole pixels, which flattens the symbol.
    across, down = np.ptp(label.corners, axis=0)
    stretch = float(across / down / MAXICODE_ASPECT)
    image = cv2.resize(label.image, None, fx=1 / 4, fy=stretch / 4, interpolation=cv2.INTER_AREA)
    return Label(label.format, text, image, np.asarray(label.corners * [1 / 4, stretch / 4], np.float32))


def fitting(label: Label, width: float, height: float) -> float:
    """The largest module at which the label fits a box."""
    rows, columns = label.image.shape
    return float(OVERSAMPLE * min(width / columns, height / rows))


def carrier_label(rng: Generator, matrix: Label) -> tuple[Image, list[Code]]:
    """An address and a 2D symbol, two linear codes side by side, then a stack of them, parted by rules."""
    ink, paper = rng.uniform(25, 65), rng.uniform(195, 235)
    sheet = Sheet(plain(rng, rng.uniform(110, 150), 5))
    sheet.box(LEFT, TOP, RIGHT, BOTTOM, paper)
    for y in (TOP + 10, 320, 500, BOTTOM - 14):
        sheet.box(LEFT + 8, y, RIGHT - 8, y + int(rng.integers(2, 7)), ink)
    sheet.box(630, TOP + 10, 633, 320, ink)
    sheet.paragraph(rng, (LEFT + 20, TOP + 28), 470, 8, 20, ink)
    sheet.stick(matrix, (890, 185), min(fitting(matrix, 480, 250), 8), 0, ink, paper)

    def add(label: Label, x: float, top: float, module: float, has_caption: bool) -> float:
        """Print a linear code, and return where it ends."""
        height = label.image.shape[0] * module / OVERSAMPLE
        sheet.stick(label, (x, top + height / 2), module, 0, ink, paper)
        if has_caption:
            write(sheet.image, label.text, (x - 100, top + height + 19), 14, ink)
        return float(top + height + 24 * has_caption)

    for x in (392, 888):
        label = linear(rng, int(rng.integers(22, 40)), 14)
        add(label, x, 340, min(fitting(label, 496, 125), 3.2), True)
    count, has_captions, top = int(rng.integers(2, 5)), bool(rng.random() < 0.7), 520.0
    module = rng.uniform(2.4, 3.2)
    for _ in range(count):
        label = linear(rng, int((380 / count - 38) / module), int(rng.choice([16, 20, 24])))
        x = LEFT + 20 + label.image.shape[1] * module / OVERSAMPLE / 2
        top = add(label, x, top, module, has_captions) + rng.uniform(6, 14)
    sheet.paragraph(rng, (900, 520), 230, 12, 18, ink)
    # Heat fades a thermal print in streaks along the feed.
    sheet.image += (paper - sheet.image).clip(0) * (0.12 * texture(rng, 5, 400)).clip(0, 0.4)
    roll = rng.uniform(-15, 15) + 180 * rng.integers(2)
    return sheet.photograph(rng, roll, rng.uniform(0, 28), rng.uniform(0.5, 0.8))


def shipping(rng: Generator) -> tuple[Image, list[Code]]:
    matrix = pdf417(rng, 5, 90) if rng.random() < 0.5 else scenes.make_label(rng, "DATAMATRIX")
    return carrier_label(rng, matrix)


def parcel(rng: Generator) -> tuple[Image, list[Code]]:
    return carrier_label(rng, maxicode(rng))


def stacked_databar(rng: Generator) -> tuple[Image, list[Code]]:
    """A sticker on fruit, or a coupon."""
    item = scenes.with_check_digit("9" + scenes.word(rng, string.digits, 12, 12))
    writer = str(rng.choice(["DataBarStk", "DataBarStkOmni", "DataBarExpStk"]))
    if writer == "DataBarExpStk":
        weight, batch = "00" + scenes.word(rng, string.digits, 4, 4), scenes.word(rng, UPPER, 2, 8)
        modules = scenes.encode(
            writer, f"(01){item}(3103){weight}(10){batch}", columns=int(rng.integers(2, 4))
        )
        label = scenes.label_of("GS1_DATABAR_EXPANDED", f"01{item}3103{weight}10{batch}", modules, 3, 3)
    else:
        label = scenes.label_of("GS1_DATABAR", f"01{item}", scenes.encode(writer, item), 3, 3)
    ink, paper, module = rng.uniform(25, 70), rng.uniform(185, 230), rng.uniform(2.5, 4.5)
    down, across = np.asarray(label.image.shape) * module / OVERSAMPLE / 2
    sheet = Sheet(plain(rng, rng.uniform(70, 160), 5) + 12 * texture(rng, 25, 25))
    sheet.disc(CENTRE, np.hypot(across, down + 45), paper)
    sheet.stick(label, CENTRE, module, 0, ink, paper)
    write(sheet.image, words(rng, 8), (CENTRE[0] - 70, CENTRE[1] - down - 8), 20, ink, 2)
    write(sheet.image, item[-4:], (CENTRE[0] - 45, CENTRE[1] + down + 30), 24, ink, 2)
    return sheet.photograph(rng, rng.uniform(0, 360), rng.uniform(0, 30), rng.uniform(0.6, 1))


def on_cylinder(rng: Generator, label: Label, module: float, arc: float) -> Sheet:
    """The label among print around an upright jar, which darkens at its sides and mirrors a lamp."""
    across, down = label.image.shape[1] // 4, 30 * OVERSAMPLE
    image = np.pad(label.image, ((down, down), (across, across)), constant_values=255)
    for y in (60, 130, 200, len(image) - 150, len(image) - 80):
        write(image, words(rng, image.shape[1] // 36), (20, y), 40, 0, 4)
    wrapper = Label(label.format, label.text, image, label.corners + np.asarray([across, down], np.float32))
    # The wrapper is half as wide again as the label, and so is its arc.
    bent = scenes.wrap_around_cylinder(wrapper, 1.5 * arc)
    sheet = Sheet(desk(rng))
    radius = bent.image.shape[1] * module / OVERSAMPLE / 2
    sheet.box(CENTRE[0] - radius, 60, CENTRE[0] + radius, HEIGHT - 60, rng.uniform(50, 130))
    sheet.stick(bent, CENTRE, module, 0, rng.uniform(25, 70), rng.uniform(180, 220))
    offset = (np.arange(WIDTH) - CENTRE[0]) / radius
    sheet.image *= np.where(np.abs(offset) < 1, 1 - rng.uniform(0.2, 0.5) * offset**2, 1)
    lamp = (CENTRE[0] + rng.uniform(-0.6, 0.6) * radius, CENTRE[1] + rng.uniform(-150, 150))
    sheet.image += rng.uniform(40, 130) * highlight(lamp, rng.uniform(0.03, 0.08) * radius, 160)
    return sheet


def jars(rng: Generator) -> tuple[Image, list[Code]]:
    text = scenes.retail_number(rng, 13)
    bars = np.repeat(scenes.encode("EAN13", text)[:1], rng.integers(25, 60), axis=0)
    label = scenes.label_of("EAN_13", text, bars, 9, 10)
    write(label.image, f"{text[0]}  {text[1:7]}  {text[7:]}", (20, len(label.image) - 14), 56, 0, 5)
    sheet = on_cylinder(rng, label, rng.uniform(2.4, 4.2), rng.uniform(1.1, 1.9))
    return sheet.photograph(rng, rng.uniform(-25, 25), rng.uniform(0, 20), rng.uniform(0.6, 1.2))


def hard_pdf417(rng: Generator) -> tuple[Image, list[Code]]:
    """Small on a card, curved around a vial, or under wrinkled film."""
    label = pdf417(rng, int(rng.integers(3, 7)), 110)
    trouble = rng.choice(["small", "curved", "film"])
    if trouble == "curved":
        sheet = on_cylinder(rng, label, rng.uniform(2.6, 3.4), rng.uniform(0.9, 1.5))
        return sheet.photograph(rng, rng.uniform(-25, 25), rng.uniform(0, 15))
    ink, paper = rng.uniform(25, 60), rng.uniform(175, 215)
    sheet = Sheet(desk(rng))
    sheet.box(250, 190, 1030, 770, paper)
    sheet.paragraph(rng, (280, 210), 700, 4, 20, ink)
    sheet.stick(label, (640, 550), rng.uniform(1.7, 2.1) if trouble == "small" else 3.2, 0, ink, paper)
    if trouble == "film":
        wrinkles = np.exp(-((texture(rng, 260, 90) / 0.07) ** 2)) * texture(rng, 120, 120).clip(0, 1)
        sheet.image += (255 - sheet.image) * (rng.uniform(0.1, 0.3) + 0.7 * wrinkles)
    return sheet.photograph(rng, rng.uniform(0, 360), rng.uniform(0, 20), 0.6)

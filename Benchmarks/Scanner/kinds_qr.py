"""QR codes as designers, poor printers and bad light leave them."""

import cv2
import numpy as np
import scenes
from kinds_datamatrix import as_dots
from numpy.random import Generator
from scenes import OVERSAMPLE, Code, Image, Label
from sheet import CENTRE, HEIGHT, WIDTH, Sheet, desk, highlight, texture

QUIET = 3  # modules
FINDER = 7 * OVERSAMPLE  # label pixels


def qr(rng: Generator, levels: str) -> Label:
    text = scenes.payload(rng, "QR_CODE")
    modules = scenes.encode("QRCode", text, ec_level=str(rng.choice(list(levels))))
    return scenes.label_of("QR_CODE", text, modules, QUIET, QUIET)


def finders(image: Image) -> list[Image]:
    """Views of the three finder patterns of a label's picture."""
    near = QUIET * OVERSAMPLE
    far = len(image) - near - FINDER
    return [image[y : y + FINDER, x : x + FINDER] for x, y in ((near, near), (far, near), (near, far))]


def rounded_finder(power: float) -> Image:
    """A finder pattern of circles at `power` 2, and of ever squarer shapes above that."""
    offsets = np.abs(np.arange(FINDER) - (FINDER - 1) / 2) / OVERSAMPLE
    radius = (offsets[:, None] ** power + offsets**power) ** (1 / power)
    return np.where((radius < 1.5) | ((radius > 2.5) & (radius < 3.5)), 0, 255).astype(np.uint8)


def poster(rng: Generator, label: Label, ink: float, paper: float) -> tuple[Sheet, float]:
    """The label between lines of print, and half of its side."""
    module = rng.uniform(4.5, 9)
    reach = len(label.image) * module / OVERSAMPLE / 2
    x, y = CENTRE
    sheet = Sheet(desk(rng))
    sheet.box(x - reach - 120, y - reach - 110, x + reach + 120, y + reach + 110, paper)
    for top in (y - reach - 90, y + reach + 10):
        sheet.paragraph(rng, (x - reach - 90, top), 2 * reach + 150, 2, 26, 40)
    sheet.stick(label, CENTRE, module, 0, ink, paper)
    return sheet, reach


def snapshot(rng: Generator, sheet: Sheet) -> tuple[Image, list[Code]]:
    return sheet.photograph(rng, rng.uniform(0, 360), rng.uniform(0, 30), rng.uniform(0.6, 1.2))


def styled(rng: Generator) -> tuple[Image, list[Code]]:
    """Dots for modules, finders that are dotted, round or of a pale colour, and at times a logo."""
    label = qr(rng, "QH")
    style = rng.choice(["dotted", "round", "pale"])
    if style == "dotted" or rng.random() < 0.5:
        label = as_dots(rng, label, rng.uniform(0.7, 0.95), 0)
    if style != "dotted":
        finder = rounded_finder(rng.choice([2, 3]) if style == "round" else rng.choice([4, 40]))
        tone = rng.integers(110, 175) if style == "pale" else 0
        for view in finders(label.image):
            view[:] = np.maximum(finder, tone)
    if rng.random() < 0.5:
        middle, radius = len(label.image) // 2, len(label.image) // 11
        cv2.circle(label.image, (middle, middle), radius, 255, cv2.FILLED)
        cv2.circle(label.image, (middle, middle), radius * 2 // 3, 90, OVERSAMPLE)
    return snapshot(rng, poster(rng, label, rng.uniform(25, 70), rng.uniform(190, 230))[0])


def inked(rng: Generator) -> tuple[Image, list[Code]]:
    """Ink that has bled into the paper, has run short, or has faded."""
    label = qr(rng, "MQ")
    fault = rng.choice(["spread", "thin", "faint"])
    # Cutting a blurred symbol above or below mid-grey moves its edges, and the paper's fibres fray them.
    level = {"spread": rng.uniform(175, 205), "thin": rng.uniform(65, 95), "faint": 128}[fault]
    soft = cv2.GaussianBlur(label.image, (0, 0), 0.3 * OVERSAMPLE) + 12 * texture(
        rng, 3, 3, label.image.shape
    )
    label.image = np.where(soft < level, 0, 255).astype(np.uint8)
    paper = rng.uniform(180, 220)
    ink = paper - rng.uniform(25, 55) if fault == "faint" else rng.uniform(30, 80)
    sheet, _ = poster(rng, label, ink, paper)
    sheet.image += (paper - sheet.image).clip(0) * (0.15 * texture(rng, 300, 6)).clip(0, 0.5)
    return snapshot(rng, sheet)


def bright_spots(rng: Generator) -> tuple[Image, list[Code]]:
    """Lamps mirrored in a glossy print, or sunlight through leaves."""
    sheet, reach = poster(rng, qr(rng, "MQH"), rng.uniform(20, 45), rng.uniform(130, 190))
    is_glossy = rng.random() < 0.5
    for _ in range(rng.integers(2, 6)):
        x, y = CENTRE + rng.uniform(-0.8, 0.8, 2) * reach
        across, down = rng.uniform(0.06, 0.16, 2) * reach
        if is_glossy:
            sheet.image += rng.uniform(120, 300) * highlight((x, y), across, down)
        else:
            sheet.image *= 1 + (3 * highlight((x, y), 1.5 * across, 1.5 * down)).clip(0, 0.8)
    return snapshot(rng, sheet)


def shadows(rng: Generator) -> tuple[Image, list[Code]]:
    """The hard shadows of a railing, or the dappled ones of leaves."""
    sheet, reach = poster(rng, qr(rng, "LMQ"), rng.uniform(30, 55), rng.uniform(200, 240))
    if rng.random() < 0.5:
        x, y = np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT))
        angle = rng.uniform(0, np.pi)
        pattern = np.sin((x * np.cos(angle) + y * np.sin(angle)) / (reach * rng.uniform(0.08, 0.3)))
    else:
        pattern = texture(rng, reach / 2, reach / 2)
    shade = 0.5 + 0.5 * np.tanh(rng.uniform(3, 12) * pattern)
    sheet.image *= 1 - rng.uniform(0.55, 0.8) * shade
    return snapshot(rng, sheet)

"""The symbols of shopfloor.py, as zint draws them."""

import string
import subprocess

import cv2
import numpy as np
from numpy.random import Generator
from scenes import Image, with_check_digit, word
from score import Code

FINE = 6  # label pixels per module
UPPER = string.ascii_uppercase + string.digits


def digits(rng: Generator, low: int, high: int | None = None) -> str:
    return word(rng, string.digits, low, high or low)


def zint(symbology: str, data: str, *flags: str) -> Image:
    """Ink from 0 to 1, at FINE pixels a module, with a margin."""
    png = subprocess.run(
        ["zint", "-b", symbology, "-d", data, f"--scale={FINE / 2}", "--direct", "--filetype=PNG", *flags],
        capture_output=True,
        check=True,
    ).stdout
    ink = 1 - cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE).astype(np.float32) / 255
    return np.pad(ink, ((4 * FINE, 4 * FINE), (11 * FINE, 11 * FINE)))


def symbol(rng: Generator, name: str) -> tuple[Image, Code]:
    """A label's ink and its truth."""
    height = f"--height={rng.integers(22, 55)}"
    truth = {"format": name.split("+")[0]}
    if name.startswith("EAN_13"):
        data = word(rng, "3456789", 1, 1) + digits(rng, 11)
        text = with_check_digit(data)
        if "+" in name:
            truth["addOn"] = digits(rng, int(name[-1]))
            data += "+" + truth["addOn"]
        ink = zint("EANX", data, height)
    elif name in ("EAN_8", "UPC_A"):
        data = digits(rng, 7 if name == "EAN_8" else 11)
        text, ink = with_check_digit(data), zint("EANX" if name == "EAN_8" else "UPCA", data, height)
    elif name == "UPC_E":
        data = "0" + digits(rng, 4) + word(rng, "123456789", 1, 1) + word(rng, "56789", 1, 1)
        text, ink = data + with_check_digit(data[:6] + "0000" + data[6])[-1], zint("UPCE", data, height)
    elif name in ("GS1_DATABAR", "GS1_DATABAR_LIMITED", "DATABAR_STACKED"):
        data = "0" + digits(rng, 12)
        kind = {
            "GS1_DATABAR": "DBAR_OMN",
            "GS1_DATABAR_LIMITED": "DBAR_LTD",
            "DATABAR_STACKED": "DBAR_OMNSTK",
        }[name]
        text, ink = "01" + with_check_digit(data), zint(kind, data, height)
    elif name == "GS1_DATABAR_EXPANDED":
        item, grams = "9" + digits(rng, 12), "00" + digits(rng, 4)
        item = with_check_digit(item)
        text, ink = f"01{item}3103{grams}", zint("DBAR_EXP", f"[01]{item}[3103]{grams}", height)
    elif name == "CODABAR":
        text = "A" + digits(rng, 6, 12) + "B"
        ink = zint("CODABAR", text, height)
    else:
        kind, text, flags = {
            "CODE_128": (
                "CODE128",
                digits(rng, 10, 20) if rng.random() < 0.5 else word(rng, UPPER, 5, 11),
                [height],
            ),
            "CODE_39": ("CODE39", word(rng, UPPER, 4, 9), [height]),
            "CODE_93": ("CODE93", word(rng, UPPER, 5, 12), [height]),
            "ITF": ("C25INTER", digits(rng, 2 * int(rng.integers(4, 9))), [height]),
            "QR_CODE": ("QRCODE", "https://t.example/" + word(rng, UPPER, 4, 30), []),
            "MICRO_QR": ("MICROQR", digits(rng, 3, 20), []),
            "RMQR": ("RMQR", word(rng, UPPER, 6, 24), []),
            "DATAMATRIX": ("DATAMATRIX", word(rng, UPPER, 3, 40), []),
            "AZTEC": ("AZTEC", word(rng, UPPER, 3, 50), []),
            "PDF417": ("PDF417", word(rng, UPPER, 10, 50), []),
            "MICRO_PDF417": ("MICROPDF417", word(rng, UPPER, 6, 30), []),
            "MAXICODE": ("MAXICODE", word(rng, UPPER, 10, 40), ["--mode=4", "--scale=0.6"]),
        }[name]
        ink = zint(kind, text, *flags)
    return ink, truth | {"text": text}


def foreign(rng: Generator) -> tuple[Image, str]:
    """A symbology that the scanner does not read, and what it shows."""
    makers = {
        "MSI_PLESSEY": digits(rng, 5, 12),
        "CODE11": digits(rng, 5, 14),
        "TELEPEN": word(rng, UPPER, 4, 9),
        "TELEPEN_NUM": digits(rng, 6, 14),
        "PHARMA": str(rng.integers(500, 131070)),
        "C25IND": digits(rng, 4, 10),
        "C25IATA": digits(rng, 4, 12),
        "C25STANDARD": digits(rng, 5, 14),
        "C25LOGIC": digits(rng, 5, 14),
        "PLESSEY": digits(rng, 4, 8),
        "KOREAPOST": digits(rng, 6),
        "BC412": word(rng, "ABCDEF0123456789", 7, 12),
        "CHANNEL": digits(rng, 4, 6),
        "POSTNET": digits(rng, 9),
        "RM4SCC": word(rng, UPPER, 6, 9),
        "USPS_IMAIL": "00" + digits(rng, 18),
        "AUSPOST": digits(rng, 8),
        "PHARMA_TWO": digits(rng, 6, 7),
        "HANXIN": word(rng, UPPER, 5, 40),
        "DOTCODE": word(rng, UPPER, 5, 30),
        "CODE16K": word(rng, UPPER, 6, 24),
        "CODE49": word(rng, UPPER, 6, 24),
        "CODABLOCKF": word(rng, UPPER, 10, 30),
        "CODEONE": word(rng, UPPER, 5, 30),
        "GRIDMATRIX": word(rng, UPPER, 5, 30),
        "FLAT": digits(rng, 5, 12),
    }
    kind = str(rng.choice(list(makers)))
    return zint(kind, makers[kind]), f"{kind} {makers[kind]}"

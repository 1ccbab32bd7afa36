"""Turns a picture into a camera's bytes, from the standards' formulas and with none of the daemon's code."""

import io

import numpy as np
from PIL import Image

# The weights of red and blue in luma.
WEIGHTS = {"bt601": (0.299, 0.114), "bt709": (0.2126, 0.0722)}


def encode(picture: np.ndarray, fourcc: str, matrix: str) -> bytes:
    """One frame with tight rows."""
    y, u, v = _limited_range_yuv(picture, matrix)
    match fourcc:
        case "YUYV":
            return np.dstack([y[:, ::2], u[:, ::2], y[:, 1::2], v[:, ::2]]).tobytes()
        case "UYVY":
            return np.dstack([u[:, ::2], y[:, ::2], v[:, ::2], y[:, 1::2]]).tobytes()
        case "NV12" | "NM12":
            return y.tobytes() + np.dstack([u[::2, ::2], v[::2, ::2]]).tobytes()
        case "YU12" | "YM12":
            return y.tobytes() + u[::2, ::2].tobytes() + v[::2, ::2].tobytes()
        case "GREY":
            return picture[..., 0].tobytes()
        case "RGB3":
            return picture.tobytes()
        case "BGR3":
            return picture[..., ::-1].tobytes()
        case "RGBP":
            red, green, blue = np.moveaxis(picture.astype("<u2"), 2, 0)
            return (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).tobytes()
        case "MJPG":
            return _webcam_jpeg(picture)
    raise ValueError(f"no encoder for {fourcc}")


def _limited_range_yuv(picture: np.ndarray, matrix: str) -> list[np.ndarray]:
    red, green, blue = np.moveaxis(picture / 255, 2, 0)
    kr, kb = WEIGHTS[matrix]
    luma = kr * red + (1 - kr - kb) * green + kb * blue
    planes = [16 + 219 * luma, 128 + 112 * (blue - luma) / (1 - kb), 128 + 112 * (red - luma) / (1 - kr)]
    return [plane.round().astype(np.uint8) for plane in planes]


def _webcam_jpeg(picture: np.ndarray) -> bytes:
    """4:2:2 and without Huffman tables, as webcams send it."""
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "JPEG", quality=95, subsampling="4:2:2")
    kept, rest = file.getvalue()[:2], file.getvalue()[2:]
    start_of_scan, huffman_table = b"\xff\xda", b"\xff\xc4"
    while not rest.startswith(start_of_scan):
        length = 2 + int.from_bytes(rest[2:4], "big")
        if not rest.startswith(huffman_table):
            kept += rest[:length]
        rest = rest[length:]
    return kept + rest

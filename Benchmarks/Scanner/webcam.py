#!/usr/bin/env python3
"""Measure the daemon on a webcam's 1080p30 MJPEG, in bare grey decodes of one of its frames.

    webcam.py BRIDGED THREE_CODES.y4m NO_CODE.y4m [--seconds N]

The clips come from scenes.py. Their frames are given colour and sensor noise, and are compressed as a webcam
does it: 4:2:2 at quality 85.
"""

import argparse
import ctypes
import statistics
import tempfile
import time
from pathlib import Path

import cv2
import goals
import numpy as np
from clip import FPS, HEIGHT, WIDTH, barcode_lists, cpu_seconds, frames_of, memory_mb, serving

# The daemon searches a still view for 45 frames before it rests.
WARM_UP_SECONDS = 3
# In grey levels. It brings a frame to about the 300 KB that webcams send.
SENSOR_NOISE = 4.0
TJPF_GRAY = 6
SHOWN_FRAMES = 15


def as_webcam(clip: Path) -> list[bytes]:
    rng = np.random.default_rng(1)
    tint = cv2.resize(rng.uniform(0.8, 1, (9, 16, 3)).astype(np.float32), (WIDTH, HEIGHT))
    settings = [cv2.IMWRITE_JPEG_QUALITY, 85]
    settings += [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_422]
    frames = []
    for luma in frames_of(clip):
        colour = luma[..., None] * tint + SENSOR_NOISE * rng.standard_normal(tint.shape, np.float32)
        frames.append(cv2.imencode(".jpg", colour.clip(0, 255).astype(np.uint8), settings)[1].tobytes())
    return frames


def grey_decode_ms(frames: list[bytes]) -> float:
    """The processor time that the daemon's own libturbojpeg takes for a frame's luma."""
    library = ctypes.CDLL("libturbojpeg.so.0")
    library.tjInitDecompress.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(library.tjInitDecompress())
    luma = ctypes.create_string_buffer(WIDTH * HEIGHT)
    times = []
    for frame in frames * 3:
        start = time.thread_time()
        size = ctypes.c_ulong(len(frame))
        if library.tjDecompress2(handle, frame, size, luma, WIDTH, WIDTH, HEIGHT, TJPF_GRAY, 0):
            raise SystemExit("libturbojpeg refused a frame")
        times.append(time.thread_time() - start)
    library.tjDestroy(handle)
    return 1000 * statistics.median(times)


def cost_ms(binary: str, clip: Path, seconds: int, has_preview: bool) -> tuple[float, float, float]:
    """For each frame, the processor time of daemon and worker and the codes reported. Then the memory."""
    with serving(binary, clip) as (daemon, client):
        client.start_camera()
        if has_preview:
            client.attach(maxWidth=WIDTH // 2)
        for _ in client.events(WARM_UP_SECONDS):
            pass
        before = cpu_seconds(daemon)
        codes = sum(map(len, barcode_lists(client, seconds)))
        frames = seconds * FPS
        return 1000 * (cpu_seconds(daemon) - before) / frames, codes / frames, memory_mb(daemon)


def waking_ms(binary: str, clip: Path, empty: list[bytes], shown: list[bytes]) -> float:
    """The longest time from a code's coming into a resting view to its report."""
    frames: list[bytes] = []
    arrivals = []
    # The daemon looks at every third frame, so the code comes at each place among three.
    for extra in range(3):
        frames += [empty[index % len(empty)] for index in range(WARM_UP_SECONDS * FPS + extra)]
        arrivals.append(len(frames) + 1)
        frames += shown[:SHOWN_FRAMES]
    clip.write_bytes(b"".join(frames))
    delays: dict[int, float] = {}
    with serving(binary, clip) as (_, client):
        client.start_camera()
        for codes in filter(None, barcode_lists(client, len(frames) / FPS + 1)):
            arrival = max(frame for frame in arrivals if frame <= codes[0]["frame"])
            # At worst it came just after the frame before.
            frames_late = codes[0]["frame"] - arrival + 1
            since_capture = time.monotonic() - codes[0]["timestamp"] / 1e6
            delays.setdefault(arrival, 1000 * (frames_late / FPS + since_capture))
    return max(delays.get(arrival, float("inf")) for arrival in arrivals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bridged")
    parser.add_argument("three_codes", type=Path)
    parser.add_argument("no_code", type=Path)
    parser.add_argument("--seconds", type=int, default=10)
    args = parser.parse_args()
    shown, empty = as_webcam(args.three_codes), as_webcam(args.no_code)
    print(f"1080p30 MJPEG, {sum(map(len, shown)) / len(shown) / 1000:.0f} KB a frame")
    with tempfile.TemporaryDirectory() as folder:
        clip = Path(folder) / "clip.mjpeg"
        for title, frames, has_preview, goal in (
            ("MJPEG, three codes, 960x540 preview: grey decodes", shown, True, 1.5),
            ("MJPEG, still and empty, no preview: grey decodes", empty, False, 0.4),
        ):
            clip.write_bytes(b"".join(frames))
            before = grey_decode_ms(frames)
            cost, codes, memory = cost_ms(args.bridged, clip, args.seconds, has_preview)
            decode = (before + grey_decode_ms(frames)) / 2
            remark = f"{cost:.2f} ms against {decode:.2f}; {codes:.2f} codes a frame; {memory:.0f} MB"
            goals.at_most(title, cost / decode, goal, remark)
        goals.at_most(
            "MJPEG, a code that appears is reported: ms", waking_ms(args.bridged, clip, empty, shown), 150
        )


if __name__ == "__main__":
    main()

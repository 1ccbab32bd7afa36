"""What is tested: the ways a picture goes into a driver, and the situations a daemon must handle."""

import sys
from dataclasses import dataclass

import situations

VGA = (640, 480)
HD = (1280, 720)
# vivid's numbers for the HDMI timings of these sizes.
TIMINGS = {VGA: 0, HD: 7}


@dataclass(frozen=True)
class Feed:
    """One picture's way in. Its QR code holds the name, so no case can pass on another's frame."""

    name: str
    fourcc: str
    driver: str = "vivid"
    size: tuple[int, int] = VGA
    multi_planar: bool = False
    # Bytes from row to row, or 0 for tight rows.
    stride: int = 0
    # Spare bytes in each of the driver's buffers. vivid puts them before a captured frame, as `data_offset`.
    slack: int = 0
    # The most that a channel may differ from the picture.
    tolerance: int = 4

    @property
    def matrix(self) -> str:
        """vivid declares HD as Rec. 709, and VGA as sRGB, which means BT.601."""
        return "bt709" if self.size == HD else "bt601"

    @property
    def text(self) -> str:
        return f"kernel/{self.name}"

    @property
    def step(self) -> str:
        """The call into guest.sh."""
        if self.driver == "vivid":
            api = 2 if self.multi_planar else 1
            return f"through_vivid {api} {TIMINGS[self.size]} {self.fourcc} {self.stride}"
        return f"through_loopback {self.fourcc} {self.size[0]} {self.size[1]}"


SITUATIONS = list(situations.ALL)

FEEDS = [
    Feed("yuyv", "YUYV"),
    Feed("uyvy", "UYVY"),
    Feed("nv12", "NV12"),
    Feed("yu12", "YU12"),
    Feed("grey", "GREY", tolerance=0),
    Feed("rgb", "RGB3", tolerance=0),
    Feed("bgr", "BGR3", tolerance=0),
    Feed("yuyv_padded", "YUYV", stride=1408),
    Feed("nv12_padded", "NV12", stride=768),
    Feed("yu12_padded", "YU12", stride=768),
    Feed("yuyv_rec709", "YUYV", size=HD),
    Feed("multi_planar_yuyv", "YUYV", multi_planar=True, slack=128),
    Feed("multi_planar_nv12", "NM12", multi_planar=True, stride=768),
    Feed("multi_planar_yu12", "YM12", multi_planar=True),
    Feed("mjpeg", "MJPG", driver="v4l2loopback", tolerance=8),
    # Only libv4l2 converts RGB565, whose five bits a channel lose up to 7.
    Feed("rgb565_by_libv4l2", "RGBP", driver="v4l2loopback", tolerance=7),
]


def select(names: list[str]) -> tuple[list[str], list[Feed]]:
    """The situations and feeds of these names, or all when there are none."""
    known = SITUATIONS + [feed.name for feed in FEEDS]
    if unknown := set(names) - set(known):
        sys.exit(f"unknown case {', '.join(sorted(unknown))}; the cases are {', '.join(known)}")
    wanted = names or known
    return [name for name in SITUATIONS if name in wanted], [feed for feed in FEEDS if feed.name in wanted]

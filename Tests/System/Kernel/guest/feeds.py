"""The ways in which a picture goes into a driver, and where its code lies. The host reads this too."""

from dataclasses import dataclass

VGA = (640, 480)
HD = (1280, 720)
# vivid's numbers for the HDMI timings of these sizes.
TIMINGS = {VGA: 0, HD: 7}
# The frames that the emulated webcams send.
PICTURES = ["webcam_a", "webcam_b"]

# Every edge lies on a multiple of 8, so halved chroma and JPEG's blocks lose nothing across it.
MODULE = 8
QR_LEFT, QR_TOP = 96, 64
QR_VERSION = 3
QR_MODULES = 17 + 4 * QR_VERSION
QUIET_ZONE = 4 * MODULE


def corners() -> list[tuple[int, int]]:
    """The code's corners, clockwise from its top left."""
    right, bottom = QR_LEFT + QR_MODULES * MODULE, QR_TOP + QR_MODULES * MODULE
    return [(QR_LEFT, QR_TOP), (right, QR_TOP), (right, bottom), (QR_LEFT, bottom)]


@dataclass(frozen=True)
class Feed:
    """One picture's way in. Its QR code holds the name, so no test can pass on another's frame."""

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

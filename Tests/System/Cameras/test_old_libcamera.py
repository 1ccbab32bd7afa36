"""Older versions of libcamera, and cameras with faults of their own, played by a stand-in plugin."""

import pytest
from PIL import Image
from processes import until

# A Raspberry Pi's global shutter camera, whose image processor pads rows to a multiple of 64 pixels.
GLOBAL_SHUTTER, PADDED_WIDTH = (1456, 1088), 1472
# For each plane: the bytes of two pixels, and how many of the picture's rows share one of its own.
PLANES = {"NV12": [(2, 1), (2, 2)], "I420": [(2, 1), (1, 2), (1, 2)], "YUY2": [(4, 1)], "BGRx": [(8, 1)]}


def plug(stage, layout="NV12", size=(640, 480), padded_width=None, sizes=None, **variables):
    width, height = size
    kind = f"video/x-raw,format={layout},colorimetry={'sRGB' if layout == 'BGRx' else 'bt601'}"
    steps = (
        f"filesrc location={stage.picture(layout, size)} ! jpegdec ! videoconvert ! video/x-raw,format=RGB"
    )
    stage.run("gst-launch-1.0", *f"{steps} ! videoconvert ! {kind} ! filesink location=frame".split())
    paths = [stage.folder / f"{layout}-plane-{index}" for index in range(len(PLANES[layout]))]
    with (stage.folder / "frame").open("rb") as frame:
        for path, (pair_bytes, shared_rows) in zip(paths, PLANES[layout], strict=True):
            rows = [frame.read(width // 2 * pair_bytes) for _ in range(height // shared_rows)]
            stride = (padded_width or width) // 2 * pair_bytes
            path.write_bytes(b"".join(row.ljust(stride, b"\0") for row in rows))
    offered = sizes or [f"width={width},height={height}"]
    stage.environment |= variables | {
        "GST_PLUGIN_PATH": str(stage.work / "bin" / "old_libcamera"),
        "CAMERA_CAPS": ";".join(f"{kind},{entry},framerate=30/1" for entry in offered),
        "CAMERA_PLANES": ":".join(map(str, paths)),
        "CAMERA_WIDTH": str(width),
    }


@pytest.mark.parametrize("layout", PLANES)
def test_libcamera_rows_that_are_padded_without_a_meta(stage, layout):
    plug(stage, layout, GLOBAL_SHUTTER, PADDED_WIDTH)
    client = stage.serve()
    client.start()
    assert client.next_text() == layout
    stage.expect_colours()
    # Padding that is taken for pixels shows as a stripe across the plain lower half.
    texture = Image.open(stage.folder / "texture.png").convert("RGB")
    ranges = texture.crop((0, texture.height // 2, *texture.size)).getextrema()
    assert all(high - low <= 8 for low, high in ranges), (layout, ranges)
    client.call("stopCamera")


def test_libcamera_that_aborts_below_the_sensors_own_size(stage):
    native = (3856, 2176)
    listed = [f"width={width},height={width * 9 // 16}" for width in range(320, 3200, 32)]
    plug(stage, size=native, sizes=[*listed, "width=[2,3856],height=[2,2176]"])
    client = stage.serve()
    client.start(width=1920)
    assert (client.next_text(), client.call("getPreviewWidth"), client.states) == ("NV12", native[0], [])


def test_libcamera_focus_that_is_set_only_at_the_start(stage):
    log = stage.folder / "lens.log"
    plug(stage, CAMERA_LENS=str(log))
    client = stage.serve()
    assert {name: control["value"] for name, control in client.controls().items()} == {"autoFocus": True}
    log.write_text("")
    client.start()
    assert log.read_text().split() == ["AfModeContinuous"]
    client.set(autoFocus=False)
    until(lambda: log.read_text().split() == ["AfModeContinuous", "AfModeManual"], "manual focus")
    client.await_recovery()


def test_libcamera_that_refuses_focus_without_a_lens(stage):
    plug(stage, CAMERA_LENS="")
    client = stage.serve()
    client.start()
    assert (client.next_text(), client.controls(), client.states) == ("NV12", {}, [])

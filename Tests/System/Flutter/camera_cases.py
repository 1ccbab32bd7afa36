"""camera_bridged's preview, photos and image stream, on the real plugin and daemon."""

import base64
import io
import itertools
import os
import signal
from pathlib import Path

import card
from app import App
from picture_cases import numbered_cards, shown_in
from PIL import Image, ImageChops, ImageStat
from rig import frame_widths, until

SHUTTER, CANCEL = {"x": 320, "y": 432}, {"x": 130, "y": 432}


class CameraApp(App):
    def __init__(self, rig, **environment):
        super().__init__(rig, TEST_APP="camera", **environment)

    def do(self, method, **options):
        return self.call(method, options)

    def event(self, key, since=0):
        return self.wait(lambda line: key in line, f"the event {key}", since)[key]

    def events(self, key, since=0):
        return [line[key] for line in self.lines[since:] if key in line]

    def let_frames_pass(self, count):
        mark = len(self.lines)
        until(lambda: len(self.events("frame", mark)) >= count, f"{count} frames")

    def open_picker(self, **options):
        """Gives the call, once the page shows the camera."""
        call = self.send("pick", options)
        until(lambda: card.screen((1, 1), (90, 10)).getpixel((0, 0)) == (255, 0, 0), "the page's preview")
        return call


def photo(path):
    size = Image.open(path).size
    return {"bytes": Path(path).read_bytes(), "width": size[0], "height": size[1]}


def write_clip(path, picture):
    """A camera that is lost while its file is empty."""
    header = f"YUV4MPEG2 W{picture.width} H{picture.height} F30:1 Cmono XCOLORRANGE=FULL\nFRAME\n"
    path.write_bytes(header.encode() + picture.convert("L").tobytes())


def children(pid):
    return [
        child
        for task in Path(f"/proc/{pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    ]


def test_a_camera_app_shows_and_photographs_with_no_scan_worker(rig):
    picture = card.draw(rig.folder / "card.png")
    rig.install(rig.folder / "card.png")
    app = CameraApp(rig)
    [(name, facing)] = app.do("cameras")
    assert name.endswith(f"<{rig.folder}/card.png>") and facing == "external", (name, facing)
    assert app.error("open", {"name": "another"})[0] == "cameraNotFound"
    app.do("open")
    assert (app.event("initialized"), app.event("isPortrait")) == ([321, 241], False)
    card.expect_on_screen(picture)
    path = app.do("takePicture")
    assert shown_in(photo(path), {"card": picture}) and path.startswith(f"{rig.folder}/.cache/runner/")
    assert not children(rig.daemon) and rig.status()["framesScanned"] == 0
    app.do("dispose")
    app.event("closing")
    rig.expect_released(app)
    # As for an app that has locked itself to portrait.
    app.do("open", box=[121, 241])
    card.expect_on_screen(picture.crop((100, 0, 221, 241)))


def test_a_preset_holds_for_the_preview_and_the_stream_and_photos_are_full_size(rig):
    card.draw(rig.folder / "card.png", (1000, 563))
    rig.install(rig.folder / "card.png")
    app = CameraApp(rig, BRIDGED_ROTATION="90", BRIDGED_FACING="back")
    assert app.do("cameras")[0][1] == "back"
    app.do("open", preset="medium")
    assert (app.event("initialized"), app.event("isPortrait")) == ([640, 360], True)
    app.do("stream")
    assert app.event("size") == [360, 640]
    until(lambda: frame_widths(app.pid) == {360}, "a preview of that size")
    assert Image.open(app.do("takePicture")).size == (563, 1000)


def decode(name, size, planes):
    data = [base64.b64decode(plane) for _, plane in planes]
    strides = [stride for stride, _ in planes]
    half = (size[0] // 2, size[1] // 2)
    if name == "jpeg":
        return Image.open(io.BytesIO(data[0]))
    if name in ("rgba", "bgra"):
        return Image.frombytes("RGBA", size, data[0], "raw", name.upper(), strides[0]).convert("RGB")
    if name == "nv21":
        chroma = data[0][strides[0] * size[1] :]
        data, strides = [data[0], chroma[1::2], chroma[::2]], [strides[0], strides[0] // 2, strides[0] // 2]
    bands = [
        Image.frombytes("L", side, band, "raw", "L", stride).resize(size, Image.Resampling.NEAREST)
        for band, side, stride in zip(data, [size, half, half], strides, strict=True)
    ]
    return Image.merge("YCbCr", bands).convert("RGB")


def test_the_image_stream_has_the_pixels_in_each_format(rig):
    picture = card.draw(rig.folder / "card.png")
    rig.install(rig.folder / "card.png")
    app = CameraApp(rig)
    # The corners' middles, where no colour is mixed with its neighbour's.
    corners = list(itertools.product((20, 300), (15, 225)))
    for name, size, mean_error in [
        ("rgba", (321, 241), 0),
        ("bgra", (321, 241), 0),
        ("yuv420", (320, 240), 1),
        ("nv21", (320, 240), 1),
        ("jpeg", (321, 241), 2),
    ]:
        mark = len(app.lines)
        app.do("open", format=name)
        app.do("stream")
        assert tuple(app.event("size", mark)) == size, name
        errors = ImageChops.difference(decode(name, size, app.do("planes")), picture.crop((0, 0, *size)))
        assert max(ImageStat.Stat(errors).mean) <= mean_error, name
        assert max(max(errors.getpixel(corner)) for corner in corners) <= 3, name
        app.do("dispose")
    rig.expect_released(app)


def test_a_slow_listener_skips_frames_and_the_stream_outlives_the_daemon(rig):
    card.draw(rig.folder / "card.png")
    rig.install(rig.folder / "card.png")
    app = CameraApp(rig)
    app.do("open")
    app.do("stream", busyMs=200)
    app.let_frames_pass(6)
    numbers = app.events("frame")
    # A queue would hand over every frame, and later each time.
    assert numbers == sorted(set(numbers)) and numbers[-1] - numbers[0] >= 2 * len(numbers), numbers
    app.do("endStream")
    app.do("stream")
    os.kill(rig.daemon, signal.SIGKILL)
    assert "daemon" in app.event("trouble")
    app.let_frames_pass(3)
    app.do("endStream")
    mark = len(app.lines)
    rig.let_pass("framesCaptured", 5)
    assert not app.events("frame", mark)


def test_a_paused_preview_stands_while_the_camera_goes_on(rig):
    cards = numbered_cards(rig)
    app = CameraApp(rig)
    app.do("open")
    app.do("stream")

    def shown():
        screen = card.screen((321, 241))
        return next(
            (text for text, c in cards.items() if not ImageChops.difference(screen, c).getbbox()), None
        )

    def stands():
        seen = set()
        for _ in range(7):
            app.let_frames_pass(1)
            seen.add(shown())
        return len(seen) == 1 and seen.pop()

    until(shown, "the preview")
    app.do("pausePreview", isPaused=True)
    still = until(stands, "the preview to stand")
    until(lambda: shown_in(photo(app.do("takePicture")), cards) != still, "a photo of a later frame")
    assert stands() == still
    app.do("pausePreview", isPaused=False)
    until(lambda: shown() not in (still, None), "the preview to move")


def test_one_app_scans_beside_its_camera_and_another_app_shares_it(rig):
    picture = card.draw(rig.folder / "card.png")
    rig.install(rig.folder / "card.png")
    first = CameraApp(rig)
    first.do("open")
    first.do("stream")
    assert first.do("scan") == card.TEXT
    first.let_frames_pass(3)
    card.expect_on_screen(picture)
    second = CameraApp(rig)
    second.do("open")
    assert [camera["clients"] for camera in rig.status()["cameras"]] == [2]
    assert not first.events("trouble")
    first.do("dispose")
    assert shown_in(photo(second.do("takePicture")), {"card": picture})


def test_an_unplugged_camera_is_an_error_event_and_comes_back(rig):
    clip = rig.folder / "clip.y4m"
    write_clip(clip, Image.new("L", (320, 240), 255))
    rig.install(clip)
    app = CameraApp(rig)
    app.do("open")
    app.do("stream")
    app.let_frames_pass(1)
    clip.write_bytes(b"")
    assert app.event("trouble")
    assert app.error("takePicture")[0] == "cameraNotReadable"
    mark = len(app.lines)
    write_clip(clip, Image.new("L", (480, 640), 255))
    assert (app.event("resized", mark), app.event("isPortrait", mark)) == ([640, 480], True)
    app.wait(lambda line: line.get("size") == [480, 640], "a frame of the new size", mark)
    assert Image.open(app.do("takePicture")).size == (480, 640) and len(app.events("trouble")) == 1


def test_the_picker_gives_a_photo_or_nothing(rig):
    picture = card.draw(rig.folder / "card.png")
    rig.install(rig.folder / "card.png")
    app = CameraApp(rig)
    call = app.open_picker()
    app.do("tap", **SHUTTER)
    assert shown_in(photo(app.reply(call)["result"]), {"card": picture})
    card.expect_on_screen(Image.new("RGB", (640, 480)))
    call = app.open_picker()
    app.do("tap", **CANCEL)
    assert app.reply(call)["result"] is None
    rig.expect_released(app)

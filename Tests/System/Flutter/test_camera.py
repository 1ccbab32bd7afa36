"""camera_bridged's preview, photos and image stream, on the real plugin and daemon."""

import base64
import io
import itertools
import os
import signal
from pathlib import Path

import card
from app import CANCEL, SHUTTER, CameraApp
from card import shown_in, write_clip
from PIL import Image, ImageChops, ImageStat
from rig import frame_widths, until


def photo(path):
    size = Image.open(path).size
    return {"bytes": Path(path).read_bytes(), "width": size[0], "height": size[1]}


def children(pid):
    return [
        child
        for task in Path(f"/proc/{pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    ]


def test_a_camera_app_shows_and_photographs_with_no_scan_worker(rig, picture, camera_app):
    [(name, facing)] = camera_app.do("cameras")
    assert name.endswith(f"<{rig.folder}/card.png>") and facing == "external", (name, facing)
    assert camera_app.error("open", {"name": "another"})[0] == "cameraNotFound"
    camera_app.do("open")
    assert (camera_app.event("initialized"), camera_app.event("isPortrait")) == ([321, 241], False)
    card.expect_on_screen(picture)
    path = camera_app.do("takePicture")
    assert shown_in(photo(path), {"card": picture}) and path.startswith(f"{rig.folder}/.cache/runner/")
    assert not children(rig.daemon) and rig.status()["framesScanned"] == 0
    camera_app.do("dispose")
    camera_app.event("closing")
    rig.expect_released(camera_app)
    # As for an app that has locked itself to portrait.
    camera_app.do("open", box=[121, 241])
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


def test_the_image_stream_has_the_pixels_in_each_format(rig, picture, camera_app):
    # The corners' middles, where no colour is mixed with its neighbour's.
    corners = list(itertools.product((20, 300), (15, 225)))
    for name, size, mean_error in [
        ("rgba", (321, 241), 0),
        ("bgra", (321, 241), 0),
        ("yuv420", (320, 240), 1),
        ("nv21", (320, 240), 1),
        ("jpeg", (321, 241), 2),
    ]:
        mark = len(camera_app.lines)
        camera_app.do("open", format=name)
        camera_app.do("stream")
        assert tuple(camera_app.event("size", mark)) == size, name
        errors = ImageChops.difference(
            decode(name, size, camera_app.do("planes")), picture.crop((0, 0, *size))
        )
        assert max(ImageStat.Stat(errors).mean) <= mean_error, name
        assert max(max(errors.getpixel(corner)) for corner in corners) <= 3, name
        camera_app.do("dispose")
    rig.expect_released(camera_app)


def test_a_slow_listener_skips_frames_and_the_stream_outlives_the_daemon(rig, picture, camera_app):
    camera_app.do("open")
    camera_app.do("stream", busyMs=200)
    camera_app.let_frames_pass(6)
    numbers = camera_app.events("frame")
    # A queue would hand over every frame, and later each time.
    assert numbers == sorted(set(numbers)) and numbers[-1] - numbers[0] >= 2 * len(numbers), numbers
    camera_app.do("endStream")
    camera_app.do("stream")
    os.kill(rig.daemon, signal.SIGKILL)
    assert "daemon" in camera_app.event("trouble")
    camera_app.let_frames_pass(3)
    camera_app.do("endStream")
    mark = len(camera_app.lines)
    rig.let_pass("framesCaptured", 5)
    assert not camera_app.events("frame", mark)


def test_a_paused_preview_stands_while_the_camera_goes_on(numbered_cards, camera_app):
    camera_app.do("open")
    camera_app.do("stream")

    def shown():
        screen = card.screen((321, 241))
        return next(
            (text for text, c in numbered_cards.items() if not ImageChops.difference(screen, c).getbbox()),
            None,
        )

    def stands():
        seen = set()
        for _ in range(7):
            camera_app.let_frames_pass(1)
            seen.add(shown())
        return len(seen) == 1 and seen.pop()

    until(shown, "the preview")
    camera_app.do("pausePreview", isPaused=True)
    still = until(stands, "the preview to stand")
    until(
        lambda: shown_in(photo(camera_app.do("takePicture")), numbered_cards) != still,
        "a photo of a later frame",
    )
    assert stands() == still
    camera_app.do("pausePreview", isPaused=False)
    until(lambda: shown() not in (still, None), "the preview to move")


def test_one_app_scans_beside_its_camera_and_another_app_shares_it(rig, picture):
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


def test_the_picker_gives_a_photo_or_nothing(rig, picture, camera_app):
    call = camera_app.open_picker()
    camera_app.do("tap", **SHUTTER)
    assert shown_in(photo(camera_app.reply(call)["result"]), {"card": picture})
    card.expect_on_screen(Image.new("RGB", (640, 480)))
    call = camera_app.open_picker()
    camera_app.do("tap", **CANCEL)
    assert camera_app.reply(call)["result"] is None
    rig.expect_released(camera_app)

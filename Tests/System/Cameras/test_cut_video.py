"""Videos that are cut short, as by a download that broke off."""

import json

import pytest

FRAMES = 40
RECORDERS = {
    "indexed.mp4": "x264enc tune=zerolatency qp-max=10 ! mp4mux faststart=true",
    "fragments.mp4": "x264enc tune=zerolatency key-int-max=5 ! mp4mux fragment-duration=100",
    "phone.mov": "jpegenc ! qtmux faststart=true",
    "sized.webm": "vp8enc deadline=1 keyframe-max-dist=5 target-bitrate=4000000 ! webmmux",
    "live.mkv": "jpegenc ! matroskamux streamable=true",
    "old.avi": "jpegenc ! avimux",
    "broadcast.ts": "x264enc tune=zerolatency key-int-max=1 pass=quant quantizer=5 ! mpegtsmux",
    "bare.y4m": "y4menc",
    "bare.mjpeg": "jpegenc",
}
FAULTS = {"bare.y4m": "its last ", "bare.mjpeg": "1 of 26 frames could not be decoded"}


@pytest.mark.parametrize("name", RECORDERS)
def test_cut_video_gives_an_error_and_what_came_before(stage, name):
    first, last = stage.picture("first"), stage.picture("last")
    for number in range(FRAMES):
        (stage.folder / f"frame-{number}.jpg").symlink_to(last if number == FRAMES - 1 else first)
    frames = "multifilesrc location=frame-%d.jpg caps=image/jpeg,framerate=30/1 ! jpegdec ! videoconvert"
    stage.run("gst-launch-1.0", *f"{frames} ! {RECORDERS[name]} ! filesink location={name}".split())
    whole = json.loads(stage.command("scan", "--json", name))
    assert [code["text"] for code in whole["barcodes"]] == ["first", "last"], whole
    assert whole["frames"] == FRAMES and "error" not in whole, whole

    contents = (stage.folder / name).read_bytes()
    (stage.folder / f"cut-{name}").write_bytes(contents[: len(contents) * 5 // 8 + 99])
    said = stage.command("scan", f"cut-{name}", status=2)
    assert "QR_CODE\tfirst" in said and "\tlast" not in said, said
    assert f"cut-{name}: {FAULTS.get(name, 'it is cut short')}" in said, said

"""Video files and an RTSP server for the daemon to play."""

import re

from processes import until
from stage import PARTS, PYTHON, SIZE

MP4 = "x264enc ! mux. audiotestsrc num-buffers=20 ! audioconvert ! avenc_aac ! mp4mux name=mux"
WEBM = "vp8enc target-bitrate=4000000 ! webmmux"
CLIP_FRAMES = 5
PASSWORD = "s3cret@ !/x"


def record(stage, name, encoder, text="on film", size=SIZE):
    frames = f"jpegdec ! videoconvert ! video/x-raw,format=RGB ! imagefreeze num-buffers={CLIP_FRAMES}"
    frames += " ! videoconvert ! video/x-raw,format=I420,colorimetry=bt709,framerate=10/1"
    source = ["filesrc", f"location={stage.picture(text, size)}"]
    stage.run("gst-launch-1.0", *source, *f"! {frames} ! {encoder} ! filesink location=recorded".split())
    return (stage.folder / "recorded").rename(stage.folder / name)


def serve_rtsp(stage, text, port=0):
    command = [PYTHON, PARTS / "rtsp_server.py", str(port), "admin", PASSWORD, stage.picture(text)]
    process, log = stage.spawn("rtsp", *command)
    return process, until(lambda: re.search(r"port (\d+)\n", log.read_text()), "the server")[1]

"""What the recorder says to the release. Only the recordings are played, so a change here needs a new one."""

import subprocess
from array import array
from collections.abc import Callable, Iterator
from typing import Any

from bridged.codec import encode
from bridged.connection import HEADER, SCAN_CHANNEL, TEXTURE_CHANNEL, Message
from rig import Step

Steps = Iterator[Step]

LICENCE = (
    "@\n\x1e\rANSI 636000090001DL00310099DLDAQX123\nDCSROE\nDACJO\nDADLEE\nDBB02281990\nDBA03012034\n"
    "DBC2\nDAG1 ELM ST\nDAITOWN\nDAJVA\nDAK123456789\nDCGUSA\r"
)
# Every format of the release, as zint's name for it, the data and any flags.
SYMBOLS = [
    ("QRCODE", "Grüße"),
    ("QRCODE", "first half", "--structapp=1,2,7"),
    ("MICROQR", "12345"),
    ("RMQR", "strip"),
    ("DATAMATRIX", "[01]04006381333931[17]301231[3103]001250[10]A1", "--gs1"),
    ("AZTEC", "ticket"),
    ("PDF417", LICENCE),
    ("MICROPDF417", "small rows"),
    ("MAXICODE", "parcel"),
    ("EANX", "978030640615+12"),
    ("EANX", "9638507"),
    ("UPCA", "03600029145"),
    ("UPCE", "0425261"),
    ("CODE39", "PART-7"),
    ("CODE93", "BIN 4"),
    ("CODE128", "Box-128"),
    ("CODABAR", "A123456B"),
    ("C25INTER", "15400141288763"),
    ("DBAR_OMN", "0400638133393"),
    ("DBAR_LTD", "0400638133393"),
    ("DBAR_EXP", "[01]04006381333931[10]A1"),
]
# With the symbols above, every type of content.
CONTENTS = [
    "MEBKM:TITLE:Home;URL:https\\://example.org;;",
    "WIFI:T:WPA;S:Guest;P:sample-pass;H:true;;",
    "mailto:jo@example.org?cc=al@example.org&subject=Hi&body=Text",
    "tel:+1-555-0100",
    "SMSTO:5550100:Hi",
    "geo:48,-16.5,183;u=35?q=Gate",
    "BEGIN:VCARD\nVERSION:3.0\nN:Roe;Jo\nORG:Shop;Till\nTEL;CELL:5550100\nEMAIL;WORK:jo@example.org\n"
    "ADR;HOME:;;1 Elm St;Town;;123;US\nBDAY:1990-02-28\nURL:example.org\nEND:VCARD",
    "BEGIN:VEVENT\nSUMMARY:Fair\nDTSTART;TZID=Europe/Paris:20300314T093000\nDURATION:P1D\nEND:VEVENT",
]
TWO_PAGES = ["convert", "png:-", "-duplicate", "1", "-compress", "Group4", "tiff:-"]


def draw(symbology: str, data: str, *flags: str, kind: str = "png") -> bytes:
    """A picture of one symbol with a margin. A square code's module is four pixels, and a bar's is two."""
    scale = 2 if symbology in ("QRCODE", "MICROQR", "RMQR", "DATAMATRIX", "AZTEC") else 1
    zint = ["zint", f"--barcode={symbology}", f"--data={data}", f"--scale={scale}", "--notext", *flags]
    symbol = subprocess.check_output([*zint, "--filetype=png", "--direct"])
    margin = ["-bordercolor", "white", "-border", "24", "-strip"]
    return subprocess.check_output(["convert", "png:-", *margin, f"{kind}:-"], input=symbol)


def blank_clip(width: int, height: int) -> bytes:
    return f"YUV4MPEG2 W{width} H{height} F30:1 Cmono XCOLORRANGE=FULL\nFRAME\n".encode() + b"\xf0" * (
        width * height
    )


def write(file: str, data: bytes) -> Step:
    return {"do": "write", "file": file, "data": data.hex()}


def serve(options: str) -> Step:
    return {"do": "serve", "env": f"BRIDGED_OPTIONS={options}"}


class Caller:
    def __init__(self, name: str) -> None:
        self.name = name
        self.last_id = 0

    def step(self, action: str, **more: Any) -> Step:
        return {"do": action, "client": self.name, **more}

    def send(self, data: bytes, note: str) -> Step:
        return self.step("send", note=note, data=data.hex())

    def ask(self, payload: bytes, note: str, channel: str = SCAN_CHANNEL) -> Steps:
        self.last_id += 1
        yield self.send(bytes(Message(payload, self.last_id, channel)), note)
        yield self.step("reply", note=note)

    def call(self, method: str, argument: Any = None, channel: str = SCAN_CHANNEL) -> Steps:
        yield from self.ask(encode(method, argument), method, channel)

    def leave(self) -> Steps:
        """Also shows that nothing more was sent."""
        yield self.step("stop_sending")
        yield self.step("rest")


def camera() -> Steps:
    yield write("code.png", draw("QRCODE", "https://example.org"))
    yield serve("--camera code.png")
    first = Caller("first")
    for method in ("getPreviewWidth", "getPreviewHeight", "stopCamera", "listCameras", "getControls"):
        yield from first.call(method)
    yield from first.call("setControls", {"controls": {}, "device": "code.png"})
    yield from first.call("configure", {"report": "once", "forgetAfterMs": 86_400_000})
    options = {"device": "code.png", "width": 640, "height": 480, "fps": 15.0, "rotation": 90, "mirror": True}
    yield from first.call("startCamera", options)
    yield first.step("event")
    for method in ("getPreviewWidth", "getPreviewHeight", "getStatus"):
        yield from first.call(method)
    yield from first.call("attach", 1, TEXTURE_CHANNEL)
    yield first.step("ring")
    yield from first.call("attach", {"id": 1, "maxWidth": 74, "maxHeight": 74}, TEXTURE_CHANNEL)
    yield from first.call("takePicture")
    yield from first.call("takePicture", {"mirror": False, "maxWidth": 74, "maxHeight": 74, "quality": 50})

    second = Caller("second")
    every_option = {
        "formats": ["qr", "EAN_13", "i2of5"],
        "scanWindow": array("d", [0.1, 0.1, 0.9, 0.9]),
        "lengths": {"ITF": [14]},
        "maxBarcodes": 1,
        "report": "continuous",
        "forgetAfterMs": 1000,
        "stopAfterFirst": True,
        "charset": "GBK",
        "scanning": True,
        "hints": False,
    }
    yield from second.call("startCamera", every_option)
    yield second.step("event")
    yield second.step("event", note="stopped")
    yield from second.call("attach", 1, TEXTURE_CHANNEL)
    yield from second.call("configure", dict.fromkeys(every_option))
    yield from second.leave()

    yield from first.call("stopCamera")
    yield from first.call("startCamera")
    yield first.step("event")
    yield from first.leave()


def recovery() -> Steps:
    yield write("clip.y4m", blank_clip(32, 24))
    yield serve("--camera clip.y4m")
    client = Caller("client")
    yield from client.call("startCamera", {"report": "once"})
    yield from client.call("attach", 1, TEXTURE_CHANNEL)
    yield client.step("ring")
    yield {"do": "truncate", "file": "clip.y4m"}
    yield client.step("event", note="lost")
    yield write("clip.y4m", blank_clip(64, 48))
    yield client.step("event", note="resized")
    yield client.step("event", note="back")
    yield from client.call("getPreviewWidth")
    yield from client.call("attach", 1, TEXTURE_CHANNEL)
    yield client.step("ring")
    yield from client.call("startCamera", {"report": "continuous"})
    yield client.step("event", note="an empty list")
    yield from client.leave()


def pictures() -> Steps:
    yield serve("--camera demo")
    client = Caller("client")
    for symbol in SYMBOLS + [("QRCODE", text) for text in CONTENTS]:
        payload = encode("analyzeImage", {"bytes": draw(*symbol)})
        yield from client.ask(payload, f"analyzeImage of {symbol[0]}")
    for kind in ("jpeg", "webp", "pbm", "tiff", "gif"):
        yield from client.call("analyzeImage", {"bytes": draw("QRCODE", kind, kind=kind)})
    for symbol, options in (
        (("EXCODE39", "a+b"), {"formats": ["CODE_39_EXTENDED"]}),
        (("UPCA", "03600029145"), {"formats": ["EAN_13"], "maxBarcodes": 1}),
        (("CODE128", "Box"), {"lengths": {"CODE_128": [4]}}),
        (("QRCODE", r"\xc6\xf3\xea", "--binary", "--esc"), {"charset": "windows-1251"}),
        (("QRCODE", "aside"), {"scanWindow": [0, 0, 0.2, 0.2]}),
    ):
        yield from client.call("analyzeImage", {"bytes": draw(*symbol), **options})
    yield from client.leave()


def errors() -> Steps:
    for file in ("emptied.y4m", "private.y4m"):
        yield write(file, blank_clip(32, 24))
    yield serve("--camera v4l2:absent --camera emptied.y4m --camera private.y4m")
    yield {"do": "truncate", "file": "emptied.y4m"}
    yield {"do": "forbid", "file": "private.y4m"}
    client = Caller("client")
    for device in ("v4l2:absent", "emptied.y4m", "private.y4m", "unlisted"):
        yield from client.call("startCamera", {"device": device})
    yield from client.call("listCameras")
    for options in (7, {"widht": 640}, {"rotation": 45}, {"formats": []}, {"maxBarcodes": 1 << 40}):
        yield from client.call("startCamera", options)
    yield from client.call("getControls")
    yield from client.call("setControls", {"controls": 1})
    yield from client.call("attach", 1, TEXTURE_CHANNEL)
    yield from client.call("analyzeImage", {"bytes": b"no picture"})
    yield from client.call("analyzeImage", {})
    yield from client.call("dance")
    yield from client.call("startCamera", None, "other")
    yield from client.ask(b"\x07\x05a", "a payload that is cut short")
    yield from client.ask(encode("configure") + b"\x0c\x01" * 200 + b"\0", "lists nested too deeply")
    yield client.send(bytes(Message(encode("getPreviewWidth", None))), "a call that wants no reply")
    yield from client.leave()
    for name, header in (("oversized", (0xFFFF_FFFF, 1, 0, 0, 0)), ("garbled", (0, 1, 7, 0, 0))):
        stranger = Caller(name)
        yield stranger.send(HEADER.pack(*header), f"a header that is {name}")
        yield stranger.step("rest")


def settings() -> Steps:
    """Every flag that bridged.env could hold, and every kind of camera id and path."""
    yield write("code.png", draw("QRCODE", "picture"))
    yield write("folder/1.png", draw("QRCODE", "folder"))
    yield write("clip.mjpeg", draw("QRCODE", "clip", kind="jpeg"))
    yield write("clip.y4m", blank_clip(32, 24))
    files = ["./code.png", "folder/", "clip.mjpeg", "clip.y4m", "demo"]
    devices = [
        "v4l2:usb-0000:0000-AB12",
        "v4l2:usb-0000:0000-at-0000:00:14.0-3.1",
        "/dev/v4l/by-id/usb-Example_Cam-video-index0",
        "/dev/video999",
    ]
    cameras = " ".join(f"--camera {name}" for name in files + devices)
    yield serve(f"--verbose --socket=bridged.sock --allow-group @GROUP@ --exit-when-idle 600 {cameras}")
    client = Caller("client")
    yield from client.call("listCameras")
    for device in files + devices:
        yield from client.call("startCamera", {"device": device, "report": "once", "formats": ["maxicode"]})
        yield from client.call("getPreviewWidth")
    yield from client.leave()


def commands() -> Steps:
    yield write("code.png", draw("QRCODE", "two\nlines"))
    yield write("book.png", draw("EANX", "978030640615+12"))
    yield write("text.png", b"no picture")
    yield write("clips/clip.mjpeg", draw("QRCODE", "clip", kind="jpeg"))
    yield write("pages.tiff", subprocess.check_output(TWO_PAGES, input=draw("AZTEC", "page")))
    yield serve("--camera code.png")
    for command in (
        "scan code.png",
        "scan code.png book.png",
        "scan --json code.png book.png text.png",
        "scan pages.tiff clips",
        "scan --json --charset gbk pages.tiff clips",
        "scan --outline outlined --explain explained book.png",
        "scan outlined",
        "scan --formats aztec code.png",
        "scan --scan-window 0,0,1,1 --lengths itf=14 --max-barcodes 1 book.png",
        "watch --stop-after-first --seconds 60 --device code.png --width 640 --height 480 --fps 15",
        "watch --json --stop-after-first --report once --forget-after-ms 10 --rotation 180 --mirror",
        "watch --reconnect --stop-after-first --formats qr,ean-13",
        "snapshot --no-outlines frame.png",
        "scan frame.png",
        "cameras",
        "cameras --json",
        "controls",
        "call getPreviewWidth",
        'call configure {"report":"never"}',
    ):
        yield {"do": "run", "note": command, "arguments": command.split()}


EXCHANGES: dict[str, Callable[[], Steps]] = {
    script.__name__: script for script in (camera, recovery, pictures, errors, settings, commands)
}

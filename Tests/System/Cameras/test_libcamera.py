"""libcamera's virtual cameras, with the daemon inside a Debian 13 folder."""

import json

from processes import until

# Named as a Raspberry Pi's camera is, and as a USB camera is.
CSI = "/base/soc/i2c0mux/i2c@1/imx708@1a"
USB = "XHC0-1:1.0-046d:0825"
# The frames that libcamera needs between a mode and its manual value.
SETTLING_REQUESTS = 3


def enter_debian(stage, *preloads):
    (stage.home / "virtual").mkdir()
    libraries = " ".join(str(stage.work / "bin" / name) for name in ("virtual_camera.so", *preloads))
    stage.sandbox = [
        "bwrap",
        "--ro-bind",
        stage.debian / "usr",
        "/usr",
        "--ro-bind",
        stage.debian / "etc",
        "/etc",
    ]
    stage.sandbox += ["--symlink", "usr/lib", "/lib", "--symlink", "usr/lib64", "/lib64"]
    stage.sandbox += ["--proc", "/proc", "--dev", "/dev", "--ro-bind", "/sys", "/sys"]
    stage.sandbox += ["--bind", stage.work, stage.work, "--bind", stage.home, stage.home]
    stage.sandbox += ["--tmpfs", "/usr/share"]
    stage.sandbox += ["--ro-bind", stage.home / "virtual", "/usr/share/libcamera/pipeline/virtual"]
    variables = {
        "LD_LIBRARY_PATH": stage.work / "lib",
        "LD_PRELOAD": libraries,
        "LENS_LOG": stage.folder / "lens.log",
        "XDG_CACHE_HOME": stage.home,
    }
    for name, value in variables.items():
        stage.sandbox += ["--setenv", name, value]


def plug(stage, cameras):
    """Makes these the machine's cameras. `cameras` maps libcamera's names to the codes that they show."""
    formats = [{"width": width, "height": width * 3 // 4, "frame_rates": [30]} for width in (640, 1280)]
    described = {
        name: {
            "supported_formats": formats,
            "frames": {"path": str(stage.picture(text))},
            "model": text,
            "location": "Back",
        }
        for name, text in cameras.items()
    }
    # JSON is YAML too. The file is replaced in one step, since the daemon may read it at any moment.
    draft = stage.home / "virtual" / "draft"
    draft.write_text(json.dumps(described))
    draft.rename(draft.with_name("virtual.yaml"))


def test_libcamera_camera_dies_and_is_not_replaced(stage):
    enter_debian(stage)
    plug(stage, {CSI: "csi", USB: "usb", "\\_SB_.PC00.LNK0": "ipu6"})
    client = stage.serve()
    listed = client.call("listCameras")
    assert [camera["id"] for camera in listed] == [f"libcamera:{CSI}", "libcamera:__SB_.PC00.LNK0"], listed
    assert (listed[0]["name"], listed[0]["facing"]) == ("csi", "back"), listed
    assert {"format": "NV12", "width": 1280, "height": 960} in listed[0]["modes"], listed
    assert client.controls() == {}

    client.start(width=640, height=480)
    assert (client.next_text(), client.call("getPreviewWidth")) == ("csi", 640)
    plug(stage, {"\\_SB_.PC00.LNK0": "ipu6"})
    stage.signal_capture()
    client.await_states("lost")
    other = stage.connect()
    assert other.refusal("startCamera", {"device": listed[0]["id"]}).code == "no_camera"
    other.start(device=listed[1]["id"], width=1280)
    assert (other.next_text(), other.call("getPreviewWidth")) == ("ipu6", 1280)
    client.await_states("lost")

    plug(stage, {CSI: "csi"})
    client.await_recovery("lost", "back")
    assert client.next_text() == "csi" and "ipu6" not in client.texts
    assert "ok    capture from libcamera:" in stage.command("doctor")


def test_libcamera_controls_are_set_and_restored(stage):
    enter_debian(stage, "lens.so")
    plug(stage, {CSI: "csi"})
    log = stage.folder / "lens.log"

    def await_settings(**wanted):
        """Waits until the camera has got these, and gives the first request that carried each."""

        def lines():
            return [line.split() for line in log.read_text().splitlines()]

        until(lambda: {name: float(value) for _, name, value in lines()} == wanted, wanted)
        return {name: int(number) for number, name, value in lines()[::-1] if float(value) == wanted[name]}

    client = stage.serve()
    controls = client.controls()
    assert list(controls) == ["autoFocus", "focus", "autoExposure", "exposure"], controls
    assert controls["autoFocus"]["value"] and controls["focus"]["inactive"], controls
    refusal = client.refusal("setControls", {"controls": {"autoExposure": False, "focus": 250}})
    assert "focus is inactive" in refusal.message and client.controls() == controls, refusal

    client.start(width=640)
    continuous, manual_focus, manual_exposure = 2, 0, 1
    await_settings(AfMode=continuous)
    client.set(autoFocus=False, focus=250, autoExposure=False, exposure=50)
    wanted = {"AfMode": manual_focus, "LensPosition": 2.5, "ExposureTimeMode": manual_exposure}
    wanted["ExposureTime"] = 5000
    requests = await_settings(**wanted)
    assert requests["ExposureTime"] >= requests["ExposureTimeMode"] + SETTLING_REQUESTS, requests

    log.write_text("")
    stage.signal_capture()
    client.await_recovery("lost", "back")
    requests = await_settings(**wanted)
    assert requests["ExposureTime"] >= requests["ExposureTimeMode"] + SETTLING_REQUESTS, requests
    assert client.controls()["focus"]["value"] == 250


def test_libcamera_camera_without_any_control(stage):
    enter_debian(stage, "no_controls.so")
    plug(stage, {CSI: "csi"})
    client = stage.serve()
    assert client.controls() == {}
    client.start(width=640)
    assert client.next_text() == "csi"


def test_counted_pipeline_loops_in_debian_13(stage):
    enter_debian(stage)
    client = stage.serve("gst:videotestsrc num-buffers=2")
    client.start()
    client.await_frames(10)
    client.await_recovery()

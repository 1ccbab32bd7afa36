"""Machines that lack GStreamer, or a part of it."""

from pathlib import Path

from media import MP4, record

LIBRARY_FOLDER = next(Path("/usr/lib").glob("*/libgstreamer-1.0.so.0")).parent


def test_without_gstreamer(stage):
    clip = record(stage, "clip.mp4", MP4)
    library = (LIBRARY_FOLDER / "libgstreamer-1.0.so.0").resolve()
    stage.sandbox += ["--ro-bind", "/dev/null", library]

    report = stage.command("doctor", "--camera", "demo")
    for package in ("plugins-base", "plugins-good", "libav", "libcamera", "pipewire"):
        assert f"install gstreamer1.0-{package}\n" in report, report
    assert "install gstreamer1.0-plugins-base" in stage.command("serve", "--camera", clip, status=2)
    assert "No camera available" in stage.command("cameras", status=1)

    client = stage.serve(stage.picture("still"), "libcamera:absent")
    client.start()
    assert client.next_text() == "still"
    refusal = client.refusal("startCamera", {"device": "libcamera:absent"})
    assert refusal.code == "camera_error" and "gstreamer1.0-libcamera" in refusal.message, refusal


def test_without_a_decoder(stage):
    clip = record(stage, "clip.mp4", MP4)
    plugins = stage.home / "plugins"
    plugins.mkdir()
    needed = "coreelements app playback typefindfunctions isomp4 rtsp videofilter videoconvert*"
    for name in needed.split():
        for plugin in LIBRARY_FOLDER.glob(f"gstreamer-1.0/libgst{name}.so"):
            (plugins / plugin.name).symlink_to(plugin)
    stage.environment |= {"GST_PLUGIN_SYSTEM_PATH": str(plugins), "XDG_CACHE_HOME": str(stage.home)}

    said = stage.command("serve", "--camera", clip, status=2)
    assert "H.264" in said and "install gstreamer1.0-libav" in said, said
    report = stage.command("doctor", "--camera", "demo")
    assert "install gstreamer1.0-libav" in report and "plugins-good" not in report, report

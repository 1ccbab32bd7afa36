"""PipeWire's cameras, directly and through the portal."""

import signal

from processes import until


def test_pipewire_camera_dies_and_is_not_replaced(stage, desktop):
    desktop.camera("other", "mjpeg")
    camera = desktop.camera("mine", properties='node.description="My camera" api.libcamera.location=back')
    desktop.camera("screen", properties="media.role=Screen")
    client = stage.serve()
    listed = client.call("listCameras")
    assert [entry["id"] for entry in listed] == ["pipewire:mine", "pipewire:other"], listed
    assert (listed[0]["name"], listed[0]["facing"]) == ("My camera", "back"), listed
    assert listed[0]["modes"] == [{"format": "YUYV", "width": 640, "height": 480, "fps": 30}], listed
    assert client.refusal("startCamera", {"device": "pipewire:absent"}).code == "no_camera"

    other = stage.connect()
    other.start(device="pipewire:other")
    client.start()
    assert (client.next_text(), other.next_text()) == ("mine", "other")
    assert client.controls() == {}
    for device in ("pipewire:mine", "pipewire:other"):
        stage.expect_colours(device)

    camera.kill()
    client.await_states("lost")
    assert "has gone" in client.states[0]["message"], client.states
    assert client.cameras("id") == ["pipewire:other"]
    desktop.camera("mine")
    client.await_recovery("lost", "back")
    assert client.next_text() == "mine" and "other" not in client.texts
    other.await_recovery()


def test_pipewire_itself_dies_and_hangs(stage, desktop):
    camera = desktop.camera("mine")
    client = stage.serve()
    client.start()
    desktop.pipewire.kill()
    camera.kill()
    client.await_states("lost")
    desktop.start_pipewire()
    desktop.camera("mine")
    client.await_recovery("lost", "back")

    desktop.wireplumber.kill()
    client.await_states("lost", "back", "lost")
    desktop.start_wireplumber()
    client.await_recovery("lost", "back", "lost", "back")

    client.call("stopCamera")
    desktop.pipewire.send_signal(signal.SIGSTOP)
    assert client.cameras("id") == ["pipewire:mine"]
    # The list has come while the question to PipeWire is still open.
    assert stage.capture_processes()
    desktop.pipewire.send_signal(signal.SIGCONT)
    client.start()


def test_pipewire_silent_mode_yields_to_the_next(stage, desktop):
    desktop.camera("mine", SILENT_MODE="1")
    client = stage.serve()
    assert [mode["width"] for mode in client.cameras("modes")[0]] == [640, 1280]
    client.start(width=1280, height=960)
    assert (client.next_text(), client.call("getPreviewWidth")) == ("mine", 640)


def test_pipewire_lists_a_webcam_once(stage, desktop):
    desktop.camera("by_v4l2", properties='object.path="v4l2:/dev/video7"')
    desktop.camera("by_libcamera", properties='object.path="libcamera:XHC0-1:1.0-046d:0825"')
    desktop.camera("csi", properties='object.path="libcamera:/base/imx708@1a"')
    assert stage.serve().cameras("id") == ["pipewire:by_v4l2", "pipewire:csi"]


def test_portal_refuses_and_allows(stage, desktop):
    camera = desktop.camera("mine", "mjpeg")
    desktop.confine()
    client = stage.serve()

    start = client.send("startCamera")
    until(lambda: "asked" in desktop.dialog_log.read_text(), "the dialog")
    assert stage.connect().cameras("id") == [] and not client.has_result(start)
    desktop.answer.write_text("no")
    refusals = [client.refusal_of(start), client.refusal("startCamera", {"device": "pipewire:mine"})]
    assert [refusal.code for refusal in refusals] == ["permission_denied"] * 2, refusals
    assert "privacy settings" in stage.command("doctor", status=2)

    desktop.forget_answer()
    desktop.answer.write_text("yes")
    client.start()
    assert client.next_text() == "mine"
    for process in (desktop.portal, camera):
        process.kill()
        process.wait()
    client.await_states("lost")
    desktop.camera("mine", "mjpeg")
    desktop.start_portal()
    client.await_recovery("lost", "back")
    assert desktop.dialog_log.read_text().count("asked") == 2

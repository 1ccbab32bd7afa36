"""What the C client passes on, and the bad messages and rings that it must outlast."""

import random

import card
from bridged.codec import encode, encode_success
from fake_daemon import ring
from probe import NULL, PROBE_TEXTURE, START, STOP, Probe
from rig import shared_memory, until


def test_client_relays_large_and_malformed_calls(rig):
    picture = card.draw(rig.folder / "card.ppm", (2001, 1501))
    file = (rig.folder / "card.ppm").read_bytes()
    rig.install("demo")
    probe = Probe(rig)
    call = encode("analyzeImage", {"bytes": file})
    assert len(call) > picture.width * picture.height
    assert card.TEXT.encode() in probe.result(probe.send(call))
    probe.expect_error(probe.send(bytes((64 << 20) + 1)), "limit_exceeded")
    for call in (
        b"",
        b"\7\xff",
        START[:-1],
        START + b"\0",
        STOP + b"\0",
        encode("configure") + b"\x0d\xfe\xff",
    ):
        probe.expect_error(probe.send(call), "bad_arguments")


def test_client_refuses_unsafe_rings(fake_daemon, probe):
    good, pin, wake = fake_daemon.ring_files()
    memory = fake_daemon.memory
    bad = [
        memory(ring(), is_sealed=False),
        memory(ring(version=2)),
        memory(ring(slot_bytes=17)),
        memory(b"B"),
    ]
    attempts = [[frames, pin, wake] for frames in bad] + [
        [good, memory(b""), wake],
        [good],
        [],
    ]
    call = probe.send(START)
    fake_daemon.accept()
    for files in attempts:
        fake_daemon.start()
        fake_daemon.answer("attach", NULL, files)
        probe.expect_error(call, "camera_error")
        fake_daemon.answer("stopCamera", NULL)
        assert not shared_memory(probe.pid)
        call = probe.send(START)
    fake_daemon.start()
    fake_daemon.answer("attach", NULL, [good, pin, wake])
    assert probe.result(call) == PROBE_TEXTURE
    probe.wait(lambda line: line.get("width") == 2, "the good ring's frame")


def test_client_in_portrait_moves_corners_and_relays_malformed_calls(rig, fake_daemon):
    probe = Probe(rig, PROBE_PORTRAIT="1")
    start = probe.send(START)
    fake_daemon.accept()
    for method, result in [("startCamera", 1), ("getPreviewWidth", 800), ("getPreviewHeight", 400)]:
        fake_daemon.answer(method, encode_success(result))
    fake_daemon.answer("attach", NULL, fake_daemon.ring_files())
    probe.result(start)
    fake_daemon.answer("configure", NULL)

    def place(event, x, y):
        return encode(event, [{"reason": "a\0b", "x3": x, "y3": y}])

    # The middle 200 of 800 columns fill a window of 400 x 800.
    for event in ("onScanHint", "onItems"):
        fake_daemon.event(place(event, 310, 50))
        probe.wait(
            lambda line, event=event: line.get("hex") == place(event, 20, 100).hex(), f"{event}, moved"
        )
    whole = encode("configure", {"scanWindow": [0, 0, 1, 1]})
    for call in [whole[:end] for end in range(len(encode("configure")), len(whole))] + [whole + b"\0"]:
        probe.send(call)
        assert fake_daemon.answer("configure", NULL) == call


def test_client_outlasts_nonsense_from_the_daemon(fake_daemon, probe):
    call = probe.send(START)
    fake_daemon.accept()
    chance = random.Random(1)
    events = [encode("onCameraState") + b"\x0d\1" + b"\x0c\1" * 100_000]
    for _ in range(2000):
        start = chance.choice([encode("onCameraState") + b"\x0d", encode("onBarcodeDetected"), b""])
        events.append(start + bytes(chance.choices([*range(16), 254, 255], k=chance.randrange(24))))
    for event in events:
        fake_daemon.event(event)
    until(
        lambda: [line["hex"] for line in probe.lines if "event" in line] == [e.hex() for e in events],
        "events",
    )
    with fake_daemon.writing:
        fake_daemon.link.sendall(b"\xff" * 12)
    probe.expect_error(call, "daemon_lost")

"""Frames from a real daemon's ring."""

import os

import pytest
from bridged import Disconnected, ProtocolError, Ring

WIDTH, HEIGHT, SHADES = 64, 48, 50


@pytest.fixture
def counting(bridged_daemon, tmp_path):
    """A started client. Every pixel of a frame has the grey of that frame's place in the clip."""
    clip = tmp_path / "clip.y4m"
    frames = (b"FRAME\n" + bytes([shade]) * (WIDTH * HEIGHT) for shade in range(SHADES))
    clip.write_bytes(
        f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F200:1 Cmono XCOLORRANGE=FULL\n".encode() + b"".join(frames)
    )
    client = bridged_daemon(clip).connect()
    client.start_camera(scanning=False)
    return client


def test_a_frame_has_the_pictures_colours(client):
    client.start_camera()
    frame = client.attach().next_frame()
    assert (frame.pixel(0, 0), frame.pixel(34, 34)) == ((0xFF, 0xE0, 0xC0), (0, 0, 0))
    with pytest.raises(IndexError):
        frame.pixel(frame.width, 0)


def test_frames_are_whole_and_in_order(counting):
    ring = counting.attach()
    frames = [ring.next_frame() for _ in range(40)]
    numbers = [frame.number for frame in frames]
    assert numbers == sorted(set(numbers))
    for frame in frames:
        shade = (frame.number - 1) % SHADES
        assert frame.pixels == bytes([shade, shade, shade, 255]) * (WIDTH * HEIGHT)


def test_a_reader_can_ask_for_smaller_frames(counting):
    frame = counting.attach(maxWidth=WIDTH // 2).next_frame()
    assert (frame.width, frame.height) == (WIDTH // 2, HEIGHT // 2)


def test_a_stopped_camera_ends_the_wait(counting):
    ring = counting.attach()
    counting.stop_camera()
    with pytest.raises(Disconnected, match="the ring has closed"):
        # The last frame may still be there.
        ring.next_frame()
        ring.next_frame()


def test_closing_leaves_no_descriptor_open(bridged_daemon, ticket):
    daemon = bridged_daemon(ticket)
    before = os.listdir("/proc/self/fd")
    with daemon.connect() as client:
        client.start_camera()
        client.attach().next_frame()
    assert os.listdir("/proc/self/fd") == before


def test_memory_that_could_shrink_is_refused(scripted):
    _, peer = scripted
    with open(os.memfd_create("unsealed"), "wb", buffering=0) as memory:
        memory.write(bytes(4096))
        with pytest.raises(ProtocolError, match="not sealed"):
            Ring([memory.fileno(), memory.fileno(), peer.socket.fileno()])

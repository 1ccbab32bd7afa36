"""Calls, errors and waits."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from bridged import CallError, Client, Disconnected, ProtocolError, UnknownMethod, WaitTimeout, wait_until
from bridged.codec import encode, encode_success
from bridged.connection import Message


def detection(*texts):
    return bytes(
        Message(encode("onBarcodeDetected", [{"format": "QR_CODE", "text": text} for text in texts]))
    )


def test_a_picture_is_read_from_its_path_or_its_bytes(client, ticket):
    for picture in (ticket, str(ticket), ticket.read_bytes()):
        assert [code["barcodeBytes"] for code in client.analyze_image(picture)] == [b"TICKET 42"]
    assert client.analyze_image(ticket, formats=["EAN_13"]) == []


def test_a_refusal_has_its_code_and_cure(bridged_daemon):
    client = bridged_daemon("v4l2:absent").connect()
    with pytest.raises(CallError, match=r"^no_camera: No camera available \(.+\)") as raised:
        client.start_camera()
    assert raised.value.code == "no_camera"
    with pytest.raises(UnknownMethod, match="dance"):
        client.call("dance")


def test_a_call_past_the_limit_gets_its_error_though_the_daemon_hangs_up(client):
    with pytest.raises(CallError, match="limit_exceeded"):
        client.analyze_image(bytes(65 << 20))
    with pytest.raises(Disconnected):
        client.call("getStatus")


def test_results_are_matched_to_their_calls(client):
    width, height = client.send("getPreviewWidth"), client.send("getPreviewHeight")
    assert client.result(height) == 1080
    assert client.has_result(width) and client.result(width) == 1920
    with pytest.raises(ValueError, match="no call"):
        client.result(width)


def test_a_timeout_says_what_came_instead(client):
    client.start_camera(report="once")
    wait_until(lambda: client.call("getStatus")["framesScanned"] > 1, "two scans")
    with pytest.raises(WaitTimeout, match=r"waited 0.1 s for the barcode 'TICKET 43'; .*TICKET 42"):
        client.wait_for_barcode("TICKET 43", timeout=0.1)
    assert client.wait_for_barcode(timeout=0)["text"] == "TICKET 42"


def test_a_wait_ends_though_events_keep_coming(client):
    client.start_camera()
    with pytest.raises(WaitTimeout, match="the camera state 'lost'"):
        client.wait_for_state("lost", timeout=0.2)


def test_a_wait_leaves_earlier_events_for_later(client):
    client.start_camera(stopAfterFirst=True)
    assert client.wait_for_state("stopped") == {"state": "stopped"}
    assert client.wait_for_event("onBarcodeDetected", bool)[0]["text"] == "TICKET 42"


def test_discarded_events_are_not_found(client):
    client.start_camera()
    client.wait_for_barcode()
    wait_until(lambda: client.call("getStatus")["framesScanned"] > 3, "more scans")
    client.stop_camera()
    client.discard_events()
    assert list(client.events()) == []


def test_each_barcode_of_a_frame_is_taken_once_even_after_a_hang_up(scripted):
    client, daemon = scripted
    daemon.socket.sendall(detection("a", "b", "a"))
    daemon.close()
    assert [client.wait_for_barcode(text)["text"] for text in "baa"] == ["b", "a", "a"]
    with pytest.raises(Disconnected):
        client.wait_for_barcode()


def test_a_timeout_within_a_message_loses_nothing(scripted):
    client, daemon = scripted
    call = client.send("getStatus")
    reply = bytes(Message.reply(encode_success("whole"), call))
    for byte in reply:
        with pytest.raises(WaitTimeout, match="the reply to getStatus"):
            client.result(call, timeout=0)
        daemon.socket.sendall(bytes([byte]))
    assert client.result(call) == "whole"


def test_a_large_call_gets_past_a_daemon_that_writes_before_it_reads(scripted):
    client, daemon = scripted
    large = "x" * (4 << 20)
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(client.send, "echo", large)
        daemon.socket.settimeout(client.timeout)
        daemon.socket.sendall(detection(large))
        assert daemon.receive(client.timeout).id == sent.result()
    assert client.wait_for_barcode()["text"] == large


def test_a_descriptor_goes_with_its_call(scripted, ticket):
    client, daemon = scripted
    with ticket.open("rb") as file:
        client.send("first")
        client.send("second", descriptors=[file.fileno()])
    first, second = daemon.receive(0), daemon.receive(0)
    assert first.descriptors == [] and os.path.samestat(os.fstat(second.descriptors[0]), ticket.stat())
    second.close_descriptors()


def test_nonsense_is_a_protocol_error(scripted):
    client, daemon = scripted
    daemon.socket.sendall(b"\xff" * 12)
    with pytest.raises(ProtocolError, match="not the header"):
        client.call("getStatus")


def test_a_missing_daemon_is_named(tmp_path):
    with pytest.raises(Disconnected, match="cannot connect to .*absent"):
        Client(tmp_path / "absent")


def test_wait_until_gives_the_result_or_says_what_it_waited_for():
    assert wait_until(iter([None, 0, "there"]).__next__, "the third", interval=0) == "there"
    with pytest.raises(WaitTimeout, match="^waited 0.01 s for the gate to open$"):
        wait_until(lambda: False, "the gate to open", timeout=0.01)

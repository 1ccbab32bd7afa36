"""These tests run against the installed package and a real daemon: `make test-python`."""

import socket
import subprocess

import pytest
from bridged import Client
from bridged.connection import Connection


@pytest.fixture
def ticket(tmp_path):
    path = tmp_path / "ticket.png"
    zint = ["zint", "--barcode=QRCODE", "--data=TICKET 42", "--scale=4", "--quietzones", "--bg=FFE0C0"]
    subprocess.run([*zint, f"--output={path}"], check=True)
    return path


@pytest.fixture
def client(bridged_daemon, ticket):
    return bridged_daemon(ticket).connect()


@pytest.fixture
def scripted(tmp_path_factory):
    """A client, and the other end of its connection for the test to play."""
    path = tmp_path_factory.mktemp("peer") / "socket"
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(path))
        listener.listen()
        with Client(path) as client, listener.accept()[0] as link:
            yield client, Connection(link)

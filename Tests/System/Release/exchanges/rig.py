"""Performs the steps of an exchange on a real daemon, alike for recording and for playing."""

import grp
import os
import shlex
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from peer import PATIENCE_SECONDS, Peer
from processes import await_listening

# "do" names a method of Rig, "note" is for people, "seen" is what it gave, and the rest are its arguments.
Step = dict[str, Any]

RECORDINGS = Path(__file__).resolve().parent / "recorded"
UNIT = RECORDINGS.parents[4] / "packaging/bridged.service.in"
# Root could otherwise open a file that has no permissions.
AS_PLAIN_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []


class Rig:
    def __init__(self, program: Path) -> None:
        self._program = str(program.resolve())
        self._temporary = tempfile.TemporaryDirectory(prefix="bridged-test-", dir="/tmp")
        self._folder = Path(self._temporary.name)
        self._socket = self._folder / "bridged.sock"
        self._environment = {**os.environ, "BRIDGED_SOCKET": str(self._socket)}
        self._daemon: subprocess.Popen[bytes] | None = None
        self._clients: dict[str, Peer] = {}

    def close(self) -> None:
        for client in self._clients.values():
            client.close()
        if self._daemon:
            self._daemon.kill()
            self._daemon.wait()
        self._temporary.cleanup()

    def perform(self, step: Step) -> Any:
        arguments = {key: value for key, value in step.items() if key not in ("do", "note", "seen")}
        return getattr(self, step["do"])(**arguments)

    def write(self, file: str, data: str) -> None:
        path = self._folder / file
        path.parent.mkdir(exist_ok=True)
        draft = self._folder / "draft"
        draft.write_bytes(bytes.fromhex(data))
        draft.replace(path)

    def truncate(self, file: str) -> None:
        os.truncate(self._folder / file, 0)

    def forbid(self, file: str) -> None:
        (self._folder / file).chmod(0)

    def serve(self, env: str) -> None:
        """Starts the daemon as today's systemd unit would, with this line in bridged.env."""
        unit = UNIT.read_text().splitlines()
        if "EnvironmentFile=-%E/bridged.env" not in unit:
            raise ValueError("the unit does not read bridged.env")
        (command,) = (line.removeprefix("ExecStart=") for line in unit if line.startswith("ExecStart="))
        name, value = env.replace("@GROUP@", grp.getgrgid(os.getegid()).gr_name).split("=", 1)
        arguments = shlex.split(command)[1:]
        log = self._folder / "log"
        with log.open("w") as errors:
            self._daemon = subprocess.Popen(
                [*AS_PLAIN_USER, self._program, *arguments],
                cwd=self._folder,
                env=self._environment | {name: value},
                stderr=errors,
            )
        await_listening(self._daemon, log)

    def run(self, arguments: list[str]) -> dict[str, Any]:
        done = subprocess.run(
            [self._program, *arguments],
            cwd=self._folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        return {"status": done.returncode, "output": done.stdout.splitlines()}

    def send(self, client: str, data: str) -> None:
        if client not in self._clients:
            self._clients[client] = Peer(self._socket)
        self._clients[client].connection.send(bytes.fromhex(data), PATIENCE_SECONDS)

    def reply(self, client: str) -> str:
        connection = self._clients[client]
        return connection.take(connection.replies).hex()

    def event(self, client: str) -> str:
        connection = self._clients[client]
        return connection.take(connection.events).hex()

    def ring(self, client: str) -> dict[str, Any]:
        return self._clients[client].read_ring()

    def stop_sending(self, client: str) -> None:
        self._clients[client].connection.socket.shutdown(socket.SHUT_WR)

    def rest(self, client: str) -> list[str]:
        return [raw.hex() for raw in self._clients[client].take_rest()]

"""A private folder and socket for one case, with the programs that it starts."""

import contextlib
import functools
import json
import os
import re
import shlex
import signal
import subprocess
import threading
from pathlib import Path

from bridged import Client, ring, wait_until

# The first case that draws text waits for Mesa to compile its shaders, which took 20 s on a busy machine.
PATIENCE_SECONDS = 60

until = functools.partial(wait_until, timeout=PATIENCE_SECONDS, interval=0.02)


def descriptors(pid):
    names = []
    for entry in Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            names.append(os.readlink(entry))
    return names


def shared_memory(pid):
    """The process's mappings of rings and pins, and its descriptors for them."""
    lines = Path(f"/proc/{pid}/maps").read_text().splitlines() + descriptors(pid)
    return [line for line in lines if "memfd:bridged-" in line]


def frame_widths(pid):
    """The width of the newest frame in each ring that the process has mapped."""
    widths = set()
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            # The ring may be gone by now.
            with contextlib.suppress(OSError):
                header = (
                    os.pread(memory.fileno(), 1024, int(line.split("-")[0], 16))
                    if "memfd:bridged-" in line
                    else b""
                )
                if header.startswith(ring.MAGIC):
                    slot = header[ring.LATEST_OFFSET]
                    _, _, width, _ = ring.SLOT.unpack_from(header, ring.SLOTS_OFFSET + ring.SLOT.size * slot)
                    widths.add(width)
    return widths


def is_running(pid):
    """A zombie counts, so that one left unreaped is noticed."""
    return Path(f"/proc/{pid}").exists()


class Program:
    """A child that reports in lines of JSON."""

    def __init__(self, rig, path, **environment):
        self.rig, self.log = rig, rig.folder / f"{path.name}-{len(rig.programs)}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=rig.environment | environment,
            )
        self.pid, self.lines, self.last_id = self.process.pid, [], 0
        rig.programs.append(self)
        threading.Thread(target=self._read, daemon=True).start()
        self.wait(lambda line: "ready" in line, "the program to start")

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(json.loads(line) if line.startswith(b"{") else {"other": line})

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def wait(self, matches, what, since=0):
        def found():
            assert self.process.poll() is None, f"the program ended while waiting for {what}"
            return next(filter(matches, self.lines[since:]), None)

        return until(found, what)

    def reply(self, call):
        return self.wait(lambda line: line.get("id") == call, f"reply {call}")

    def kill(self):
        self.rig.programs.remove(self)
        self.process.kill()
        self.process.wait()

    def finish(self):
        try:
            self.process.stdin.close()
            status = self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
        log = self.log.read_text()
        # The engine's accessibility code complains whenever there is no desktop session.
        assert status == 0 and not re.search("(?<!Atk-)CRITICAL", log), f"exit status {status}\n{log}"


class Rig:
    """`program` is the daemon, with its libraries beside it. `bundle` is what engine.sh has built."""

    def __init__(self, folder, program, bundle, display):
        self.folder, self.program, self.bundle = folder, program, bundle
        self.socket = self.folder / "socket"
        self.programs = []
        (self.folder / "bin").mkdir()
        self.environment = {
            "DISPLAY": display,
            "HOME": str(self.folder),
            "PATH": str(self.folder / "bin"),
            "BRIDGED_SOCKET": str(self.socket),
            "XDG_RUNTIME_DIR": str(self.folder),
            # GStreamer takes seconds to list its plugins, so the cases share its list.
            "GST_REGISTRY": str(bundle / "gstreamer-registry.bin"),
        }

    def close(self):
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(self._end_daemon)
            for program in self.programs:
                cleanup.callback(program.finish)

    def _end_daemon(self):
        with contextlib.suppress(IndexError, FileNotFoundError, ProcessLookupError):
            if str(self.socket).encode() in Path(f"/proc/{self.daemon}/environ").read_bytes():
                os.kill(self.daemon, signal.SIGKILL)

    def install(self, *cameras, folder="bin"):
        """Provides a `bridged` for the client to start: the real one, given these cameras."""
        flags = shlex.join(word for camera in cameras for word in ("--camera", str(camera)))
        draft = self.folder / "draft"
        libraries, program = shlex.quote(str(self.program.parent)), shlex.quote(str(self.program))
        draft.write_text(
            f"#!/bin/sh\necho $$ >>{self.folder}/pids\nexport LD_LIBRARY_PATH={libraries}\n"
            f'exec {program} "$@" {flags}\n'
        )
        draft.chmod(0o755)
        draft.rename(self.folder / folder / "bridged")

    def uninstall(self):
        (self.folder / "bin/bridged").unlink()

    @property
    def daemon(self):
        return int((self.folder / "pids").read_text().split()[-1])

    def run(self, *arguments):
        """The output of a `bridged` command."""
        command = [self.program, *arguments]
        environment = self.environment | {"LD_LIBRARY_PATH": str(self.program.parent)}
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    def status(self):
        with Client(self.socket, timeout=PATIENCE_SECONDS) as client:
            return client.call("getStatus")

    def expect_released(self, program):
        """The daemon has a ring for exactly as long as its camera is open."""
        until(lambda: not shared_memory(self.daemon), "the daemon to close the camera")
        until(lambda: not shared_memory(program.pid), "the client to let go of the ring")

    def let_pass(self, counter, frames):
        """Waits until one of the daemon's counts of frames has grown by so many."""
        before = self.status()[counter]
        until(lambda: self.status()[counter] >= before + frames, counter)

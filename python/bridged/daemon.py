"""A daemon of one's own, whose cameras are files."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from .client import Client
from .errors import DaemonError
from .waiting import DEFAULT_TIMEOUT, wait_until

# A daemon starts within milliseconds, and every test waits for it.
START_POLL_SECONDS: float = 0.005


class Daemon:
    """Runs `bridged serve` on a private socket until `close`. A camera is anything that `--camera` takes."""

    def __init__(
        self,
        *cameras: str | os.PathLike[str],
        program: str | os.PathLike[str] = "bridged",
        flags: Sequence[str] = (),
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        if not cameras:
            raise ValueError('name a camera, such as a picture or "demo", or it would use the machine\'s own')
        executable = shutil.which(program)
        if executable is None:
            raise DaemonError(f"there is no program {os.fspath(program)!r}: install bridged or give its path")
        self.timeout: float = timeout
        self._resources: contextlib.ExitStack = contextlib.ExitStack()
        # Not under $TMPDIR, which may be too long for the 107 bytes of a socket's path.
        folder = self._resources.enter_context(tempfile.TemporaryDirectory(prefix="bridged-", dir="/tmp"))
        self.socket_path: Path = Path(folder, "bridged.sock")
        self._log_path: Path = Path(folder, "log")
        self._last_log: str = ""
        self._command: list[str] = [executable, "serve", f"--socket={self.socket_path}", *flags]
        self._command += [f"--camera={os.fspath(camera)}" for camera in cameras]
        self._process: subprocess.Popen[bytes] | None = None
        try:
            self.start()
        except BaseException:
            self._resources.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int:
        if self._process is None:
            raise DaemonError("the daemon is not running")
        return self._process.pid

    @property
    def log(self) -> str:
        """All that it has printed, also after `close`."""
        with contextlib.suppress(FileNotFoundError):
            self._last_log = self._log_path.read_text(errors="replace")
        return self._last_log

    def connect(self) -> Client:
        """A new client, which `close` closes too."""
        return self._resources.enter_context(Client(self.socket_path, timeout=self.timeout))

    def start(self) -> None:
        """Returns once it listens. After `stop` or `kill`, this brings it back on the same socket."""
        if self._process is not None:
            raise DaemonError("the daemon has been started already")
        earlier = len(self.log)
        with self._log_path.open("ab") as log:
            process = subprocess.Popen(self._command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        self._process = process

        def is_listening() -> bool:
            if process.poll() is not None:
                raise self._error(f"did not start: it {_describe(process.returncode)}")
            return "listening at" in self.log[earlier:]

        try:
            wait_until(is_listening, "the daemon to start", timeout=self.timeout, interval=START_POLL_SECONDS)
        except BaseException:
            self.kill()
            raise

    def kill(self) -> None:
        """Ends it as a crash would."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            self._process = None

    def stop(self) -> None:
        """Asks it to exit. It is a `DaemonError` if it does not, or has crashed in the meantime."""
        if self._process is None:
            return
        try:
            self._process.terminate()
            status = self._process.wait(self.timeout)
        except subprocess.TimeoutExpired:
            raise self._error(f"did not stop within {self.timeout:g} s, and was killed") from None
        finally:
            self.kill()
        if status != 0:
            raise self._error(_describe(status))

    def close(self) -> None:
        """Stops it, closes its clients and removes its socket."""
        with self._resources:
            try:
                self.stop()
            finally:
                self._last_log = self.log

    def _error(self, what: str) -> DaemonError:
        return DaemonError(f"the daemon {what}\n{self.log}".rstrip())


def _describe(status: int) -> str:
    if status < 0:
        return f"died of signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"

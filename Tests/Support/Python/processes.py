"""Running and waiting for programs, for the tests of real cameras."""

import functools
import subprocess

from bridged import wait_until

# Only a broken test waits this long.
PATIENCE_SECONDS = 40

until = functools.partial(wait_until, timeout=PATIENCE_SECONDS)


def run(*command, status=0, **options):
    """What a command prints, on either stream. It must exit with `status`, unless that is None."""
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=2 * PATIENCE_SECONDS, **options
    )
    output = done.stdout.decode()
    assert status in (None, done.returncode), f"{command} exited with {done.returncode}: {output}"
    return output


def spawn(cleanup, log, *command, **options):
    """Starts a program that prints into the file `log`, and is killed when the ExitStack `cleanup` closes."""
    with log.open("w") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file, **options)
    cleanup.callback(process.wait)
    cleanup.callback(process.kill)
    return process


def await_listening(daemon, log):
    until(lambda: "listening at" in log.read_text() or daemon.poll() is not None, "the daemon")
    assert daemon.poll() is None, log.read_text()


def camera_flags(cameras):
    return [word for camera in cameras for word in ("--camera", str(camera))]

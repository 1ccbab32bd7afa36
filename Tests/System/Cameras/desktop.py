"""A private D-Bus, PipeWire, WirePlumber and camera portal."""

import re
from pathlib import Path

from processes import until
from stage import PARTS, PYTHON, SIZE

APP = "org.example.Scanner"
DIALOG = "org.freedesktop.impl.portal.desktop.test"


class Desktop:
    def __init__(self, stage):
        self._stage = stage
        self.answer = stage.home / "answer"
        # A bus that starts no service by itself.
        standard = Path("/usr/share/dbus-1/session.conf").read_text()
        configuration = stage.home / "bus.conf"
        configuration.write_text(re.sub(r".*(servicedir|<include).*\n", "", standard))
        address = stage.environment["DBUS_SESSION_BUS_ADDRESS"]
        stage.spawn("bus", "dbus-daemon", f"--config-file={configuration}", f"--address={address}")
        until((stage.home / "bus").exists, "the bus")
        self._start_service(
            "org.freedesktop.impl.portal.PermissionStore", "/usr/libexec/xdg-permission-store"
        )
        self.start_pipewire()

    def start_pipewire(self):
        self.pipewire, _ = self._stage.spawn("pipewire", "pipewire")
        until(lambda: "core.name" in self._stage.run("pw-cli", "info", "0", status=None), "PipeWire")
        self.start_wireplumber()

    def start_wireplumber(self):
        # It must not find the machine's own cameras and sound cards.
        hidden = ["bwrap", "--bind", "/", "/", "--dev", "/dev", "--die-with-parent"]
        self.wireplumber, _ = self._stage.spawn("wireplumber", *hidden, "wireplumber")
        until(lambda: "WirePlumber" in self._stage.run("pw-cli", "ls", "Client"), "WirePlumber")

    def camera(self, name, encoding="yuy2", properties="", **variables):
        """A camera that shows a code of its own name."""
        frame = self._stage.picture(name)
        if encoding == "yuy2":
            frame = self._as_yuy2(frame)
        command = [self._stage.work / "bin" / "pipewire_camera", name, encoding, *map(str, SIZE), frame]
        process, _ = self._stage.spawn(name, *command, PIPEWIRE_PROPS=f"{{ {properties} }}", **variables)
        until(lambda: f"{name}:" in self._stage.run("pw-link", "--output"), name)
        return process

    def confine(self):
        """From now on bridged runs as a Flatpak does, with no way to PipeWire but the portal."""
        stage = self._stage
        portals = stage.home / "portals"
        portals.mkdir()
        (portals / "test.portal").write_text(
            f"[portal]\nDBusName={DIALOG}\nUseIn=test\nInterfaces=org.freedesktop.impl.portal.Access;\n"
        )
        _, self.dialog_log = self._start_service(DIALOG, PYTHON, PARTS / "dialog.py", self.answer)
        self.start_portal()
        info = stage.home / "flatpak-info"
        info.write_text(f"[Application]\nname={APP}\n[Instance]\ninstance-id=1\n")
        instance = stage.home / ".flatpak" / "1"
        instance.mkdir(parents=True)
        (instance / "bwrapinfo.json").write_text('{"child-pid": 1}')
        stage.sandbox = ["bwrap"]
        for folder in Path("/").iterdir():
            if folder.is_dir():
                stage.sandbox += ["--bind", folder, folder]
        stage.sandbox += ["--dev", "/dev", "--ro-bind", info, "/.flatpak-info"]
        stage.sandbox += ["--setenv", "PIPEWIRE_REMOTE", str(stage.home / "no-such-socket")]

    def start_portal(self):
        self.portal, _ = self._start_service(
            "org.freedesktop.portal.Desktop",
            "/usr/libexec/xdg-desktop-portal",
            XDG_CURRENT_DESKTOP="test",
            XDG_DESKTOP_PORTAL_DIR=str(self._stage.home / "portals"),
        )

    def forget_answer(self):
        self.answer.unlink()
        store = "org.freedesktop.impl.portal.PermissionStore"
        path = "/" + store.replace(".", "/")
        self._send(store, path, f"{store}.Delete", "string:devices", "string:camera")

    def _send(self, destination, *message):
        return self._stage.run("dbus-send", "--session", "--print-reply", f"--dest={destination}", *message)

    def _start_service(self, name, *command, **variables):
        started = self._stage.spawn(name, *command, **variables)
        question = ("org.freedesktop.DBus", "/", "org.freedesktop.DBus.NameHasOwner", f"string:{name}")
        until(lambda: "boolean true" in self._send(*question), name)
        return started

    def _as_yuy2(self, jpeg):
        raw = jpeg.with_suffix(".yuy2")
        steps = "! jpegdec ! videoconvert ! video/x-raw,format=RGB"
        steps += " ! videoconvert ! video/x-raw,format=YUY2,colorimetry=bt601 ! filesink"
        self._stage.run("gst-launch-1.0", "filesrc", f"location={jpeg}", *steps.split(), f"location={raw}")
        return raw

#!/bin/sh
# Stops the units of every user whose service manager runs. An upgrade leaves a daemon to its clients.
set -e
if [ "$1" = remove ] && [ -z "${DPKG_ROOT:-}" ] && [ -d /run/systemd/system ]; then
  deb-systemd-invoke --user stop bridged.socket bridged.service >/dev/null || true
fi

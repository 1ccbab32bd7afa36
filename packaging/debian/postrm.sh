#!/bin/sh
set -e
if [ "$1" = purge ]; then
  deb-systemd-helper --user purge bridged.socket >/dev/null || true
fi

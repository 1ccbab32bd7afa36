#!/bin/sh
# Enables the socket for every user, unless the administrator has disabled it since the last install.
set -e
if [ "$1" = configure ]; then
  action=update-state
  if deb-systemd-helper --quiet --user was-enabled bridged.socket; then action=enable; fi
  deb-systemd-helper --user "$action" bridged.socket >/dev/null || true
fi

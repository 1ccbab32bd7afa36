#!/bin/bash
# Builds the plugin and the test app, and runs the tests. Run it through inside.sh.
#   engine.sh DAEMON_FOLDER WORK_FOLDER [PYTEST_ARGUMENT]...
set -euo pipefail
here=$(dirname "$(realpath "$0")")
daemon=$1 work=$2
shift 2

# GStreamer's plugins here need the newer of two libraries with one name.
for library in "$daemon"/lib*; do
  [ ! -e "/usr/lib/$(uname -m)-linux-gnu/${library##*/}" ] || rm "$library"
done

cmake -S "$here/runner" -B "$work" --log-level=WARNING -DPACKAGE="$(realpath "$here/../../../flutter/bridged")"
make --silent -C "$work" >/dev/null

if [ ! -e "$work/lib/libapp.so" ] ||
  [ -n "$(find "$here/app" "$here"/../../../flutter/{bridged/{lib,example/lib},camera_bridged/lib} -newer "$work/lib/libapp.so")" ]; then
  "$here/compile.sh" packages "$work"
  "$here/compile.sh" app "$work" "$here/app/main.dart"
fi

# The tests mostly wait, so two run at a time.
cd "$here"
exec python3 -B -m pytest --numprocesses=2 --maxschedchunk=1 --bridged="$daemon/bridged" --bundle="$work" "$@"

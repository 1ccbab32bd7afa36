#!/bin/bash
# Builds the plugin and the test app, and runs the cases under Xvfb. Run it through inside.sh.
#   engine.sh DAEMON_FOLDER WORK_FOLDER [CASE]...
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

# The cases mostly wait, so two run at a time, each on a screen of its own.
runs=()
for share in 0 1; do
  DAEMON=$daemon BUNDLE=$work xvfb-run -n $((200 + 100 * share)) -a -s '-screen 0 960x960x24 -noreset' \
    python3 -B "$here/main.py" "$share" 2 "$@" &
  runs+=($!)
done
status=0
for run in "${runs[@]}"; do wait "$run" || status=1; done
exit "$status"

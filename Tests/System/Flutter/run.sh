#!/bin/bash
# Tests the Dart packages, the plugin and its C client with Flutter from Debian unstable. With arguments for pytest,
# such as `-k NAME` or `test_engine.py`, it leaves out the Dart packages' own tests.
#   run.sh BRIDGED WORK_FOLDER [PYTEST_ARGUMENT]...
set -euo pipefail
here=$(dirname "$(realpath "$0")")
bridged=$(realpath "${1:?usage: run.sh BRIDGED WORK_FOLDER [PYTEST_ARGUMENT]...}") work=$(realpath -m "$2")
shift 2

# The daemon is built for this machine, so its libraries go with it. The C library must match the loader.
rm -rf "$work/daemon"
mkdir -p "$work/daemon"
cp "$bridged" "$work/daemon/bridged"
ldd "$bridged" | awk '$3 ~ /^\// && $1 !~ /^lib(c|m|dl|rt|pthread)\.so/ { print $3 }' |
  xargs cp --target-directory="$work/daemon"

inside() { "$here/inside.sh" --bind "$work" -- "$@"; }

status=0
if (($# == 0)); then
  inside "$here/dart.sh" "$work/dart" >"$work/dart.log" 2>&1 &
  dart=$!
fi
inside "$here/engine.sh" "$work/daemon" "$work/engine" "$@" || status=1
if (($# == 0)); then
  wait "$dart" || status=1
  cat "$work/dart.log"
fi
exit "$status"

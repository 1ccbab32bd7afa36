#!/bin/bash
# Compiles the Swift of the release's manual against the modules of a build, from outside their package.
#   check.sh CHECKOUT/.build/CONFIGURATION
set -euo pipefail
shopt -s nullglob
here=$(dirname "$0") build=$1
status=0

flags=(-I "$build/Modules")
# SwiftPM writes a module map for each C target that has none of its own.
for map in "$build"/C[A-Z]*.build/module.modulemap "$here"/../../../../Sources/Shims/*/{,include/}module.modulemap; do
  flags+=(-Xcc "-fmodule-map-file=$(realpath "$map")")
done

# One at a time, so that each sees only what its own product exports.
for client in "$here"/Uses*.swift; do
  if swiftc -typecheck -parse-as-library -swift-version 6 "${flags[@]}" "$client"; then
    echo "ok   ${client##*/}"
  else
    echo "FAIL ${client##*/}"
    status=1
  fi
done
exit "$status"

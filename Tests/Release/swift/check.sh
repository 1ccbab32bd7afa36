#!/bin/bash
# Compiles the release's Swift clients against the modules of a build, from outside their package.
#   check.sh CHECKOUT/.build/CONFIGURATION
set -euo pipefail
here=$(dirname "$0")
mapfile -t flags < <("$here/module-flags.sh" "$1")
status=0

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

#!/bin/bash
# Prints, one a line, the compiler's flags for importing the modules of a build.
#   module-flags.sh CHECKOUT/.build/CONFIGURATION
set -euo pipefail
shopt -s nullglob
build=$1
checkout=$(dirname "$(dirname "$build")")

printf '%s\n' -I "$build/Modules"
# SwiftPM writes a module map for each C target that has none of its own.
for map in "$build"/C[A-Z]*.build/module.modulemap "$checkout"/Sources/Shims/*/{,include/}module.modulemap; do
  printf '%s\n' -Xcc "-fmodule-map-file=$map"
done

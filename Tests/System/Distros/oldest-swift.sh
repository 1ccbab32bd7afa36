#!/bin/bash
# Builds and tries the daemon with the oldest Swift that Package.swift allows. Run it through with-swift.sh.
set -euo pipefail
oldest=$(sed -n '1s/.*swift-tools-version: *//p' Package.swift)
version=$(swift --version 2>&1 | sed -n 's/.*Swift version \([0-9.]*\).*/\1/p')
if [[ $version. != "$oldest".* ]]; then
  echo "oldest-swift.sh: this Debian has Swift $version, so $oldest cannot be tested here; raise the floor" >&2
  exit 1
fi

make --silent build
.build/release/bridged doctor --camera demo
Tests/System/Distros/values.sh

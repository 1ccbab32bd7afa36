#!/bin/bash
# Cross-builds the value tests and runs them under QEMU. Run it through `with-swift.sh sid`.
#   arm64-values.sh [OPTION of Swift Testing]...
set -euo pipefail
scripts/need-packages.sh qemu-user zint imagemagick
Tests/Distros/keep-value-tests.sh
packaging/arm64/build.sh shared --build-tests --disable-xctest

qemu-aarch64 -L /arm64 -E LD_LIBRARY_PATH=/arm64/usr/lib/swift/linux \
  .build/arm64/debug/bridgedPackageTests.xctest --testing-library swift-testing "$@"

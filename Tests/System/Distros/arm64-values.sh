#!/bin/bash
# Cross-builds the value tests and runs them under QEMU. Run it through `with-swift.sh sid`.
#   arm64-values.sh [OPTION of Swift Testing]...
set -euo pipefail
scripts/need-packages.sh qemu-user zint imagemagick
packaging/arm64/sysroot.sh
Tests/System/Distros/prepare.sh
packaging/arm64/build.sh shared --build-tests --disable-xctest

# The one test with a time limit says nothing under emulation, and the suites that scan video are too slow there.
skipped='InLinearTime|BoundedWorkTests|HintTests|PoolingTests|StreamTests'
qemu-aarch64 -L /arm64 -E LD_LIBRARY_PATH=/arm64/usr/lib/swift/linux \
  .build/arm64/debug/bridgedPackageTests.xctest --testing-library swift-testing --skip "$skipped" "$@"

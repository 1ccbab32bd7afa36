#!/bin/bash
# Runs the tests of what the scanner reads, with this Debian release's zxing-cpp. Run it through with-swift.sh.
#   values.sh [OPTION of swift test]...
set -euo pipefail
make --silent build-packages
scripts/need-packages.sh zint imagemagick
dpkg-query --show libzxing-dev
swift --version

Tests/System/Distros/prepare.sh
swift test "$@"

#!/bin/bash
# Cross-builds the bundle for arm64. Run it through `with-swift.sh sid`.
#   bundle.sh FOLDER
set -euo pipefail
scripts/need-packages.sh gcc-aarch64-linux-gnu patchelf
packaging/arm64/build.sh static -c release --product bridged
packaging/bundle.sh .build/arm64/release/bridged "$1" /arm64

#!/bin/bash
# `swift build` for arm64, into .build/arm64. Run it through `with-swift.sh sid`.
#   build.sh static|shared [OPTION of swift build]...      the first word is the kind of Swift runtime
set -euo pipefail
packaging/arm64/sysroot.sh

runtime=(-Xswiftc -resource-dir -Xswiftc /arm64/usr/lib/swift)
[ "$1" = shared ] || runtime=(-Xswiftc -resource-dir -Xswiftc /arm64/usr/lib/swift_static --static-swift-stdlib)

# --sdk reaches only the C compiler.
swift build --scratch-path .build/arm64 --triple aarch64-unknown-linux-gnu --sdk /arm64 \
  -Xswiftc -sdk -Xswiftc /arm64 -Xswiftc -use-ld=lld "${runtime[@]}" "${@:2}"

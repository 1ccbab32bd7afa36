#!/bin/bash
# Makes with-swift.sh's copy of the checkout ready to build the value tests, and only those.
set -euo pipefail
[ "$PWD" = /root/bridged ] || { echo "prepare.sh: run it through with-swift.sh" >&2 && exit 1; }

# Debian's Swift lacks a library that SwiftPM's test runner links and does not use. An empty archive will do.
for runtime in /usr/libexec/swift/lib/swift/linux /arm64/usr/lib/swift/linux; do
  [ ! -d "$runtime" ] || echo '!<arch>' >"$runtime/lib_Testing_Foundation.a"
done

# SwiftPM would otherwise build every target.
cat >>Package.swift <<'SWIFT'

let valueTests: Set<String> = ["BarcodeModelTests", "BarcodeScannerTests", "SymbologiesTests"]
package.targets.removeAll { $0.type == .executable || ($0.isTest && !valueTests.contains($0.name)) }
package.targets.removeAll { ["CameraHost", "FuzzTargets"].contains($0.name) }
package.products = []
SWIFT

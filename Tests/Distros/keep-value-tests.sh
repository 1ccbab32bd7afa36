#!/bin/bash
# Cuts the manifest of with-swift.sh's copy down to the value tests, as SwiftPM would otherwise build every target.
set -euo pipefail
[ "$PWD" = /root/bridged ] || { echo "keep-value-tests.sh: run it through with-swift.sh" >&2 && exit 1; }

cat >>Package.swift <<'SWIFT'

let valueTests: Set<String> = ["BarcodeModelTests", "BarcodeScannerTests", "SymbologiesTests"]
package.targets.removeAll { $0.type == .executable || ($0.isTest && !valueTests.contains($0.name)) }
package.targets.removeAll { ["CameraHost", "FuzzTargets"].contains($0.name) }
package.products = []
SWIFT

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

@MainActor func needs(of name: String) -> [String] {
  guard let target = package.targets.first(where: { $0.name == name }) else { return [] }
  var names = [name]
  for case .byNameItem(let dependency, _) in target.dependencies { names += needs(of: dependency) }
  return names
}
let kept = ["BarcodeModelTests", "BarcodeScannerTests", "SymbologiesTests"].flatMap { needs(of: $0) }
package.targets.removeAll { !kept.contains($0.name) }
package.products = []
SWIFT

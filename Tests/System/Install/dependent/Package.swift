// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "dependent",
  dependencies: [.package(url: Context.environment["BRIDGED_URL"] ?? "", from: "1.0.0")],
  targets: [
    .executableTarget(name: "dependent", dependencies: [.product(name: "BarcodeScanner", package: "bridged")])
  ]
)

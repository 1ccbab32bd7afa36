// swift-tools-version: 6.2
import PackageDescription

/// Unoptimised, the pixel loops run hundreds of times slower, which would make debug builds useless. Generic ones
/// are specialised only in a whole module, and with threads the compiler still gives an object for each file.
let alwaysOptimised: [SwiftSetting] = [
  .unsafeFlags(
    ["-O", "-whole-module-optimization", "-disable-batch-mode", "-num-threads", "2"],
    .when(configuration: .debug))
]

func unitTests(of module: String, with others: [Target.Dependency] = []) -> Target {
  .testTarget(
    name: "\(module)Tests", dependencies: [.byName(name: module), "TestSupport"] + others,
    path: "Tests/Unit/\(module)")
}

let package = Package(
  name: "bridged",
  products: [
    .executable(name: "bridged", targets: ["bridged"]),
    .library(name: "ChannelCodec", targets: ["ChannelCodec"]),
    .library(name: "BridgeClient", targets: ["BridgeClient"]),
    .library(name: "BarcodeScanner", targets: ["BarcodeScanner"]),
  ],
  targets: [
    .target(name: "ChannelCodec"),
    .target(name: "Posix", dependencies: ["CPosix"]),
    .target(name: "Sandbox", dependencies: ["Posix", "CSandbox"]),
    .target(name: "TextureSink", dependencies: ["Posix", "CRing"]),
    .target(name: "Pixels", dependencies: ["CImaging", "CPictures"], swiftSettings: alwaysOptimised),
    .target(
      name: "Documents", dependencies: ["CDocuments", "CImaging", "Pixels", "Posix"],
      swiftSettings: alwaysOptimised),
    .target(
      name: "CameraHost", dependencies: ["ChannelCodec", "Posix", "Pixels", "TextureSink", "CV4L2"],
      swiftSettings: alwaysOptimised),
    .target(
      name: "GStreamerCapture", dependencies: ["BridgeProtocol", "CameraHost", "CGStreamer", "Sandbox"]),
    .target(name: "BarcodeModel", swiftSettings: alwaysOptimised),
    .target(name: "Items", dependencies: ["BarcodeModel", "ChannelCodec"], swiftSettings: alwaysOptimised),
    .target(name: "Symbologies", dependencies: ["BarcodeModel", "CZXing"], swiftSettings: alwaysOptimised),
    .target(
      name: "BarcodeScanner",
      dependencies: ["BarcodeModel", "Pixels", "Symbologies", "CKernels", "CZBar", "CZXing"],
      swiftSettings: alwaysOptimised),
    .target(name: "BridgeProtocol", dependencies: ["BarcodeModel", "ChannelCodec", "Posix"]),
    .target(name: "BridgeClient", dependencies: ["BridgeProtocol", "Posix", "TextureSink"]),
    .executableTarget(
      name: "bridged",
      dependencies: [
        "BarcodeScanner", "BridgeClient", "CameraHost", "Documents", "GStreamerCapture", "Items", "Sandbox",
      ]),
    .executableTarget(
      name: "bridged-bench", dependencies: ["BridgeClient", "CameraHost", "CImaging", "TestSupport"],
      path: "Benchmarks", exclude: ["Ablation", "Items", "Scanner"]),
    .executableTarget(name: "bridged-ablate", dependencies: ["BarcodeScanner"], path: "Benchmarks/Ablation"),

    .target(name: "CPosix", path: "Sources/Shims/CPosix"),
    // Inside the plugin, which must build from its own folder alone.
    .target(name: "CRing", path: "flutter/bridged/linux/ring"),
    .target(name: "CKernels", path: "Sources/Shims/CKernels", cSettings: [.unsafeFlags(["-O2"])]),
    .target(
      name: "CPictures", path: "Sources/Shims/CPictures", cSettings: [.unsafeFlags(["-O2"])],
      linkerSettings: [.linkedLibrary("tiff"), .linkedLibrary("gif")]),
    .target(name: "CSandbox", path: "Sources/Shims/CSandbox", linkerSettings: [.linkedLibrary("seccomp")]),
    .target(name: "CZXing", path: "Sources/Shims/CZXing", linkerSettings: [.linkedLibrary("ZXing")]),
    .target(name: "CV4L2", path: "Sources/Shims/CV4L2", linkerSettings: [.linkedLibrary("v4l2")]),
    .systemLibrary(name: "CDocuments", path: "Sources/Shims/CDocuments"),
    .systemLibrary(name: "CGStreamer", path: "Sources/Shims/CGStreamer"),
    .systemLibrary(name: "CImaging", path: "Sources/Shims/CImaging"),
    .systemLibrary(name: "CZBar", path: "Sources/Shims/CZBar"),

    .target(
      name: "TestSupport", dependencies: ["BridgeClient", "Pixels"], path: "Tests/Support/Swift",
      swiftSettings: alwaysOptimised),
    .executableTarget(
      name: "RingReaderHelper", dependencies: ["TextureSink"], path: "Tests/Support/RingReader"),
    .target(
      name: "FuzzTargets",
      dependencies: ["BarcodeScanner", "BridgeClient", "CameraHost", "Documents", "Items", "Symbologies"],
      path: "Tests/Fuzz/Targets"),
    .executableTarget(name: "bridged-fuzz", dependencies: ["FuzzTargets"], path: "Tests/Fuzz/Driver"),
    .testTarget(name: "FuzzTests", dependencies: ["FuzzTargets", "TestSupport"], path: "Tests/Fuzz/Tests"),
    .executableTarget(name: "bridged-soak", dependencies: ["TestSupport"], path: "Tests/System/Soak/Command"),
    .testTarget(name: "SoakTests", dependencies: ["TestSupport"], path: "Tests/System/Soak/Tests"),
    unitTests(of: "ChannelCodec"),
    unitTests(of: "TextureSink"),
    unitTests(of: "BarcodeModel"),
    unitTests(of: "Items"),
    unitTests(of: "Symbologies", with: ["CZXing"]),
    unitTests(of: "Pixels"),
    unitTests(of: "CameraHost"),
    unitTests(of: "BarcodeScanner"),
    .testTarget(
      name: "IntegrationTests", dependencies: ["bridged", "Sandbox", "TestSupport"],
      path: "Tests/System/Daemon"),
  ],
  cxxLanguageStandard: .cxx20
)

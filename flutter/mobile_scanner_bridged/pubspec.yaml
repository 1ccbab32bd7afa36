name: mobile_scanner_bridged
description: Runs apps that use mobile_scanner on Linux, through the bridged daemon.
version: 0.5.0
publish_to: none

environment:
  sdk: ^3.7.0
  flutter: ">=3.29.0"

dependencies:
  bridged:
    path: ../bridged
  flutter:
    sdk: flutter
  # Its minor releases change methods that platform.dart overrides, and Flutter compiles that file for
  # Android and iOS too. Raise this limit only after a check against the new release.
  mobile_scanner: ">=7.4.0 <7.5.0"

dev_dependencies:
  flutter_test:
    sdk: flutter

flutter:
  plugin:
    implements: mobile_scanner
    platforms:
      linux:
        dartPluginClass: MobileScannerBridged

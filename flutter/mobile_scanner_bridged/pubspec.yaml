name: mobile_scanner_bridged
description: Runs apps that use mobile_scanner on Linux, through the bridged daemon.
version: 0.1.0
publish_to: none

environment:
  sdk: ^3.7.0
  flutter: ">=3.29.0"

dependencies:
  bridged:
    path: ../bridged
  flutter:
    sdk: flutter
  mobile_scanner: ^7.4.0

flutter:
  plugin:
    implements: mobile_scanner
    platforms:
      linux:
        dartPluginClass: MobileScannerBridged

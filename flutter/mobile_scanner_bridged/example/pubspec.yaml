name: mobile_scanner_bridged_example
description: Shows the last code that mobile_scanner has read.
publish_to: none

environment:
  sdk: ^3.7.0

dependencies:
  flutter:
    sdk: flutter
  mobile_scanner: ^7.4.0
  mobile_scanner_bridged:
    path: ..

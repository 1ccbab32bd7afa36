name: bridged_example
description: Shows the camera, and outlines and lists the barcodes in view.
publish_to: none

environment:
  sdk: ^3.7.0

dependencies:
  bridged:
    path: ..
  flutter:
    sdk: flutter

flutter:
  uses-material-design: true

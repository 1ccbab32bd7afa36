name: camera_bridged_example
description: Takes photos and videos with the camera package.
publish_to: none

environment:
  sdk: ^3.7.0

dependencies:
  camera: ^0.12.0
  camera_bridged:
    path: ..
  flutter:
    sdk: flutter

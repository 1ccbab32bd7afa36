name: camera_bridged
description: Runs apps that use the camera package on Linux, with photos, recording and an image stream.
version: 0.5.0
publish_to: none

environment:
  sdk: ^3.7.0
  flutter: ">=3.29.0"

dependencies:
  bridged:
    path: ../bridged
  camera_platform_interface: ^2.13.0
  flutter:
    sdk: flutter
  image_picker_platform_interface: ^2.11.0

dev_dependencies:
  flutter_test:
    sdk: flutter

flutter:
  plugin:
    implements: camera
    platforms:
      linux:
        dartPluginClass: CameraBridged

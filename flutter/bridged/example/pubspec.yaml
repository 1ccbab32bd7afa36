name: bridged_example
description: A kiosk that admits each ticket once, and a stock count.
publish_to: none

environment:
  sdk: ^3.7.0

dependencies:
  bridged:
    path: ..
  flutter:
    sdk: flutter

dev_dependencies:
  flutter_test:
    sdk: flutter

flutter:
  uses-material-design: true

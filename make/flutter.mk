# The plugin and its Dart packages.

FLUTTER_PACKAGES := cmake ninja-build pkg-config libgtk-3-dev xvfb xauth libgl1-mesa-dri libegl1 libgles2 \
  libasound2-dev zint python3-pil python3-pip

.PHONY: test-flutter

test-flutter: build
	@$(NEED) $(FLUTTER_PACKAGES)
	@scripts/fetch-flutter-engine.sh $(FLUTTER)
	sdk=$$(scripts/fetch-dart-sdk.sh .build/dart) && \
	  Tests/Flutter/run.sh $(BRIDGED) $(FLUTTER) "$$sdk" .build/flutter-test

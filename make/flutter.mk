# The plugin and its Dart packages, with Flutter from Debian unstable.

.PHONY: test-flutter test-flutter-parts

# Unstable is sometimes not installable. Only that is skipped: a test that fails, fails the target.
test-flutter:
	@if Tests/System/Flutter/inside.sh >/dev/null; then \
	  $(MAKE) --no-print-directory test-flutter-parts; \
	else \
	  echo "SKIPPED test-flutter: Flutter cannot be installed from Debian unstable, for the reason above." >&2; \
	fi

test-flutter-parts: build test-packages
	Tests/System/Flutter/run.sh $(BRIDGED) .build/flutter-test
	FLUTTER_CODEC_ORACLE="$(CURDIR)/Tests/System/Flutter/codec_oracle.sh" \
	  swift test $(SWIFT_FLAGS) --filter FlutterOracleTests

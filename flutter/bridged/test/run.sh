#!/bin/bash
# Checks the format of all Dart under flutter/, analyses what needs no framework, and runs the tests.
#   run.sh DART_SDK_DIR
set -euo pipefail
sdk=$(realpath "${1:?usage: run.sh DART_SDK_DIR}")
dart=$sdk/bin/dart
cd "$(dirname "$0")/../.."
status=0

mapfile -d '' all < <(
  find . \( -name .dart_tool -o -name build -o -name ephemeral \) -prune -o -name '*.dart' -print0
)
mapfile -t plain < <(
  grep -LE "^(import|export) '(package:|dart:ui)" "${all[@]}" | grep -v /lib/src/widgets/
)

# The analyser needs the SDK's version file, which conda-forge's package leaves out.
whole_sdk=$(mktemp -d)
trap 'rm -rf "$whole_sdk"' EXIT
ln -s "$sdk/bin" "$sdk/lib" "$whole_sdk"
"$dart" --version | cut -d ' ' -f 4 > "$whole_sdk/version"

# Unnamed, the language version and so the style would depend on whether `pub get` has run.
"$dart" format --language-version=3.7 --output=none --set-exit-if-changed "${all[@]}" || status=1
"$dart" analyze --sdk-path "$whole_sdk" --fatal-infos "${plain[@]}" || status=1
"$dart" --enable-asserts bridged/test/all.dart || status=1
exit "$status"

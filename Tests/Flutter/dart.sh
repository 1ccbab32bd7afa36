#!/bin/bash
# Checks the format of all Dart under flutter/, analyses what needs no framework, and runs the tests.
#   dart.sh DART_SDK_DIR
set -euo pipefail
sdk=$(realpath "${1:?usage: dart.sh DART_SDK_DIR}")
dart=$sdk/bin/dart
cd "$(dirname "$0")/../../flutter"
status=0

mapfile -d '' all < <(
  find . \( -name .dart_tool -o -name build -o -name ephemeral \) -prune -o -name '*.dart' -print0
)
mapfile -t plain < <(grep -LE "^import '(package:flutter/|dart:ui)" "${all[@]}" | grep -v /lib/src/widgets/)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The analyser needs the SDK's version file, which conda-forge's package leaves out.
ln -s "$sdk/bin" "$sdk/lib" "$scratch"
"$dart" --version | cut -d ' ' -f 4 >"$scratch/version"
# In place of `pub get`, which would need Flutter.
package() { echo "{\"name\": \"$1\", \"rootUri\": \"$PWD/$1\", \"packageUri\": \"lib/\", \"languageVersion\": \"3.7\"}"; }
packages=$scratch/packages.json
echo "{\"configVersion\": 2, \"packages\": [$(package bridged), $(package mobile_scanner_bridged)]}" >"$packages"

# Unnamed, the language version and so the style would depend on whether `pub get` has run.
"$dart" format --language-version=3.7 --output=none --set-exit-if-changed "${all[@]}" || status=1
"$dart" analyze --sdk-path "$scratch" --packages "$packages" --fatal-infos "${plain[@]}" || status=1
for tests in */test/all.dart; do
  "$dart" --enable-asserts --packages="$packages" "$tests" || status=1
done
exit "$status"

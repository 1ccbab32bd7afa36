#!/bin/bash
# Checks that the packages which `make pub` has left stand alone, with what a registry asks of them.
#   pub.sh PUB_FOLDER
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../../..")
# shellcheck source=expect.sh
. "$checkout/Tests/System/Install/expect.sh"
cd "$1"

archive=$(echo bridged/linux/bundle/daemon/bridged-*-"$(uname -m)".tar.gz)
version=$(tar -xzOf "$archive" --wildcards '*/README.txt' | sed -n '1s/^bridged \([0-9.]*\):.*/\1/p')

for name in bridged camera_bridged mobile_scanner_bridged; do
  expect "$name has its daemon's version" "version: $version" "$(grep '^version:' "$name/pubspec.yaml")"
  expect "its changelog begins with that" "## $version" "$(grep -m 1 '^## ' "$name/CHANGELOG.md")"
  expect "it has the licence" "" "$(cmp "$checkout/LICENSE" "$name/LICENSE" 2>&1)"
  expect "and an example" yes "$(answer grep 'main()' "$name/example/lib/main.dart")"
  expect "and the checkout's code" "" "$(diff -r "$checkout/flutter/$name/lib" "$name/lib" 2>&1)"
  expect "its README gives the one line" yes "$(answer grep -xF "  $name: ^$version" "$name/README.md")"
  expect "nothing forbids publishing it, or leads out of its folder" "" \
    "$(grep -E '^publish_to:|\.\./' "$name"/{pubspec,analysis_options}.yaml; find "$name" -type l)"
  [ "$name" = bridged ] ||
    expect "it depends on the published bridged" yes "$(answer grep -xF "  bridged: ^$version" "$name/pubspec.yaml")"
done

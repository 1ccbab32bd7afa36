#!/bin/bash
# Checks what `make` tells someone who has no Swift, or too old a one, and that it knows renamed packages.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../../..")
# shellcheck source=expect.sh
. "$checkout/Tests/System/Install/expect.sh"
tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT

for tool in make cat dirname sed sort uname; do ln -s "$(command -v "$tool")" "$tools"; done
make_with_tools() { env -i "PATH=$tools" make -C "$checkout" "$@" 2>&1 || echo "make failed"; }

for target in build demo test bundle lint; do
  expect_within "make $target says where to get Swift" https://www.swift.org/install "$(make_with_tools "$target")"
done

install /dev/stdin "$tools/swift" <<<$'#!/bin/sh\necho "Swift version 6.0.3 (swift-6.0.3-RELEASE)"'
expect_within "an old Swift is named" "the one on the path is 6.0.3" "$(make_with_tools)"
install /dev/stdin "$tools/swift" <<<$'#!/bin/sh\necho "Swift version 6.10 (swift-6.10-RELEASE)"'
expect "a later Swift is taken" "" "$(make_with_tools --silent swift)"

# Making the folder prints a line, so that is done first.
"$checkout/scripts/debian-root.sh" bare trixie -- true
# A bare Debian 13 has libssl3t64.
expect "a package that Debian 13 has renamed counts as installed" "" \
  "$("$checkout/scripts/debian-root.sh" bare trixie --bind "$checkout/scripts:/mnt" -- \
    /mnt/need-packages.sh libssl3 2>&1)"

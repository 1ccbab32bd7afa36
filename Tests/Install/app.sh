#!/bin/bash
# Builds a Flutter app with the bundle in it, and has a copy of the app's folder scan. Run it through
# Tests/Flutter/inside.sh, where neither bridged nor its libraries are installed.
#   app.sh BUNDLE.tar.gz WORK
set -euo pipefail
here=$(dirname "$(realpath "$0")")
checkout=$(realpath "$here/../..")
archive=$(realpath "$1") work=$(realpath -m "$2")
# shellcheck source=expect.sh
. "$here/expect.sh"

away=$(mktemp -d)
project="$work/my till"
output=$project/build/bundle
export BRIDGED_SOCKET=$away/bridged.sock

stop_daemon() {
  local status
  status=$("$away/app/bridged" call getStatus 2>/dev/null) || return 0
  kill "$(python3 -c 'import json, sys; print(json.load(sys.stdin)["pid"])' <<<"$status")"
  while "$away/app/bridged" call getStatus >/dev/null 2>&1; do sleep 0.05; done
}
trap 'stop_daemon; rm -rf "$away"' EXIT

# build [CMAKE_OPTION]...: prints CMake's complaints on one line.
build() {
  {
    cmake -S "$project/linux" -B "$project/build" "-DPLUGIN=$checkout/flutter/bridged" "-DDART=$work/dart" \
      --no-warn-unused-cli -DPOLICIES=3.13 -DFLUTTER_TARGET_PLATFORM= "$@" &&
      make -C "$project/build" -j2 install
  } 2>&1 >/dev/null | tr -s ' \n' ' '
}

# run_app [PICTURE]
run_app() {
  xvfb-run -a timeout 120 "$away/app/till" "$@" 2>"$work/app.log" | sed -n 's/^result: //p'
}

# As a zip file or a FAT stick would, the copy has no links.
ship() {
  stop_daemon
  rm -rf "$away/app"
  cp -rL "$output" "$away/app"
}

check_no_bundle() {
  expect "the machine has no decoder and no daemon" "" "$(ldconfig -p | grep -i 'zxing\|swift')$(type -p bridged)"
  expect "the app builds with no bundle" "" "$(build)"
  expect "it then holds no daemon" "" "$(find "$output" -name bridged)"
  ship
  expect "and says that there is none" daemonMissing "$(run_app "$away/qr.png")"
}

check_scanning() {
  expect "the environment names an archive" "" "$(BRIDGED_BUNDLE=$archive build)"
  expect "the licences go with it" yes "$(answer test -s "$output/lib/bridged/share/licenses/swift/LICENSE")"
  ship
  expect "the app starts its own daemon, and reads a picture" bundled "$(run_app "$away/qr.png")"
  stop_daemon

  "$away/app/bridged" serve --camera "$away/code128.png" &
  wait_for_daemon "$away/app/bridged" $!
  expect "the app scans that daemon's camera" Bundled-128 "$(run_app)"
}

# expect_daemon WHAT [CMAKE_OPTION]...
expect_daemon() {
  rm -rf "$output"
  expect "$1" $'QR_CODE\tbundled' "$(build "${@:2}")$("$output/bridged" scan "$away/qr.png")"
}

check_ways_to_name() {
  local version
  version=$("$output/bridged" --version)
  expect "the archive has the program's version" "bridged-${version#* }-$(uname -m).tar.gz" "${archive##*/}"

  mkdir "$project"/{archives,unpacked}
  cp "$archive" "$project/archives"
  touch "$project/archives/bridged-0.0.0-riscv64.tar.gz"
  tar -xzf "$archive" -C "$project/unpacked" --strip-components=1
  chmod -x "$project/unpacked/bin/bridged"

  BRIDGED_BUNDLE=unpacked expect_daemon "an unpacked folder is named from the app's folder"
  echo 'set(BRIDGED_BUNDLE archives)' >"$project/linux/settings.cmake"
  expect_daemon "the app's CMake names a folder of archives"
  expect_daemon "the app asks for a recent CMake" -DPOLICIES=3.25
  rm "$project/linux/settings.cmake"
}

check_mistakes() {
  head -c -10000 "$archive" >"$project/cut.tar.gz"
  tar -czf "$project/other.tar.gz" -C "$project" linux
  expect_within "a missing bundle fails the build" "does not exist" "$(BRIDGED_BUNDLE=missing.tar.gz build)"
  expect_within "so does one that is cut short" "not a whole archive" "$(BRIDGED_BUNDLE=cut.tar.gz build)"
  expect_within "and another archive" "not a bundle of bridged" "$(BRIDGED_BUNDLE=other.tar.gz build)"
  expect_within "and another folder" "must hold bin/bridged" "$(BRIDGED_BUNDLE=linux build)"
  local other=linux-arm64
  [ "$(uname -m)" = x86_64 ] || other=linux-x64
  expect_within "and a bundle for another processor" "another processor" \
    "$(BRIDGED_BUNDLE=$archive build "-DFLUTTER_TARGET_PLATFORM=$other")"
}

rm -rf "$project"
mkdir -p "$project"
cp -r "$here/app" "$project/linux"
"$here/draw-labels.sh" "$away"
"$checkout/Tests/Flutter/compile.sh" packages "$work/dart"
"$checkout/Tests/Flutter/compile.sh" app "$work/dart" "$here/app/main.dart"

check_no_bundle
check_scanning
check_ways_to_name
check_mistakes

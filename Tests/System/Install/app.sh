#!/bin/bash
# Builds a Flutter app in each way that gives it a daemon, and has a copy of the app's folder scan. Run it through
# Tests/System/Flutter/inside.sh, where neither bridged, its libraries nor Swift are installed.
#   app.sh BUNDLE.tar.gz PUB_FOLDER WORK
set -euo pipefail
archive=$(realpath "$1") packages=$(realpath "$2") work=$(realpath -m "$3")
# shellcheck source=app-rig.sh
. "$(dirname "$(realpath "$0")")/app-rig.sh"

check_no_daemon() {
  local complaint
  depend_on "$checkout/flutter/bridged"
  complaint=$(build) || true
  expect_within "with no daemon to be had, the build fails" "CMake Error" "$complaint"
  expect_within "and says why" "there is no \`swift\` on the path" "$complaint"
  expect_within "and how else to get one" "BRIDGED_BUNDLE" "$complaint"

  install -D /dev/null "$away/installed/bridged"
  complaint=$(PATH=$away/installed:$PATH build)
  expect_within "an installed daemon will do, with a warning" "CMake Warning" "$complaint"
  expect "and no error" "" "$(grep 'CMake Error' <<<"$complaint")"

  expect "the app can ask for none" "" "$(BRIDGED_BUNDLE=none build)"
  expect "it then holds no daemon" "" "$(find "$output" -name bridged)"
  ship
  expect "and says that there is none" daemonMissing "$(run_app "$away/qr.png")"
}

check_published_package() {
  cp -r "$packages/bridged" "$away/published"
  depend_on "$away/published"
  expect_within "the published package names a processor that it lacks" "no daemon for riscv64" \
    "$(build -DFLUTTER_TARGET_PLATFORM=riscv64)"
  expect "and otherwise needs no variable" "" "$(build)"
  expect_app_to_scan
  depend_on "$checkout/flutter/bridged"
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

  BRIDGED_BUNDLE=$archive expect_daemon "the environment names an archive"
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

expect_bare_machine
check_no_daemon
check_published_package
check_ways_to_name
check_mistakes

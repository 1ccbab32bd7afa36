# shellcheck shell=bash
# A Flutter app outside the checkout, for the scripts that build and run it. They set `work` first.
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
checkout=$(realpath "$here/../../..")
: "${work:?}"
# shellcheck source=expect.sh
. "$here/expect.sh"

away=$(mktemp -d)
project="$away/my till"
output=$project/build/bundle
# As Flutter does, the app reaches its plugin through a symbolic link.
plugin=$away/plugin
# The words before each command of the build.
as_developer=()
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
    "${as_developer[@]}" cmake -S "$project/linux" -B "$project/build" "-DPLUGIN=$plugin" "-DDART=$work/dart" \
      --no-warn-unused-cli -DPOLICIES=3.13 -DFLUTTER_TARGET_PLATFORM= "$@" &&
      "${as_developer[@]}" make -C "$project/build" -j2 install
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

# depend_on PACKAGE_FOLDER
depend_on() { ln -sfn "$1" "$plugin"; }

expect_bare_machine() {
  expect "the machine has no decoder and no daemon" "" "$(ldconfig -p | grep -i zxing)$(type -p bridged)"
}

expect_app_to_scan() {
  expect "the licences go with it" yes "$(answer test -s "$output/lib/bridged/share/licenses/swift/LICENSE")"
  ship
  expect "the app starts its own daemon, and reads a picture" bundled "$(run_app "$away/qr.png")"
  stop_daemon

  "$away/app/bridged" serve --camera "$away/code128.png" &
  wait_for_daemon "$away/app/bridged" $!
  expect "the app scans that daemon's camera" Bundled-128 "$(run_app)"
}

mkdir -p "$project"
cp -r "$here/app" "$project/linux"
"$here/draw-labels.sh" "$away"
"$checkout/Tests/System/Flutter/compile.sh" packages "$work/dart"
"$checkout/Tests/System/Flutter/compile.sh" app "$work/dart" "$here/app/main.dart"

#!/bin/bash
# Builds a Flutter app that has bridged from git, as a user without root who has only Flutter and Swift. It takes
# what is committed. Run it through `Tests/System/Flutter/inside.sh --with-swift`.
#   git-app.sh WORK
# shellcheck disable=SC2119  # `build` needs no options here.
set -euo pipefail
work=$(realpath -m "$1")
# shellcheck source=app-rig.sh
. "$(dirname "$(realpath "$0")")/app-rig.sh"

expect_bare_machine
# pub keeps a whole clone for a git dependency.
git clone --quiet "$checkout" "$away/clone"
depend_on "$away/clone/flutter/bridged"
cp -r "$work/dart" "$away"
work=$away
chown -R nobody "$away"
as_developer=(setpriv --reuid=nobody --regid=nogroup --clear-groups env "HOME=$away")

expect "the app builds its daemon, with no variable" \
  "Building the bridged daemon. That takes some minutes, once for each version. " "$(build)"
expect_bare_machine
expect "the clone is left as it was" "" "$("${as_developer[@]}" git -C "$away/clone" status --short --ignored)"
expect_app_to_scan

rm -rf "$project/build"
expect "a clean build finds that daemon again" $'QR_CODE\tbundled' "$(build)$("$output/bridged" scan "$away/qr.png")"

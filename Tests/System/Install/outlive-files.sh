#!/bin/bash
# Deletes a bundle under its running daemon, as `flutter clean` does, and has the daemon scan.
#   outlive-files.sh BUNDLE_FOLDER LABELS      a copy of the bundle is what goes
set -euo pipefail
# shellcheck source=expect.sh
. "$(dirname "$(realpath "$0")")/expect.sh"
copy=$(mktemp -d)
export BRIDGED_SOCKET=$2/outliving.sock

cp -r "$1/." "$copy"
"$copy/bin/bridged" serve --camera "$2/qr.png" &
daemon=$!
trap 'kill "$daemon" 2>/dev/null && wait "$daemon"' EXIT
wait_for_daemon "$1/bin/bridged" "$daemon"
rm -r "$copy"
expect "a daemon whose files are gone starts a worker" $'QR_CODE\tbundled' \
  "$("$1/bin/bridged" watch --stop-after-first --seconds 60)"

#!/bin/bash
# Reads pictures and the demo camera with a bundle's program. Needs no more than a bare Debian has.
#   use-program.sh BRIDGED LABELS      LABELS is the folder of draw-labels.sh and draw-tiffs.sh
set -euo pipefail
here=$(dirname "$(realpath "$0")")
bridged=$1
# shellcheck source=expect.sh
. "$here/expect.sh"
cd "$2"

expect "reads a QR code" $'QR_CODE\tbundled' "$("$bridged" scan qr.png)"
expect "reads an EAN-13" $'EAN_13\t4006381333931' "$("$bridged" scan ean.png)"
expect "reads a Code 128" $'CODE_128\tBundled-128' "$("$bridged" scan code128.png)"
expect "reads a PDF417" $'PDF417\tbundled rows' "$("$bridged" scan pdf417.png)"
expect "converts text with the machine's iconv" $'QR_CODE\t同梱' "$("$bridged" scan shift-jis.png)"
for file in *.tiff; do
  expect "reads $file" $'QR_CODE\tbundled' "$("$bridged" scan "$file")"
done
expect_within "says what to do with JBIG" "has no JBIG; convert" "$("$bridged" scan jbig.tif 2>&1)"

export BRIDGED_SOCKET=$PWD/bridged.sock
"$bridged" doctor --camera demo
"$bridged" serve --camera demo &
daemon=$!
trap 'kill "$daemon" 2>/dev/null && wait "$daemon"' EXIT
wait_for_daemon "$bridged" "$daemon"

expect "scans the demo camera" QR_CODE \
  "$("$bridged" watch --formats qr_code --stop-after-first --seconds 120 | sed -n '1s/\t.*//p')"
"$bridged" snapshot demo.png >/dev/null
expect "saves a snapshot" PNG "$(head -c 4 demo.png | tail -c 3)"

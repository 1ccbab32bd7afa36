#!/bin/bash
# Draws the pictures that use-program.sh reads, on a machine that has zint.
#   draw-labels.sh FOLDER
set -euo pipefail
cd "$1"
draw() { zint --scale=3 --quietzones --output="$1.png" "${@:2}"; }

draw qr --barcode=QRCODE --data=bundled
draw ean --barcode=EANX --data=400638133393
draw code128 --barcode=CODE128 --data=Bundled-128
draw pdf417 --barcode=PDF417 --data='bundled rows'
draw shift-jis --barcode=QRCODE --eci=20 --data=同梱

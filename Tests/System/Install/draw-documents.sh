#!/bin/bash
# Saves the QR code of draw-labels.sh as the files that read-documents.sh reads.
#   draw-documents.sh FOLDER
set -euo pipefail
cd "$1"
convert qr.png -type TrueColor page.tif
tiff2pdf -z -o qr.pdf page.tif
convert page.tif qr.heic
convert page.tif qr.avif
rm page.tif

#!/bin/bash
# Reads a PDF, a HEIC and an AVIF with a bundle's program, on a machine that has their libraries or one that lacks them.
#   read-documents.sh BRIDGED LABELS with|without      LABELS is the folder of draw-documents.sh
set -euo pipefail
here=$(dirname "$(realpath "$0")")
bridged=$1
# shellcheck source=expect.sh
. "$here/expect.sh"
cd "$2"

for need in pdf:libpoppler-glib8 heic:libheif1 avif:libheif1; do
  file=qr.${need%:*}
  if [ "$3" = with ]; then
    expect "reads $file" $'QR_CODE\tbundled' "$("$bridged" scan "$file")"
  else
    expect_within "names the package for $file" "install ${need#*:}" "$("$bridged" scan "$file" 2>&1)"
  fi
done

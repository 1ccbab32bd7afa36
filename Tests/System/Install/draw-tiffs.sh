#!/bin/bash
# Adds the TIFFs that use-program.sh reads to the folder of draw-labels.sh. It needs ImageMagick and tiffcp.
#   draw-tiffs.sh FOLDER
set -euo pipefail
cd "$1"

convert qr.png -type TrueColor -depth 8 -compress None none.tiff
convert qr.png -monochrome -compress Group4 g4.tiff
for compression in lzw packbits zip jpeg lzma zstd webp; do
  # JPEG's strips are whole blocks.
  tiffcp -c "$compression" -r 16 none.tiff "$compression.tiff"
done
tiffcp -c g3:1d g4.tiff g3.tiff
tiffcp -c g3:2d g4.tiff g3-2d.tiff
tiffcp -c jbig g4.tiff jbig.tif

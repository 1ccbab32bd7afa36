#!/bin/bash
# Scores the scanner beside zxing-cpp. The material is rendered once, into WORK, and takes about 2 GB.
#   run.sh BRIDGED WORK      SEED picks the scenes; PHOTOS names a further folder with a truth.jsonl
set -euo pipefail
here=$(dirname "$0")
bridged=$1
work=$2
seed=${SEED:-1}
sets=$work/seed-$seed

if ! cmp -s "$here/requirements.txt" "$work/venv/requirements.txt"; then
  python3 -m venv --clear "$work/venv"
  "$work/venv/bin/pip" install --quiet --disable-pip-version-check -r "$here/requirements.txt"
  cp "$here/requirements.txt" "$work/venv/"
fi
run() { "$work/venv/bin/python" -B "$here/$1" "${@:2}"; }

if [ ! -e "$sets/rendered" ]; then
  echo "Rendering the material for seed $seed, which takes a few minutes" >&2
  run scenes.py stills "$sets/scenes" --seed "$seed"
  run scenes.py clip "$sets/three-codes.y4m" --seed "$seed" --codes 3
  run scenes.py clip "$sets/no-code.y4m" --seed "$seed" --codes 0
  run phone_photos.py "$sets/phone" --seed "$seed"
  run mosaic.py "$sets/scenes" "$sets/mosaic"
  touch "$sets/rendered"
fi

for set in "$sets"/{scenes,phone,mosaic/4k,mosaic/15,mosaic/150} ${PHOTOS:+"$PHOTOS"}; do
  printf '\n%s\n' "$set"
  run score.py "$set" --peers zxing --bridged "$bridged scan --json"
done
for clip in three-codes no-code; do
  echo
  run clip.py "$bridged" "$sets/$clip.y4m"
done

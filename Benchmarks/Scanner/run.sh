#!/bin/bash
# Scores the scanner beside zxing-cpp. The material is rendered once, into WORK, and takes about 2 GB.
#   run.sh BRIDGED WORK      SEED picks the scenes; PHOTOS names further folders with a truth.jsonl,
#                            parted by colons as in PATH
set -euo pipefail
here=$(dirname "$0")
bridged=$1
work=$2
seed=${SEED:-1}
sets=$work/seed-$seed

IFS=: read -ra photos <<<"${PHOTOS:-}"
for folder in "${photos[@]}"; do
  if [ ! -f "$folder/truth.jsonl" ]; then
    echo "PHOTOS: '$folder' has no truth.jsonl (colons part the folders)" >&2
    exit 2
  fi
done

if ! cmp -s "$here/requirements.txt" "$work/venv/requirements.txt"; then
  python3 -m venv --clear "$work/venv"
  "$work/venv/bin/pip" install --quiet --disable-pip-version-check -r "$here/requirements.txt"
  cp "$here/requirements.txt" "$work/venv/"
fi
run() { "$work/venv/bin/python" -B "$here/$1" "${@:2}"; }

# Runs a generator, unless an earlier run has finished what it makes.
#   render NAME SCRIPT ARGUMENT...
render() {
  [ -e "$sets/$1.rendered" ] && return
  echo "Rendering $1 for seed $seed" >&2
  run "${@:2}"
  touch "$sets/$1.rendered"
}

render scenes scenes.py stills "$sets/scenes" --seed "$seed"
render three-codes scenes.py clip "$sets/three-codes.y4m" --seed "$seed" --codes 3
render no-code scenes.py clip "$sets/no-code.y4m" --seed "$seed" --codes 0
render phone phone_photos.py "$sets/phone" --seed "$seed"
render mosaic mosaic.py "$sets/scenes" "$sets/mosaic"
render kinds kinds.py "$sets/kinds" --seed "$seed"
render misreads misreads.py "$sets/misreads" "$seed" 3000
render spread misreads.py "$sets/spread" "$seed" 450 --causes spread --formats EAN_13,UPC_A,EAN_8
render clean clean.py "$sets/clean" "$seed" 39000
render shopfloor shopfloor.py "$sets/shopfloor" "$seed" 2500
render doubled shopfloor.py "$sets/doubled" "$seed" 2000 --groups doubled --formats EAN_13,UPC_A,EAN_8,UPC_E
render clips clips.py make "$sets/clips" --seed "$seed"

for set in "$sets"/{scenes,phone,mosaic/4k,mosaic/15,mosaic/150,kinds,misreads,spread,clean,shopfloor,doubled} \
  "${photos[@]}"; do
  printf '\n%s\n' "$set"
  run score.py "$set" --peers zxing --bridged "$bridged scan --json"
done
for clip in three-codes no-code; do
  echo
  run clip.py "$bridged" "$sets/$clip.y4m"
done
echo
run webcam.py "$bridged" "$sets/three-codes.y4m" "$sets/no-code.y4m"
echo
run clips.py score "$sets/clips" --bridged "$bridged"
echo
run clutter.py "$bridged" "$sets/scenes" --seed "$seed"

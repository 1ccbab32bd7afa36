#!/bin/bash
# Scores the scanner beside zxing-cpp. The material is rendered once, into WORK, and takes about 2 GB.
#   run.sh BRIDGED WORK      SEED picks the scenes; PHOTOS names further folders with a truth.jsonl,
#                            parted by colons as in PATH
# A goal that is missed is marked MISSED, and makes it exit with 1 at the end.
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

"$here/render.sh" "$work" scenes three-codes no-code shaken envelope phone mosaic kinds misreads spread clean \
  shopfloor doubled clips
run() { "$work/venv/bin/python" -B "$here/$1" "${@:2}"; }

#   score SET GOAL...
score() {
  printf '\n%s\n' "$1"
  run score.py "$@" --peers zxing --bridged "$bridged scan --json"
}

measure() {
  score "$sets/scenes" --least-read 97.1 --most-wrong 0 --most-cpu 0.25
  score "$sets/clean" --least-read 100 --most-wrong 0
  # A crease can hide exactly one character of a Code 39 or a Codabar, and leave another valid symbol.
  score "$sets/misreads" --least-read 65.9 --most-wrong 1
  for set in "$sets"/{phone,mosaic/4k,mosaic/15,mosaic/150,kinds,spread,shopfloor,doubled}; do
    score "$set" --most-wrong 0
  done
  for set in "${photos[@]}"; do score "$set" --least-read 95.5 --most-wrong 0; done
  echo
  run envelope.py score "$sets/envelope" --bridged "$bridged scan --json"
  for clip in three-codes no-code shaken; do
    echo
    run clip.py "$bridged" "$sets/$clip.y4m"
  done
  echo
  run webcam.py "$bridged" "$sets/three-codes.y4m" "$sets/no-code.y4m"
  echo
  run clips.py score "$sets/clips" --bridged "$bridged"
  echo
  run small_machine.py "$bridged" --seed "$seed"
  echo
  run clutter.py "$bridged" "$sets/scenes" --seed "$seed"
}

measure | tee "$work/scanner.log"
! grep -q MISSED "$work/scanner.log"

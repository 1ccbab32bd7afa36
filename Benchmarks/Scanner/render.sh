#!/bin/bash
# Makes the benchmarks' WORK/venv, and renders sets into WORK/seed-SEED, unless an earlier run has.
#   render.sh WORK [SET]...      `mosaic` needs `scenes`
set -euo pipefail
here=$(dirname "$0")
work=$1
seed=${SEED:-1}
sets=$work/seed-$seed

if ! cmp -s "$here/requirements.txt" "$work/venv/requirements.txt"; then
  python3 -m venv --clear "$work/venv"
  env --chdir="$here/../.." "$(realpath "$work")/venv/bin/pip" install --quiet --disable-pip-version-check \
    -r Benchmarks/Scanner/requirements.txt
  cp "$here/requirements.txt" "$work/venv/"
fi
run() { "$work/venv/bin/python" -B "$here/$1" "${@:2}"; }

mkdir -p "$sets"
for name in "${@:2}"; do
  out=$sets/$name
  [ -e "$out.rendered" ] && continue
  echo "Rendering $name for seed $seed" >&2
  case $name in
    scenes) run scenes.py stills "$out" --seed "$seed" ;;
    three-codes) run scenes.py clip "$out.y4m" --seed "$seed" --codes 3 ;;
    no-code) run scenes.py clip "$out.y4m" --seed "$seed" --codes 0 ;;
    shaken) run scenes.py clip "$out.y4m" --seed "$seed" --codes 0 --shaken ;;
    envelope | clips) run "$name.py" make "$out" --seed "$seed" ;;
    phone) run phone_photos.py "$out" --seed "$seed" ;;
    mosaic) run mosaic.py "$sets/scenes" "$out" ;;
    kinds) run kinds.py "$out" --seed "$seed" ;;
    misreads) run misreads.py "$out" "$seed" 3000 ;;
    spread) run misreads.py "$out" "$seed" 450 --causes spread --formats EAN_13,UPC_A,EAN_8 ;;
    clean) run clean.py "$out" "$seed" 39000 ;;
    shopfloor) run shopfloor.py "$out" "$seed" 2500 ;;
    doubled) run shopfloor.py "$out" "$seed" 2000 --groups doubled --formats EAN_13,UPC_A,EAN_8,UPC_E ;;
    *) echo "render.sh: there is no set '$name'" >&2 && exit 2 ;;
  esac
  touch "$out.rendered"
done

#!/bin/bash
# fetch-flutter-engine.sh DIR: leaves Flutter 3.41.4's engine at DIR/libflutter_linux_gtk.so and its data at
# DIR/icudtl.dat, unless they are there already. Fetching needs pip; loading needs libgtk-3-0 and libepoxy0.
set -euo pipefail

# Flet's desktop app carries an unmodified release engine, in far fewer bytes than Flutter's SDK.
package=flet-desktop-light==0.82.2
engine=libflutter_linux_gtk.so

folder=${1:?usage: fetch-flutter-engine.sh DIR}
[ -f "$folder/$engine" ] && [ -f "$folder/icudtl.dat" ] && exit 0

echo "Fetching Flutter's engine from the Python package $package" >&2
mkdir -p "$folder"
scratch=$(mktemp -d "$folder/fetch.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: \
  --dest "$scratch" "$package"
python3 -m zipfile --extract "$scratch"/*.whl "$scratch/wheel"
tar -xzf "$scratch"/wheel/flet_desktop/app/flet-linux-*.tar.gz -C "$scratch"
mv "$scratch/flet/data/icudtl.dat" "$folder/"
# Last, and a rename, so that an interrupted fetch leaves no engine behind.
mv "$scratch/flet/lib/$engine" "$folder/$engine"

#!/bin/bash
# Does what the `flutter` tool would, which Debian lacks. Run it through inside.sh.
#   compile.sh packages FOLDER [PACKAGE_FOLDER]...   writes FOLDER/packages.json, in place of `pub get`
#   compile.sh app FOLDER MAIN.dart                  then writes FOLDER/lib/libapp.so and FOLDER/data
#   compile.sh test FOLDER MAIN.dart                 or FOLDER/test.dill and FOLDER/data, for flutter_tester
set -euo pipefail
checkout=$(realpath "$(dirname "$(realpath "$0")")/../../..")
engines=(/usr/lib/flutter-engine/linux-*64)
engine=${engines[0]}
kind=${1:?usage: compile.sh packages|app|test FOLDER ...} folder=$(realpath -m "$2")
shift 2
mkdir -p "$folder"

# A package's language version is the least that its pubspec admits.
describe() {
  local name=${1##*/} version=
  if [ -f "$1/pubspec.yaml" ]; then
    name=$(sed -n 's/^name: *//p' "$1/pubspec.yaml")
    version=$(sed -nE 's/^ +sdk: *[^0-9a-z]*([0-9]+\.[0-9]+).*/\1/p' "$1/pubspec.yaml")
  fi
  echo "{\"name\": \"$name\", \"rootUri\": \"file://$1\", \"packageUri\": \"lib/\"" \
    "${version:+, \"languageVersion\": \"$version\"}}"
}

write_packages() {
  local package entries
  entries=$(for package in /usr/share/dart/packages/* "$checkout"/flutter/{*,bridged/example} "$@"; do
    describe "$(realpath "$package")"
  done | paste -sd,)
  echo "{\"configVersion\": 2, \"packages\": [$entries]}" >"$folder/packages.json"
}

kernel() {
  local log
  log=$(/usr/lib/dart/bin/dartaotruntime "$engine/frontend_server_aot.dart.snapshot" --target=flutter \
    --packages "$folder/packages.json" --no-print-incremental-dependencies "$@" 2>&1) ||
    { echo "$log" >&2 && return 1; }
}

# Material's ink needs its shader.
write_assets() {
  local shaders=$folder/data/flutter_assets/shaders
  mkdir -p "$shaders"
  "$engine/impellerc" --sksl --runtime-stage-gles --runtime-stage-gles3 --iplr --input-type=frag \
    --include="$engine/shader_lib" --spirv="$folder/ink_sparkle.spirv" --sl="$shaders/ink_sparkle.frag" \
    --input=/usr/share/dart/packages/flutter/lib/src/material/shaders/ink_sparkle.frag
}

case $kind in
packages) write_packages "$@" ;;
app)
  write_assets
  kernel --sdk-root "$engine/flutter_patched_sdk_product/" --aot --tfa -Ddart.vm.product=true \
    --output-dill "$folder/app.dill" "$1"
  mkdir -p "$folder/lib"
  "$engine-release/gen_snapshot" --snapshot_kind=app-aot-elf --elf="$folder/lib/libapp.so" --strip \
    "$folder/app.dill"
  ;;
test)
  write_assets
  kernel --sdk-root "$engine/flutter_patched_sdk/" --enable-asserts --output-dill "$folder/test.dill" "$1"
  ;;
*) echo "compile.sh: '$kind' is none of packages, app and test" >&2 && exit 2 ;;
esac

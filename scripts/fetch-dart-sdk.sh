#!/bin/bash
# fetch-dart-sdk.sh DIR: prints the folder of a Dart SDK that suits the engine of fetch-flutter-engine.sh.
# That is $DART_SDK, the one on PATH or the one in DIR, which is installed if need be.
set -euo pipefail

# An engine loads only snapshots of its own Dart version.
version=3.11.1
folder=$(realpath -m "${1:?usage: fetch-dart-sdk.sh DIR}")

suits() {
  [ -x "$1/bin/utils/gen_snapshot" ] && grep -sqxF "$version" "$1/version"
}

on_path=$(realpath -m "$(command -v dart || echo dart)")
for sdk in "${DART_SDK:-$folder}" "${on_path%/bin/dart}" "$folder"; do
  if suits "$sdk"; then echo "$sdk" && exit 0; fi
done

if ! command -v micromamba >/dev/null; then
  echo "Dart $version is needed. Install micromamba, which fetches it from conda-forge, or install" >&2
  echo "exactly that Dart SDK and set DART_SDK to its folder." >&2
  exit 1
fi
echo "Fetching Dart $version from conda-forge" >&2
rm -rf "$folder"
micromamba create --quiet --yes --prefix "$folder" --channel conda-forge --override-channels "dart-sdk=$version" >&2
# The analyzer needs this file, which the package leaves out.
echo "$version" >"$folder/version"
echo "$folder"

#!/bin/bash
# Prints the path of actionlint, which Debian does not have: the one on PATH, or else conda-forge's, kept in FOLDER.
#   fetch-actionlint.sh FOLDER
set -euo pipefail
version=1.7.12
folder=$(realpath -m "${1:?usage: fetch-actionlint.sh FOLDER}")

if command -v actionlint; then exit 0; fi
if [ ! -x "$folder/bin/actionlint" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "actionlint is needed. Put it on PATH, or install micromamba, which fetches it from conda-forge." >&2
    exit 1
  fi
  rm -rf "$folder"
  micromamba create --quiet --yes --prefix "$folder" --channel conda-forge --override-channels \
    "actionlint=$version" >&2
fi
echo "$folder/bin/actionlint"

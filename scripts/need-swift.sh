#!/bin/sh
# Fails, and says what to do, unless a recent enough Swift is on the path.
set -eu
least=$(sed -n '1s/.*swift-tools-version: *//p' "$(dirname "$0")/../Package.swift")

if ! command -v swift >/dev/null; then
  found="there is no \`swift\` on the path"
elif ! banner=$(swift --version 2>&1); then
  found="the one on the path does not start: $banner"
else
  version=$(echo "$banner" | sed -n 's/.*Swift version \([0-9.]*\).*/\1/p')
  if printf '%s\n' "$least" "$version" | sort --check=quiet --version-sort; then exit 0; fi
  found="the one on the path is $version"
fi

cat >&2 <<MESSAGE
Building bridged needs Swift $least or later, and $found.
Get it from https://www.swift.org/install/linux/
An app needs no Swift if it uses a ready-made bundle: see docs/shipping.md.
MESSAGE
exit 1

#!/bin/bash
# Prints the path of this source's bundle, which it builds the first time. An app's build runs it, so it needs no
# root and installs nothing. The bundles are kept in ~/.cache/bridged.
#   bundle-from-source.sh [--check]      --check only fails, and says why, if there is no way to one
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$(realpath "$0")")/.."
# The app's build sets these for its own compiler and make.
unset CC CXX MAKEFLAGS

sources=(LICENSE Package.swift Sources flutter/bridged/linux/ring packaging)
digest=$(find "${sources[@]}" -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/bridged
kept=$cache/$(uname -m)-${digest:0:16}

fail() {
  echo "$1" >&2
  exit 1
}

check_tools() {
  scripts/need-swift.sh
  command -v apt-get >/dev/null || fail "The daemon's libraries come from apt, which this machine lacks."
  command -v make >/dev/null || fail "Building the daemon needs make. Run: sudo apt install make"
}

# apt, with the machine's sources, as if nothing were installed.
private_apt() {
  apt-get -qq -o "Dir::State=$work/apt" -o "Dir::State::status=$work/apt/status" -o "Dir::Cache=$work/apt" \
    -o APT::Sandbox::User="$(id -un)" -o APT::Install-Recommends=false -o Debug::NoLocking=true "$@"
}

# fetch_packages ROOT PACKAGE...
fetch_packages() {
  mkdir -p "$work"/apt/{lists,archives}/partial
  touch "$work/apt/status"
  # One unreachable source fails the update, though the others may have all that is needed.
  private_apt update || true
  private_apt install --download-only --yes "${@:2}"
  packaging/unpack-debs.sh "$work/apt/archives" "$1"
}

# shellcheck disable=SC2016  # The dollar sign is dpkg-query's own.
is_installed() { [ "$(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" | sort -u)" = installed ]; }

# Sets `sysroot` and `flags`, which stay empty on a machine that has every package.
provide_packages() {
  local packages package libraries
  # Swift's toolchain brings gcc, and needs of g++ only its library.
  read -r -a packages <<<"$(make --silent print-build-packages) patchelf"
  packages=("${packages[@]/#g++/libstdc++-$(gcc -dumpversion)-dev}")
  for package in "${packages[@]}"; do
    is_installed "$package" || sysroot=$work/root
  done
  [ -n "$sysroot" ] || return 0

  fetch_packages "$sysroot" "${packages[@]}"
  libraries=$sysroot/usr/lib/$(gcc -dumpmachine)
  flags=(-Xcc "-idirafter$sysroot/usr/include" -Xcc "-idirafter$sysroot/usr/include/$(gcc -dumpmachine)"
    -Xlinker "-L$libraries" -Xlinker "-rpath-link=$libraries")
  mkdir "$work/tools"
  ln -s "$sysroot/usr/bin/patchelf" "$work/tools"
  PATH=$work/tools:$PATH
}

build() {
  local sysroot='' flags=()
  provide_packages
  swift build -c release --static-swift-stdlib --product bridged --scratch-path "$work/build" "${flags[@]}"
  packaging/bundle.sh "$work/build/release/bridged" "$work/bundle" "$sysroot"
}

[ -d "$kept" ] || check_tools
[ "${1:-}" != --check ] || exit 0

mkdir -p "$cache"
# Two apps may be built at once.
exec 9>"$cache/lock"
flock 9
if [ ! -d "$kept" ]; then
  echo "Building the bridged daemon. That takes some minutes, once for each version." >&2
  work=$cache/building
  rm -rf "$work"
  mkdir "$work"
  trap '[ -d "$kept" ] || tail -n 30 "$cache/build.log" >&2; rm -rf "$work"' EXIT
  (build) >"$cache/build.log" 2>&1
  mv "$work/bundle" "$kept"
fi
echo "$kept"/bridged-*.tar.gz

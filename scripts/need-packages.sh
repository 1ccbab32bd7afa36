#!/bin/sh
# Installs those of the named Debian packages that are missing.
#   need-packages.sh PACKAGE...
set -eu

if ! command -v dpkg-query >/dev/null; then
  echo "This is not Debian, so nothing is installed. Needed, by Debian's names: $*" >&2
  exit 0
fi

# A renamed package provides its old name, as Debian 13's libgtk-3-0t64 does, and apt installs it by either.
# shellcheck disable=SC2016  # The dollar signs are dpkg-query's own.
installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed //p' | tr ', ' '\n')
missing=
for package in "$@"; do
  echo "$installed" | grep -qxF "$package" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=
if [ "$(id -u)" -ne 0 ]; then
  sudo=sudo
  if ! command -v sudo >/dev/null; then
    echo "Packages are missing, and so is sudo. As root, run: apt-get install$missing" >&2
    exit 1
  fi
fi

apt_get() {
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@" >&2
}

echo "Installing Debian packages${sudo:+ with sudo}:$missing" >&2
# One unreachable source fails the update, though the others may have all that is needed.
apt_get update || echo "Some package lists could not be updated; trying with the rest." >&2
# shellcheck disable=SC2086  # One word a package.
apt_get install -y --no-install-recommends $missing

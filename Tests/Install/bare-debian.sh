#!/bin/bash
# Uses the bundle on Debian releases that have nothing installed.
#   bare-debian.sh BUNDLE.tar.gz RELEASE...
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# From a folder of any name, through a link, and as a user who owns nothing else.
mkdir "$work/an app"
tar -xzf "$1" -C "$work/an app" --strip-components=1
ln -s 'an app/bin/bridged' "$work/link"
cp "$here"/{use-program,expect}.sh "$work"
"$here/draw-labels.sh" "$work"
chown nobody "$work"

for release in "${@:2}"; do
  echo "== A bare Debian $release"
  "$here/../../scripts/debian-root.sh" bare "$release" --bind "$work:/mnt" -- \
    setpriv --reuid nobody --regid nogroup --clear-groups env -C /mnt ./use-program.sh /mnt/link /mnt
  rm "$work/demo.png"
done

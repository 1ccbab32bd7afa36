#!/bin/bash
# Uses the bundle on Debian releases that have nothing installed, and on ones with only the libraries for documents.
#   bare-debian.sh BUNDLE.tar.gz RELEASE...
set -euo pipefail
here=$(dirname "$(realpath "$0")")
# shellcheck source=expect.sh
. "$here/expect.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# From a folder of any name, through a link, and as a user who owns nothing else.
mkdir "$work/an app"
tar -xzf "$1" -C "$work/an app" --strip-components=1
ln -s 'an app/bin/bridged' "$work/link"
cp "$here"/{use-program,outlive-files,read-documents,expect}.sh "$work"
"$here/draw-labels.sh" "$work"
"$here/draw-tiffs.sh" "$work"
"$here/draw-documents.sh" "$work"
chown nobody "$work"

debian_root=$here/../../../scripts/debian-root.sh
inside() { "$debian_root" bare "$release" --bind "$work:/mnt" -- "$@"; }
as_nobody() { inside setpriv --reuid nobody --regid nogroup --clear-groups env -C /mnt "$@"; }

for release in "${@:2}"; do
  echo "== A bare Debian $release"
  as_nobody ./use-program.sh /mnt/link /mnt
  as_nobody ./outlive-files.sh '/mnt/an app' /mnt
  rm "$work/demo.png"
  expect_within "the machine's own libz is not shadowed" "libz.so.1 => /usr/lib/" \
    "$(inside ldd '/mnt/an app/bin/bridged')"
  as_nobody ./read-documents.sh /mnt/link /mnt without
  "$debian_root" documents "$release" --install 'libpoppler-glib8 libheif1' --bind "$work:/mnt" -- \
    /mnt/read-documents.sh /mnt/link /mnt with
done

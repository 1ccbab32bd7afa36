#!/bin/bash
# Moves the contents of a folder's Debian packages into ROOT, with as much of dpkg's database as bundle.sh asks about.
#   unpack-debs.sh FOLDER ROOT
set -euo pipefail
folder=${1:?usage: unpack-debs.sh FOLDER ROOT} root=$2
database=$root/var/lib/dpkg

mkdir -p "$database/info" "$root/usr/lib"
ln -sfn usr/lib "$root/lib"
for package in "$folder"/*.deb; do
  # Debian 12's packages still have a /lib of their own.
  dpkg-deb --fsys-tarfile "$package" | tar --extract --verbose --keep-directory-symlink -C "$root" |
    sed 's,^\.,,; s,/$,,; /^$/d' >"$database/info/$(dpkg-deb --field "$package" Package).list"
  {
    dpkg-deb --field "$package" Package Source Version Architecture Maintainer Description
    printf 'Status: install ok installed\n\n'
  } >>"$database/status"
  rm "$package"
done

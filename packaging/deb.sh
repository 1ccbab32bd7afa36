#!/bin/bash
# Builds the Debian package, and prints its path. DEBFULLNAME and DEBEMAIL name its maintainer.
#   deb.sh BRIDGED FOLDER
set -euo pipefail
here=$(dirname "$(realpath "$0")")
bridged=$1 folder=$2
umask 022

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/bridged
docs=$root/usr/share/doc/bridged
version=$("$bridged" --version | cut -d' ' -f2)
architecture=$(dpkg --print-architecture)

"$here/install.sh" "$bridged" /usr "$root"
gzip -9n "$root/usr/share/man/man1/bridged.1"
install -m 644 "$here/debian/copyright" "$docs/copyright"
ln -sf ../../common-licenses/Apache-2.0 "$docs/LICENSE"

# dpkg-shlibdeps wants to be in a source package, though it reads nothing of it.
touch "$work/debian/control"
mkdir "$root/DEBIAN"
libraries=$(cd "$work" && dpkg-shlibdeps -O "$root/usr/bin/bridged" | sed -n 's/^shlibs:Depends=//p')
control=$(<"$here/debian/control.in")
control=${control/@VERSION@/$version}
control=${control/@ARCHITECTURE@/$architecture}
control=${control/@MAINTAINER@/"${DEBFULLNAME:-Local build} <${DEBEMAIL:-$(id -un)@localhost}>"}
control=${control/@SIZE@/$(du -sk --apparent-size "$root" | cut -f1)}
echo "${control/@DEPENDS@/$libraries}" >"$root/DEBIAN/control"
for script in postinst prerm postrm; do install "$here/debian/$script.sh" "$root/DEBIAN/$script"; done
(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

mkdir -p "$folder"
package=$folder/bridged_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$root" "$package" >/dev/null
echo "$package"

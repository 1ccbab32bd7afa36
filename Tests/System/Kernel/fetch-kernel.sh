#!/bin/bash
# Unpacks Debian's kernel into a folder, without installing it, and builds v4l2loopback for it.
#   fetch-kernel.sh FOLDER
set -euo pipefail
kernel=$(realpath -m "$1")
[ ! -e "$kernel/ready" ] || exit 0
PATH=$PATH:/usr/sbin

# The names of the packages that package $1 depends on and that begin with $2.
dependencies() { apt-cache depends "$1" | awk -v start="$2" '$1 == "Depends:" && index($2, start) == 1 {print $2}'; }

rm -rf "$kernel"
mkdir -p "$kernel"/{debs,lists/partial}
cd "$kernel"

# Debian drops a kernel soon after the next one, so the machine's package lists may name one that is
# gone. Fresh lists of our own need no root.
printf 'Dir::State::Lists "%s/lists";\nDir::Cache "%s/debs";\nAPT::Sandbox::User "%s";\n' \
  "$kernel" "$kernel" "$(id -un)" >apt.conf
export APT_CONFIG=$kernel/apt.conf
apt-get -qq update || echo "Some package lists could not be fetched; trying with the rest." >&2

image=$(dependencies linux-image-amd64 linux-image-)
version=${image#linux-image-}
headers=linux-headers-$version
mapfile -t tools < <(dependencies "$headers" linux-headers- && dependencies "$headers" linux-kbuild-)
echo "Unpacking $image and v4l2loopback into $kernel" >&2
(cd debs && apt-get -qq download "$image" "$headers" "${tools[@]}" v4l2loopback-dkms)
for package in debs/*.deb; do dpkg-deb -x "$package" .; done
rm -r debs lists apt.conf
# Later releases keep the modules under /usr.
[ -e lib ] || ln -s usr/lib lib

# Debian's headers name /usr/src outright.
sed -i "s#/usr/src/#$kernel/usr/src/#" "usr/src/$headers/Makefile"
loopback=$(echo "$kernel"/usr/src/v4l2loopback-*)
MAKEFLAGS='' make -s -C "usr/src/$headers" M="$loopback" modules
install -D -m644 "$loopback/v4l2loopback.ko" "lib/modules/$version/extra/v4l2loopback.ko"
depmod -b . "$version"
touch ready

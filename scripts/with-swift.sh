#!/bin/bash
# Runs a command on a copy of the checkout, in a Debian folder with Swift. The copy keeps its .build, so the next
# run builds only what has changed. Needs root.
#   with-swift.sh RELEASE [OPTION of debian-root.sh]... -- COMMAND...
# Debian unstable (sid) uses its own Swift. Other releases have none recent enough, and borrow this machine's.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
release=${1:?usage: with-swift.sh RELEASE [OPTION]... -- COMMAND...}
shift

options=(--install 'g++ git make rsync' --bind "$here/..:/mnt/checkout")
path=/usr/sbin:/usr/bin
if [ "$release" = sid ]; then
  options+=(--install swiftlang)
else
  "$here/need-swift.sh"
  toolchain=$(swiftc -print-target-info | sed -n 's/^ *"runtimeResourcePath": "\(.*\)\/lib\/swift".*/\1/p')
  options+=(--install 'libcurl4 libedit2 libncurses6 libsqlite3-0 libxml2' --bind "$toolchain:/opt/swift/usr")
  path=/opt/swift/usr/bin:$path
fi
while (($#)) && [ "$1" != -- ]; do
  options+=("$1")
  shift
done
shift

# Files are compared by content, so that those that are the same keep their times. One run has the copy at a time.
exec "$here/debian-root.sh" swift "$release" "${options[@]}" -- "PATH=$path" flock /root/bridged.lock sh -ec '
  rsync --recursive --links --perms --checksum --delete --exclude=.build --exclude=.git --exclude=/dist \
    /mnt/checkout/ /root/bridged
  cd /root/bridged
  exec "$@"' - "$@"

#!/bin/sh
# Installs the program and all that goes with it, under DESTDIR, to be run from PREFIX.
#   install.sh BRIDGED PREFIX [DESTDIR]
set -eu
bridged=$(realpath "$1") prefix=${2%/}
root=$(realpath -m "${3:-}$prefix/")
cd "$(dirname "$0")/.."
umask 022

# Writes what a command prints to a file under the prefix.
generate() {
  file=$root/$1
  shift
  mkdir -p "$(dirname "$file")"
  "$@" >"$file"
}

# systemd looks in lib only for the system's prefixes, and in share for others such as ~/.local.
case $prefix in
/usr | /usr/local) units=lib/systemd/user ;;
*) units=share/systemd/user ;;
esac

install -D --strip "$bridged" "$root/bin/bridged"
generate share/man/man1/bridged.1 "$bridged" man-page
generate share/bash-completion/completions/bridged "$bridged" bash-completion
generate "$units/bridged.service" sed "s|@PREFIX@|$prefix|" packaging/bridged.service.in
install -D -m 644 -t "$root/$units" packaging/bridged.socket
install -D -m 644 -t "$root/share/doc/bridged" README.md protocol.md LICENSE
install -D -m 644 -t "$root/share/doc/bridged/docs" docs/*

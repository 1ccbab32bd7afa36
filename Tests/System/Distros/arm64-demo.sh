#!/bin/bash
# Uses the arm64 bundle under QEMU, with no other arm64 library than Debian 13's C and C++ runtimes.
#   arm64-demo.sh BUNDLE.tar.gz
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tar -xzf "$1" -C "$work"
"$checkout/Tests/System/Install/draw-labels.sh" "$work"
"$checkout/Tests/System/Install/draw-tiffs.sh" "$work"
QEMU_LD_PREFIX=$("$checkout/scripts/debian-root.sh" swift sid)/arm64-bare
export QEMU_LD_PREFIX

# bridged starts its workers from its own file, so the kernel must know to run that with QEMU. The rule matches
# the ELF header's machine, and is private to the user namespace (Linux 6.7 and later).
rule=":arm64:M:18:\\xb7\\x00::$(command -v qemu-aarch64):"
# shellcheck disable=SC2016  # The shell inside expands it.
unshare --map-root-user --mount sh -ec '
  mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
  printf %s "$0" >/proc/sys/fs/binfmt_misc/register
  exec "$@"' "$rule" "$checkout/Tests/System/Install/use-program.sh" "$work"/bridged-*/bin/bridged "$work"

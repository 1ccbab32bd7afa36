#!/bin/bash
# Tests a built daemon against a real kernel's V4L2 drivers, in QEMU.
#   run.sh BRIDGED WORK_FOLDER [CASE]...
# What the guest saw stays in WORK_FOLDER/out.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
bridged=$(realpath "$1") work=$(realpath -m "$2")
shift 2

if [ "$(uname -m)" != x86_64 ]; then
  echo "The guest runs this machine's programs on an x86-64 kernel, so this needs an x86-64 machine." >&2
  exit 2
fi

"$here/fetch-kernel.sh" "$work/linux"
rm -rf "$work/share" "$work/out"
mkdir -p "$work/share" "$work/out"
cp -r "$bridged" "$here/guest.sh" "$here/situations" "$work/share/"
gcc -O2 -Wall -Wextra -Werror -o "$work/share/feed" "$here/feed.c"
mkdir -p "$work/sensor"
cp --update "$here"/{sensor,torch}.c "$work/sensor/"
echo 'obj-m := sensor.o torch.o' >"$work/sensor/Kbuild"
MAKEFLAGS='' make -s -C "$work"/linux/usr/src/linux-headers-*-amd64 M="$work/sensor" \
  CONFIG_DEBUG_INFO_BTF_MODULES= modules
cp "$work"/sensor/{sensor,torch}.ko "$work/share/"

# Debian's interpreter is the one that sees Debian's NumPy and Pillow.
python=(/usr/bin/python3 -B)
"${python[@]}" "$here/prepare.py" "$work/share" "$@"
# A guest that dies leaves results missing, and the judge fails those cases.
"$here/boot.sh" "$work" || echo "A guest did not shut down by itself." >&2
"${python[@]}" "$here/judge.py" "$work/out" "$@"

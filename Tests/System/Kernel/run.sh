#!/bin/bash
# Tests a built daemon against a real kernel's V4L2 drivers, in QEMU.
#   run.sh BRIDGED WORK_FOLDER [PYTEST_ARGUMENT]...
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
mkdir -p "$work/share/lib" "$work/out"
cp "$bridged" "$work/share/bridged"
cp -r "$here/guest" "$work/share/"
cp -r "$here/../../../python/bridged" "$here"/../../Support/Python/*.py "$work/share/lib/"
gcc -O2 -Wall -Wextra -Werror -o "$work/share/feed" "$here/feed.c"
mkdir -p "$work/sensor"
cp --update "$here"/{sensor,torch}.c "$work/sensor/"
echo 'obj-m := sensor.o torch.o' >"$work/sensor/Kbuild"
MAKEFLAGS='' make -s -C "$work"/linux/usr/src/linux-headers-*-amd64 M="$work/sensor" \
  CONFIG_DEBUG_INFO_BTF_MODULES= modules
cp "$work"/sensor/{sensor,torch}.ko "$work/share/"

# Debian's interpreter is the one that sees Debian's NumPy, Pillow and pytest, and the one that the guest runs.
# Compiling here spares the emulated processor.
/usr/bin/python3 -m compileall -q "$work/share"/{guest,lib}
cd "$here"
exec /usr/bin/python3 -B -m pytest --capture=no --work="$work" "$@"

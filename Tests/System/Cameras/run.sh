#!/bin/bash
# Tests a built daemon against real GStreamer, PipeWire, portal, libcamera and RTSP parts. Needs root.
#   run.sh BRIDGED WORK_FOLDER [PYTEST_ARGUMENT]...
# The tests' logs stay in WORK_FOLDER/out.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
bridged=$(realpath "$1") work=$(realpath -m "$2")
shift 2

debian=$("$here/debian.sh")
debian_libraries=$debian/usr/lib/$(gcc -dumpmachine)

rm -rf "${work:?}"/{bin,lib,out}
mkdir -p "$work"/{bin,lib}
cp "$bridged" "$work/bin/bridged"
# A bundle's libraries, or else those that the daemon links and Debian 13 lacks.
bundled=$(dirname "$bridged")/../lib
if [ -d "$bundled/fallback" ]; then
  cp -a "$bundled/." "$work/lib"
else
  ldd "$bridged" | awk '$2 == "=>" {print $1, $3}' | while read -r name path; do
    [ -e "$debian_libraries/$name" ] || cp "$path" "$work/lib/$name"
  done
fi

flags=(-O1 -Wall -Werror)
read -ra pipewire < <(pkg-config --cflags --libs libpipewire-0.3)
gcc "${flags[@]}" -o "$work/bin/pipewire_camera" "$here/parts/pipewire_camera.c" "${pipewire[@]}"
gcc "${flags[@]}" -shared -fPIC -o "$work/bin/virtual_camera.so" "$here"/parts/{udmabuf,keep_requests}.c
for part in lens no_controls; do
  g++ "${flags[@]}" -std=c++20 -shared -fPIC -isystem "$debian/usr/include/libcamera" -o "$work/bin/$part.so" \
    "$here/parts/$part.cpp" "$debian_libraries"/libcamera{,-base}.so
done
read -ra gstreamer < <(pkg-config --cflags --libs gstreamer-base-1.0)
# plugin PART NAME: each has a folder of its own, so that a test can choose it.
plugin() {
  mkdir "$work/bin/$1"
  gcc "${flags[@]}" -shared -fPIC -o "$work/bin/$1/libgst$2.so" "$here/parts/$1.c" "${gstreamer[@]}"
}
plugin old_libcamera libcamera
plugin nosy_demuxer nosy

# Debian's interpreter is the one that sees Debian's Pillow and pytest.
cd "$here"
exec /usr/bin/python3 -B -m pytest --work="$work" --debian="$debian" "$@"

#!/bin/bash
# Runs a command in Debian unstable, which has Flutter, with the checkout at its own path. With no command, it
# only makes that folder.
#   inside.sh [--with-swift] [--bind PATH]... [-- COMMAND...]      the first option takes another folder
set -euo pipefail
checkout=$(realpath "$(dirname "$(realpath "$0")")/../../..")

flutter='dart-sdk flutter flutter-test flutter-tester flutter-engine-tools flutter-patched-sdk
  libflutter-linux-gtk-dev'
building='g++ cmake make pkgconf'
screen='xvfb xauth libgl1-mesa-dri libegl1 libgles2 fonts-dejavu-core'
cases='python3-pil python3-pytest python3-pytest-xdist zint libasound2t64'
recording='gstreamer1.0-plugins-base gstreamer1.0-plugins-good gstreamer1.0-plugins-ugly gstreamer1.0-libav
  ffmpeg pulseaudio'

name=flutter packages="$flutter $building $screen $cases $recording"
if [ "${1:-}" = --with-swift ]; then
  name=flutter-swift packages="$flutter $building $screen $cases git swiftlang"
  shift
fi

exec "$checkout/scripts/debian-root.sh" "$name" sid --install "$packages" --bind "$checkout" "$@"

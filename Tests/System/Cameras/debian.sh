#!/bin/bash
# Prints the path of a Debian 13 folder with libcamera and its GStreamer source, and first makes it if need be.
set -euo pipefail
checkout=$(realpath "$(dirname "$(realpath "$0")")/../../..")

# In Debian 13's own libcamera, 0.4.0, virtual cameras give empty frames.
exec "$checkout/scripts/debian-root.sh" cameras trixie \
  --backports 'gstreamer1.0-libcamera gstreamer1.0-plugins-base libcamera-dev'

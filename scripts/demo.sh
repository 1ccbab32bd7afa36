#!/bin/bash
# Starts a daemon on the demo camera, prints the codes that it reads and saves a snapshot.
#   demo.sh BRIDGED SNAPSHOT.png
set -euo pipefail
bridged=$1 snapshot=$2

folder=$(mktemp -d)
export BRIDGED_SOCKET=$folder/bridged.sock
"$bridged" serve --camera demo &
daemon=$!
trap 'kill "$daemon" 2>/dev/null && wait "$daemon"; rm -rf "$folder"' EXIT

until "$bridged" call getPreviewWidth >/dev/null 2>&1; do
  if ! kill -0 "$daemon" 2>/dev/null || ((SECONDS > 30)); then
    echo "The daemon did not start." >&2
    exit 1
  fi
  sleep 0.05
done

"$bridged" watch --report once --seconds 3
"$bridged" snapshot "$snapshot" >/dev/null

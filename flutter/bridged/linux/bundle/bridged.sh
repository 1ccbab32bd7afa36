#!/bin/sh
# Stands beside the app, where the plugin looks for the daemon. A symbolic link would not survive every copy.
self=$(readlink -f "$0")
exec "${self%/*}/lib/bridged/bin/bridged" "$@"

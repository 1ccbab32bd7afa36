#!/bin/sh
# Runs codec_oracle.py beside Flutter's engine. FlutterOracleTests calls this.
here=$(dirname "$(realpath "$0")")
exec "$here/inside.sh" -- python3 "$here/codec_oracle.py"

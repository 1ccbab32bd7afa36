#!/bin/bash
# Tests the plugin on the real Flutter engine under Xvfb, its C client alone, and the Dart package.
#   run.sh BRIDGED ENGINE_FOLDER DART_SDK WORK_FOLDER [CASE]...
set -euo pipefail
here=$(dirname "$(realpath "$0")")
package=$(realpath "$here/../../flutter/bridged")
bridged=$(realpath "$1") engine=$(realpath "$2") sdk=$(realpath "$3") work=$(realpath -m "$4")
shift 4

mkdir -p "$work/lib" "$work/data/flutter_assets"
cmake -S "$here/runner" -B "$work" -G Ninja --log-level=WARNING \
  -DENGINE="$engine/libflutter_linux_gtk.so" -DPACKAGE="$package"
cmake --build "$work"

# The runner finds these where a Flutter bundle has them. app/ui.dart stands in for dart:ui.
ln -sf "$engine/icudtl.dat" "$work/data/"
echo "{\"vm\": {\"libraries\": {\"ui\": {\"uri\": \"file://$here/app/ui.dart\"}}}}" >"$work/libraries.json"
"$sdk/bin/dartaotruntime" "$sdk/bin/snapshots/frontend_server_aot.dart.snapshot" \
  --sdk-root "$sdk/lib/_internal/" --platform vm_platform_product.dill --target vm \
  --libraries-spec "$work/libraries.json" --aot --tfa -Ddart.vm.product=true \
  --no-print-incremental-dependencies --output-dill "$work/app.dill" "$here/app/main.dart" >"$work/dart.log" ||
  { cat "$work/dart.log" >&2 && exit 1; }
"$sdk/bin/utils/gen_snapshot" --snapshot_kind=app-aot-elf --elf="$work/lib/libapp.so" --strip "$work/app.dill"

# Debian's interpreter is the one that sees Debian's Pillow.
BRIDGED=$bridged BUNDLE=$work DART_SDK=$sdk xvfb-run -a -s '-screen 0 640x480x24 -noreset' \
  /usr/bin/python3 -B "$here/main.py" "$@"

#!/bin/bash
# Checks the format of all Dart, analyses it, and runs the packages' tests. Run it through inside.sh.
#   dart.sh WORK_FOLDER [format|analyze|test]...
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(realpath -m "${1:?usage: dart.sh WORK_FOLDER [format|analyze|test]...}")
shift
(($#)) || set -- format analyze test
# `flutter test` runs a package's tests from its folder.
cd "$here/../../../flutter/bridged"

mapfile -d '' sources < <(
  find "$(realpath ..)" "$here/app" \( -name .dart_tool -o -name build -o -name ephemeral \) -prune \
    -o -name '*.dart' -print0 | sort -z
)

# Unnamed, the language version and so the style would depend on whether `pub get` has run.
check_format() { dart format --language-version=3.7 --output=none --set-exit-if-changed "${sources[@]}"; }

# Debian lacks mobile_scanner, camera and image_picker, which the adapters and their examples need.
check_analyze() {
  local files adapters='/(platform|picker_delegate|\w+_bridged)\.dart$|_bridged/example/'
  mapfile -t files < <(printf '%s\n' "${sources[@]}" | grep -vE "$adapters")
  dart analyze --packages "$work/packages.json" --fatal-infos "${files[@]}"
}

# Compiling the framework takes far longer than the tests do, so they all go into one program.
write_test_main() {
  local files index
  mapfile -t files < <(printf '%s\n' "${sources[@]}" | grep '_test\.dart$')
  echo "import 'package:flutter_test/flutter_test.dart';"
  for index in "${!files[@]}"; do echo "import 'file://${files[index]}' as file$index;"; done
  echo 'void main() {'
  for index in "${!files[@]}"; do echo "  group('${files[index]##*/flutter/}', file$index.main);"; done
  echo '}'
}

# The tester does not exit by itself, so its last line is the verdict.
check_test() {
  local engines=(/usr/lib/flutter-engine/linux-*64) line tester
  write_test_main >"$work/all_tests.dart"
  "$here/compile.sh" test "$work" "$work/all_tests.dart" || return 1
  exec 3< <(FLUTTER_TEST=true exec timeout 600 "${engines[0]}/flutter_tester" --disable-vm-service \
    --non-interactive --enable-software-rendering --use-test-fonts --run-forever \
    --flutter-assets-dir="$work/data/flutter_assets" "$work/test.dill" 2>&1)
  tester=$!
  while IFS= read -r line <&3; do
    echo "$line"
    [[ ! $line =~ :\ (All\ tests\ passed!|Some\ tests\ failed\.)$ ]] || break
  done >"$work/test.log"
  kill "$tester" 2>/dev/null || true
  tail -n 1 "$work/test.log" | grep 'All tests passed!$' || { cat "$work/test.log" && return 1; }
}

"$here/compile.sh" packages "$work"
status=0
for check in "$@"; do
  case $check in
  format) check_format ;;
  analyze) check_analyze ;;
  test) check_test ;;
  *) echo "dart.sh: '$check' is none of format, analyze and test" >&2 && false ;;
  esac || status=1
done
exit "$status"

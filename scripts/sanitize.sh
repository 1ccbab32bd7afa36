#!/bin/sh
# Runs the tests under a sanitizer, and fails if any process, however deep, made a report.
#   sanitize.sh address|thread WORK [SWIFT-TEST-OPTION...]      WORK is the build folder
set -eu
sanitizer=$1
mkdir -p "$2"
work=$(realpath "$2")
shift 2

# A daemon's standard error goes to its test and a worker's nowhere, so reports go to files.
reports=$work/reports
rm -rf "$reports"
mkdir "$reports"
# Workers have no PATH on which to find it, and suppressions go by function names.
symbolizer="external_symbolizer_path='$(command -v llvm-symbolizer)'"
support=$(realpath "$(dirname "$0")/../Tests/Support")
export ASAN_OPTIONS="log_path='$reports/asan':$symbolizer"
export LSAN_OPTIONS="suppressions='$support/leaks.supp':print_suppressions=0"
export TSAN_OPTIONS="log_path='$reports/tsan':$symbolizer:suppressions='$support/races.supp'"

status=0
# The XCTest runner, which has no tests here, leaks.
swift test --sanitize="$sanitizer" --scratch-path "$work" --disable-xctest "$@" || status=1
for report in "$reports"/*; do
  [ -s "$report" ] || continue
  echo "== $report" >&2
  cat "$report" >&2
  # A thread that ends during the leak check draws a warning that a leak could be false. Alone, it reports none.
  if grep -qv 'was not suspended. False leaks are possible' "$report"; then status=1; fi
done
exit "$status"

#!/bin/sh
# Fuzzes each target in turn, and fails at the end if any found something.
#   run.sh FUZZER WORK SECONDS [TARGET...]      WORK keeps the corpora, the logs and the finds
set -eu
fuzzer=$1 work=$2 seconds=$3
shift 3
known=$(env -u FUZZ_TARGET "$fuzzer")
# shellcheck disable=SC2086  # One word a target.
[ $# -gt 0 ] || set -- $known
status=0

for target in "$@"; do
  case " $known " in
    *" $target "*) ;;
    *) echo "There is no fuzz target \"$target\"; the targets are: $known" >&2 && exit 2 ;;
  esac
  corpus=$work/corpus/$target log=$work/$target.log
  mkdir -p "$corpus" "$work/finds"
  # No input is over 4 KiB, so a parser that asks for 64 MiB has believed a size in it.
  if FUZZ_TARGET=$target FUZZ_CORPUS=$corpus SWIFT_BACKTRACE=enable=no "$fuzzer" "$corpus" \
    -max_total_time="$seconds" -max_len=4096 -malloc_limit_mb=64 -timeout=60 -use_value_profile=1 \
    -print_final_stats=1 -artifact_prefix="$work/finds/$target-" >"$log" 2>&1; then
    executions=$(sed -n 's/^stat::number_of_executed_units: *//p' "$log")
    edges=$(sed -n 's/.*DONE *cov: \([0-9]*\).*/\1/p' "$log")
    echo "$target: nothing found in $executions executions, which reached ${edges:=0} edges"
    if [ "$edges" -lt 50 ]; then
      echo "$target: FAILED; so few edges mean that the Swift code was built without coverage" >&2
      status=1
    fi
  else
    grep -E 'Fatal error|ERROR|SUMMARY|Test unit written' "$log" >&2 || true
    echo "$target: FAILED; see $log. To repeat it: FUZZ_TARGET=$target $fuzzer FILE" >&2
    status=1
  fi
done
exit "$status"

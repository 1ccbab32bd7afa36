# shellcheck shell=bash
# The assertions that the scripts in this folder share.

# expect WHAT EXPECTED ACTUAL
expect() {
  [ "$2" = "$3" ] || { printf 'FAILED: %s\n  expected: %s\n  actual:   %s\n' "$1" "$2" "$3" >&2 && exit 1; }
  echo "ok: $1"
}

# expect_within WHAT PART ACTUAL
expect_within() {
  if [[ $3 == *"$2"* ]]; then echo "ok: $1"; else expect "$1" "... $2 ..." "$3"; fi
}

answer() { if "$@" >/dev/null; then echo yes; else echo no; fi; }

# wait_for_daemon BRIDGED PID: fails if the daemon ends first.
wait_for_daemon() {
  until "$1" call getStatus >/dev/null 2>&1; do
    kill -0 "$2"
    sleep 0.05
  done
}

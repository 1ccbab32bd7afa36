# shellcheck shell=bash
# The steps that feed pictures to a driver inside the guest. They only record what happens; judge.py decides.

export BRIDGED_SOCKET=/tmp/bridged.sock
# The metadata node comes first, so a daemon that took it for a camera would fail every vivid case.
CAPTURE=/dev/video1 OUTPUT=/dev/video2
PATIENCE_SECONDS=40

# Repeats a command until it succeeds.
await() {
  local deadline=$((SECONDS + PATIENCE_SECONDS))
  until "$@"; do
    if ((SECONDS > deadline)); then
      echo "gave up waiting for: $*" >&2
      return 1
    fi
    sleep 0.1
  done
}

# Runs a command, and keeps its output and status under a name.
record() {
  timeout "$PATIENCE_SECONDS" "${@:2}" >"$1.out" 2>"$1.err"
  echo $? >"$1.status"
}

is_streaming() { grep -qs '[<>]' "$1"; }
is_released() { [ -z "$(find "/proc/$daemon/fd" -lname '/dev/video*' 2>/dev/null)" ]; }

# One daemon serves all of a guest's cases, and has to find the cameras as they come and go.
start_daemon() {
  bridged serve 2>"/out/$JOB-daemon.log" &
  daemon=$!
  await test -S "$BRIDGED_SOCKET"
}

# run_case NAME STEP [ARGUMENT]...
run_case() {
  echo "running $1 (${SECONDS}s)"
  mkdir "/out/$1" && cd "/out/$1" || return
  frame=/share/$1.frame
  "${@:2}" >steps.log 2>&1
  await is_released 2>>steps.log && touch released
  if [ -n "$background" ]; then
    kill "$background"
    wait "$background"
  fi 2>/dev/null
  background=
}

# load [MODULE [PARAMETER]...] leaves that driver alone loaded.
load() {
  [ "$loaded" != "$*" ] || return 0
  [ -z "$loaded" ] || rmmod "${loaded%% *}" || return
  loaded=
  [ $# -eq 0 ] || modprobe -d /linux "$@" || return
  loaded=$*
}

# With an HDMI input and output, vivid can loop one into the other. $1 is 2 for the multi-planar API.
load_vivid() {
  load vivid n_devs=1 node_types=0x20101 meta_cap_nr=0 vid_cap_nr=1 vid_out_nr=2 "multiplanar=$1" \
    num_inputs=1 input_types=3 num_outputs=1 output_types=1 ccs_cap_mode=0 ccs_out_mode=0
}

read_camera() {
  record snapshot bridged snapshot --no-outlines texture.png
  record watch bridged watch --json --stop-after-first
  record format v4l2-ctl -d "$CAPTURE" --get-fmt-video
}

# through_vivid API TIMINGS_INDEX FOURCC STRIDE
through_vivid() {
  load_vivid "$1" &&
    v4l2-ctl -d "$OUTPUT" --set-dv-bt-timings "index=$2" -x "pixelformat=$3,colorspace=rec709" &&
    v4l2-ctl -d "$CAPTURE" --set-dv-bt-timings "index=$2" -v "pixelformat=$3,bytesperline=$4" \
      -c loop_video=1,osd_text_mode=2 || return
  v4l2-ctl -d "$OUTPUT" --stream-out-mmap --stream-from "$frame" --stream-loop &>feeder.log &
  background=$!
  await is_streaming feeder.log && read_camera
}

# through_loopback FOURCC WIDTH HEIGHT
through_loopback() {
  # A node remembers its last writer's format, so each case gets a new one.
  load && load v4l2loopback exclusive_caps=1 video_nr=1 || return
  feed "$CAPTURE" "$@" "$frame" &>feeder.log &
  background=$!
  await is_streaming feeder.log && read_camera
}

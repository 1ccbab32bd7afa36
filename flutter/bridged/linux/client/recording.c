#include "recording.h"

#include "messages.h"

void recording_on_success(Recording *recording, const Call *call) {
  if (call->kind == CALL_START_RECORDING) recording->is_running = true;
  if (call->kind == CALL_STOP_RECORDING) recording->is_running = false;
  if (call->kind != CALL_KEEP_RECENT) return;
  bytes_clear(&recording->keep_recent);
  recording->keep_recent = bytes_copy(call->payload.data, call->payload.size);
  recording->is_keeping = true;
}

void recording_on_event(Recording *recording, Cursor event) {
  if (match_string(&event, "onRecordingEnded")) recording->is_running = false;
}

void recording_on_camera(Recording *recording, Actions *actions) {
  if (recording->is_keeping || recording->keep_recent.size == 0) return;
  actions_tell(actions, bytes_copy(recording->keep_recent.data, recording->keep_recent.size));
  recording->is_keeping = true;
}

void recording_on_disconnect(Recording *recording, Actions *actions, const char *reason) {
  if (recording->is_running) actions_emit(actions, message_recording_lost(reason));
  recording->is_running = false;
  recording->is_keeping = false;
}

void recording_clear(Recording *recording) {
  bytes_clear(&recording->keep_recent);
  *recording = (Recording){0};
}

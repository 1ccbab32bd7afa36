#include "messages.h"

void put_int_entry(Bytes *out, const char *key, int64_t value) {
  put_string(out, key);
  put_int(out, value);
}

Bytes message_call(const char *method) {
  Bytes call = {0};
  put_string(&call, method);
  put_byte(&call, TAG_NULL);
  return call;
}

Bytes message_attach(int64_t texture, Size limit) {
  Bytes call = {0};
  put_string(&call, "attach");
  if (limit.width == 0) {
    put_int(&call, texture);
    return call;
  }
  put_collection(&call, TAG_MAP, 3);
  put_int_entry(&call, "id", texture);
  put_int_entry(&call, "maxWidth", limit.width);
  put_int_entry(&call, "maxHeight", limit.height);
  return call;
}

Bytes message_null_reply(void) {
  Bytes reply = {0};
  put_byte(&reply, ENVELOPE_SUCCESS);
  put_byte(&reply, TAG_NULL);
  return reply;
}

Bytes message_int_reply(int64_t value) {
  Bytes reply = {0};
  put_byte(&reply, ENVELOPE_SUCCESS);
  put_int(&reply, value);
  return reply;
}

Bytes message_error(const char *code, const char *text) {
  Bytes reply = {0};
  put_byte(&reply, ENVELOPE_ERROR);
  put_string(&reply, code);
  put_string(&reply, text);
  put_byte(&reply, TAG_NULL);
  return reply;
}

// The caller adds `more_entries` to the map.
static Bytes state_event(const char *state, size_t more_entries) {
  Bytes event = {0};
  put_string(&event, "onCameraState");
  put_collection(&event, TAG_MAP, 1 + more_entries);
  put_string(&event, "state");
  put_string(&event, state);
  return event;
}

Bytes message_lost(const char *reason) {
  Bytes event = state_event("lost", 1);
  put_string(&event, "message");
  put_string(&event, reason);
  return event;
}

Bytes message_back(void) { return state_event("back", 0); }

Bytes message_resized(Size size) {
  Bytes event = state_event("resized", 2);
  put_int_entry(&event, "width", size.width);
  put_int_entry(&event, "height", size.height);
  return event;
}

Bytes message_recording_lost(const char *reason) {
  Bytes event = {0};
  put_string(&event, "onRecordingEnded");
  put_collection(&event, TAG_MAP, 2);
  put_string(&event, "reason");
  put_string(&event, "daemonLost");
  put_string(&event, "message");
  put_string(&event, reason);
  return event;
}

Bytes message_empty_list(const char *event_name) {
  Bytes event = {0};
  put_string(&event, event_name);
  put_collection(&event, TAG_LIST, 0);
  return event;
}

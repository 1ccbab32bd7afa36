#include "calls.h"

#include <stdlib.h>

Call *call_new(CallKind kind, Bytes payload) {
  Call *call = allocate(sizeof *call);
  call->kind = kind;
  call->payload = payload;
  return call;
}

static CallKind kind_of(const uint8_t *payload, size_t size) {
  if (is_call_to("startCamera", payload, size)) return CALL_START;
  if (is_call_to("stopCamera", payload, size)) return CALL_STOP;
  if (is_call_to("configure", payload, size)) return CALL_CONFIGURE;
  if (is_call_to("setControls", payload, size)) return CALL_SET_CONTROLS;
  if (is_call_to("analyzeImage", payload, size)) return CALL_ANALYZE;
  return CALL_OTHER;
}

Call *call_from_app(const uint8_t *payload, size_t size, void *handle) {
  Call *call = call_new(kind_of(payload, size), bytes_copy(payload, size));
  call->handle = handle;
  return call;
}

void call_free(Call *call) {
  bytes_clear(&call->payload);
  bytes_clear(&call->as_asked);
  free(call);
}

void calls_append(Calls *calls, Call *call) {
  call->next = NULL;
  *(calls->last ? &calls->last->next : &calls->first) = call;
  calls->last = call;
}

Call *calls_take_first(Calls *calls) { return calls->first ? calls_take(calls, calls->first->id) : NULL; }

Call *calls_take(Calls *calls, uint32_t id) {
  for (Call *call = calls->first, *before = NULL; call; before = call, call = call->next) {
    if (call->id != id) continue;
    *(before ? &before->next : &calls->first) = call->next;
    if (calls->last == call) calls->last = before;
    return call;
  }
  return NULL;
}

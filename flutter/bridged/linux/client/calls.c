#include "calls.h"

#include <stdlib.h>
#include <unistd.h>

Call *call_new(CallKind kind, Bytes payload) {
  Call *call = allocate(sizeof *call);
  call->kind = kind;
  call->payload = payload;
  call->file = -1;
  return call;
}

static CallKind kind_of(const uint8_t *payload, size_t size) {
  static const struct {
    const char *method;
    CallKind kind;
  } KINDS[] = {
      {"startCamera", CALL_START},
      {"stopCamera", CALL_STOP},
      {"configure", CALL_CONFIGURE},
      {"setControls", CALL_SET_CONTROLS},
      {"analyzeImage", CALL_ANALYZE},
      {"nextFrame", CALL_NEXT_FRAME},
      {"startRecording", CALL_START_RECORDING},
      {"stopRecording", CALL_STOP_RECORDING},
      {"keepRecent", CALL_KEEP_RECENT},
      {"saveRecent", CALL_SAVE_RECENT},
  };
  for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) {
    if (is_call_to(KINDS[i].method, payload, size)) return KINDS[i].kind;
  }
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
  bytes_clear(&call->path);
  if (call->file >= 0) close(call->file);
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

#include "calls.h"

#include <stdlib.h>

Call *call_new(CallKind kind, const uint8_t *payload, size_t size) {
  Call *call = allocate(sizeof *call);
  call->kind = kind;
  bytes_append(&call->payload, payload, size);
  return call;
}

void call_free(Call *call) {
  bytes_clear(&call->payload);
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

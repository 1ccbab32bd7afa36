// Queues of messages that wait for their turn or their reply.
#pragma once

#include "codec.h"

typedef enum {
  // From the app.
  CALL_OTHER,
  CALL_START,
  CALL_STOP,
  CALL_CONFIGURE,
  CALL_SET_CONTROLS,
  // The client's own.
  CALL_RESUME,
  CALL_WIDTH,
  CALL_HEIGHT,
  CALL_ATTACH,
} CallKind;

typedef struct Call {
  struct Call *next;
  CallKind kind;
  uint32_t id;
  void *handle;  // the embedder's, for a call from the app
  Bytes payload;
} Call;

// Zeroed, it is empty.
typedef struct {
  Call *first;
  Call *last;
} Calls;

static inline bool call_is_from_app(const Call *call) { return call->kind < CALL_RESUME; }

Call *call_new(CallKind kind, const uint8_t *payload, size_t size);
void call_free(Call *call);

void calls_append(Calls *calls, Call *call);
// These remove and return a call, or return NULL.
Call *calls_take_first(Calls *calls);
Call *calls_take(Calls *calls, uint32_t id);

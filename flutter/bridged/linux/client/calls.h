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
  CALL_ANALYZE,
  CALL_NEXT_FRAME,
  CALL_START_RECORDING,
  CALL_STOP_RECORDING,
  CALL_KEEP_RECENT,
  CALL_SAVE_RECENT,
  // The client's own.
  CALL_HELLO,
  CALL_RESUME,
  CALL_WIDTH,
  CALL_HEIGHT,
  CALL_ATTACH,
  CALL_ATTACH_TAP,
  CALL_SET_WINDOW,
} CallKind;

typedef struct Call {
  struct Call *next;
  CallKind kind;
  uint32_t id;
  void *handle;  // the embedder's, for a call from the app
  Bytes payload;
  Bytes as_asked;    // a start's or a `configure`'s payload before any rewriting; else empty
  bool is_reframed;  // its scan window is not the app's own
  int file;          // a descriptor that goes with it, until it is sent; else -1
  Bytes path;        // of the file that was made for it, with a NUL; else empty
} Call;

// Zeroed, it is empty.
typedef struct {
  Call *first;
  Call *last;
} Calls;

static inline bool call_is_from_app(const Call *call) { return call->kind < CALL_HELLO; }

// Takes over `payload`.
Call *call_new(CallKind kind, Bytes payload);
// Copies `payload`, and tells the kind from the method's name.
Call *call_from_app(const uint8_t *payload, size_t size, void *handle);
void call_free(Call *call);

void calls_append(Calls *calls, Call *call);
// These remove and return a call, or return NULL.
Call *calls_take_first(Calls *calls);
Call *calls_take(Calls *calls, uint32_t id);

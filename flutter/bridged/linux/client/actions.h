// What a session wants done, in order.
#pragma once

#include "calls.h"

typedef enum {
  ACTION_CALL,    // send `call` to the daemon
  ACTION_TELL,    // send it `payload`, which wants no reply
  ACTION_ANSWER,  // answer the app's `call` with `payload`
  ACTION_EMIT,    // send the app the event in `payload`
  ACTION_END_PREVIEW,
} ActionKind;

typedef struct Action {
  struct Action *next;
  ActionKind kind;
  Call *call;
  Bytes payload;
} Action;

// Zeroed, it is empty.
typedef struct {
  Action *first;
  Action *last;
} Actions;

// Takes over `call` and `payload`.
void actions_add(Actions *actions, ActionKind kind, Call *call, Bytes payload);

static inline void actions_tell(Actions *actions, Bytes call) {
  actions_add(actions, ACTION_TELL, NULL, call);
}

static inline void actions_emit(Actions *actions, Bytes event) {
  actions_add(actions, ACTION_EMIT, NULL, event);
}

// Removes the first action, whose call and payload become the caller's. Returns false if there is none.
bool actions_take(Actions *actions, Action *action);

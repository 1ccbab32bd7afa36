#include "actions.h"

#include <stdlib.h>

void actions_add(Actions *actions, ActionKind kind, Call *call, Bytes payload) {
  Action *action = allocate(sizeof *action);
  *action = (Action){.kind = kind, .call = call, .payload = payload};
  if (actions->first) {
    actions->last->next = action;
  } else {
    actions->first = action;
  }
  actions->last = action;
}

bool actions_take(Actions *actions, Action *action) {
  if (!actions->first) return false;
  *action = *actions->first;
  free(actions->first);
  actions->first = action->next;
  return true;
}

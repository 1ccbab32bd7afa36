#include "controls.h"

#include <stdlib.h>

static void remove_first(Control **list) {
  Control *first = *list;
  *list = first->next;
  bytes_clear(&first->device);
  bytes_clear(&first->name);
  bytes_clear(&first->value);
  free(first);
}

// Whether the daemon's list gives the control called `name` this type.
static bool has_type(Cursor list, const Bytes *name, const char *type) {
  size_t count;
  if (!match_collection(&list, TAG_LIST, &count)) return false;
  for (Cursor value; count > 0; count--) {
    Bytes found = {0};
    bool is_named =
        find_value(list, "name", &value) && copy_value(&value, &found) && bytes_equal(&found, name);
    bytes_clear(&found);
    if (is_named) return find_value(list, "type", &value) && match_string(&value, type);
    if (!copy_value(&list, NULL)) break;
  }
  return false;
}

static void forget(Control **list, const Control *control) {
  while (*list) {
    if (bytes_equal(&(*list)->device, &control->device) && bytes_equal(&(*list)->name, &control->name)) {
      remove_first(list);
    } else {
      list = &(*list)->next;
    }
  }
}

// A number goes last, because it may be inactive until a switch such as `autoFocus` is off.
static void insert(Control **list, Control *control) {
  while (*list && (control->is_number || !(*list)->is_number)) list = &(*list)->next;
  control->next = *list;
  *list = control;
}

void controls_remember(Control **list, Cursor call, Cursor result, const Bytes *device) {
  Cursor values, named;
  size_t count;
  if (!copy_value(&call, NULL) || !find_value(call, "controls", &values) ||
      !match_collection(&values, TAG_MAP, &count)) {
    return;
  }
  if (!find_value(call, "device", &named) || match_byte(&named, TAG_NULL)) {
    named = device ? cursor_over(device) : (Cursor){0};
  }
  for (bool is_whole = true; is_whole && count > 0; count--) {
    Control *control = allocate(sizeof *control);
    copy_value(&(Cursor){named.data, named.size, named.offset}, &control->device);
    is_whole = copy_value(&values, &control->name) && copy_value(&values, &control->value);
    control->is_number = has_type(result, &control->name, "int");
    forget(list, control);
    if (is_whole && control->value.data[0] != TAG_NULL && !has_type(result, &control->name, "button")) {
      insert(list, control);
    } else {
      remove_first(&control);
    }
  }
}

void controls_forget_torch(Control **list) {
  while (*list) {
    Cursor name = cursor_over(&(*list)->name);
    if (match_string(&name, "torch")) {
      remove_first(list);
    } else {
      list = &(*list)->next;
    }
  }
}

void controls_clear(Control **list) {
  while (*list) remove_first(list);
}

void put_control_call(Bytes *out, const Control *control) {
  put_string(out, "setControls");
  put_collection(out, TAG_MAP, control->device.size ? 2 : 1);
  put_string(out, "controls");
  put_collection(out, TAG_MAP, 1);
  put_encoded(out, &control->name);
  put_encoded(out, &control->value);
  if (control->device.size == 0) return;
  put_string(out, "device");
  put_encoded(out, &control->device);
}

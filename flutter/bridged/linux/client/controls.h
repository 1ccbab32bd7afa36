// The camera controls that the app has set, kept to tell the daemon's successor. NULL is none.
#pragma once

#include "codec.h"

typedef struct Control {
  struct Control *next;
  // Each is one encoded value. An empty device is the daemon's first camera.
  Bytes device;
  Bytes name;
  Bytes value;
  bool is_number;
} Control;

// Takes in a whole `setControls` call and the list that it gave. `device` is the one that the call means
// if it names none.
void controls_remember(Control **list, Cursor call, Cursor result, const Bytes *device);
// A torch goes out with its camera, and a new daemon must not light it again.
void controls_forget_torch(Control **list);
void controls_clear(Control **list);

// Writes the call that sets this one control.
void put_control_call(Bytes *out, const Control *control);

// What recording adds to a session. A daemon that dies cannot say that its recording has ended, and its
// successor must be told to keep the recent seconds.
#pragma once

#include "actions.h"

// Zeroed, nothing is recorded or kept.
typedef struct {
  bool is_running;
  Bytes keep_recent;  // the last such call that succeeded, or empty
  bool is_keeping;    // the present daemon has had that call
} Recording;

// Takes any call of the app's that has succeeded.
void recording_on_success(Recording *recording, const Call *call);
void recording_on_event(Recording *recording, Cursor event);
// The daemon has opened the camera.
void recording_on_camera(Recording *recording, Actions *actions);
void recording_on_disconnect(Recording *recording, Actions *actions, const char *reason);
void recording_clear(Recording *recording);

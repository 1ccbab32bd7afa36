// Answers `nextFrame` from a second reader of the preview's ring. The app asks for each frame, so none can
// queue up behind it.
#pragma once

#include "actions.h"
#include "messages.h"
#include "reader.h"

// Zeroed, it is idle.
typedef struct {
  Calls waiting;   // the app's, for a frame that has yet to come
  Reader *reader;  // NULL until a frame of the present ring is asked for
  bool is_attaching;
} FrameTap;

// For while the camera runs: answers the calls that can be, or attaches to the daemon's `texture`.
void frame_tap_serve(FrameTap *tap, Actions *actions, int64_t texture, Size limit);
// Takes over `descriptors`, which may be NULL.
void frame_tap_on_attach_reply(FrameTap *tap, Actions *actions, Cursor reply, const int *descriptors);
// The preview has left its ring. The calls go on waiting.
void frame_tap_detach(FrameTap *tap);
// The camera is stopped, so the calls get null.
void frame_tap_end(FrameTap *tap, Actions *actions);

// Makes the channel follow the app's window as a phone's does, by rewriting the messages that hold a size or
// a place. docs/plugin-channels.md describes the result, under "Following the window".
#pragma once

#include "calls.h"
#include "crop.h"
#include "messages.h"

// As `scanWindow` has it, in fractions.
typedef struct {
  double left, top, right, bottom;
} Window;

typedef struct {
  BridgedShape shape;        // the window's
  bool follows_every_start;  // and not only one without an argument
  bool start_follows;        // the last start that succeeded was of such a kind
  bool has_reframed;         // the daemon's scan window may differ from the app's, so every start must set it
  int rotation;              // for a start that names none
  Window window;             // the app's, within the part that it is shown
} Framing;

#define WHOLE_WINDOW ((Window){0, 0, 1, 1})

// The shape that the picture is cropped to at present.
BridgedShape framing_shape(const Framing *framing);

// `camera` is the full size of the frames, or zero if that is not known.
void framing_rewrite_call(Framing *framing, Size camera, Call *call);

// These two return true if the daemon now needs `framing_configure_call`.
bool framing_rewrite_reply(Framing *framing, Size camera, const Call *call, Bytes *reply);
bool framing_rewrite_event(const Framing *framing, Size camera, Bytes *event);

// The call that makes the daemon report only codes which the app can see.
Call *framing_configure_call(const Framing *framing, Size camera);

// The options that the daemon has accepted, and its memory of the items, kept to tell its successor. Zeroed,
// there are none.
#pragma once

#include "codec.h"

typedef struct Option {
  struct Option *next;
  // Each is one encoded value.
  Bytes key;
  Bytes value;
} Option;

typedef struct {
  Option *camera;  // of the start that opened the camera
  Option *scan;    // the latest of each, from every start and `configure`
  Bytes memory;    // one encoded value: the last `onItemMemory`, else the start's `memory`, else empty
} Options;

// Takes in a whole `startCamera` or `configure` call. Only one that opened the camera sets its options.
void options_remember(Options *options, Cursor call, bool opened_camera);
void options_clear(Options *options);
// Takes the value at `memory` in place of the last.
void options_set_memory(Options *options, Cursor memory);
bool options_follow_items(const Options *options);
// The encoded `device`, or NULL if the camera was left to the daemon.
const Bytes *options_device(const Options *options);

// Writes the `configure` that sets all the scan options.
void put_configure_call(Bytes *out, const Options *options);
// Writes the `startCamera` that goes on where the last daemon left off.
void put_resume_call(Bytes *out, const Options *options);

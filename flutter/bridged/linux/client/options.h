// The options that the daemon has accepted, kept to tell its successor. Zeroed, there are none.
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
} Options;

// Takes in a whole `startCamera` or `configure` call. Only one that opened the camera sets its options.
void options_remember(Options *options, Cursor call, bool opened_camera);
void options_clear(Options *options);
bool options_stop_after_first(const Options *options);
// The encoded `device`, or NULL if the camera was left to the daemon.
const Bytes *options_device(const Options *options);

// Writes a call whose argument is a map of `list`.
void put_options_call(Bytes *out, const char *method, const Option *list);

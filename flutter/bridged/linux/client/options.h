// The maps of options in the app's calls: lists of those that the daemon has accepted, kept to tell its
// successor, and copies of a call with one option changed.
#pragma once

#include "codec.h"

// NULL is an empty list.
typedef struct Option {
  struct Option *next;
  // Each is one encoded value.
  Bytes key;
  Bytes value;
} Option;

typedef enum { CAMERA_OPTIONS, SCAN_OPTIONS } OptionKind;

// Takes in those of one kind from a whole `startCamera` or `configure` call.
void options_remember(Option **list, Cursor call, OptionKind kind);
void options_clear(Option **list);
// The encoded value, or NULL if it is absent or null.
const Bytes *options_find(const Option *list, const char *key);
size_t options_count(const Option *list);
// Writes the entries of a map.
void put_options(Bytes *out, const Option *list);

// Finds a call's map of options, or its null. False if the call is malformed.
bool find_options(const Bytes *payload, Cursor *options);
// Writes the call's method and its options but `left_out`, in a map with room for `added` more entries.
Bytes copy_options(const Bytes *payload, Cursor options, const char *left_out, size_t added);

// As much of StandardMethodCodec as it takes to follow the messages that pass, and to add a few.
#pragma once

#include <stdbool.h>

#include "bytes.h"

enum { TAG_NULL = 0, TAG_TRUE = 1, TAG_STRING = 7, TAG_UINT8_LIST = 8, TAG_LIST = 12, TAG_MAP = 13 };
enum { ENVELOPE_SUCCESS = 0, ENVELOPE_ERROR = 1 };
enum { MAX_PAYLOAD_BYTES = 64 << 20 };

// A place in a whole payload, since padding counts from its start.
typedef struct {
  const uint8_t *data;
  size_t size;
  size_t offset;
} Cursor;

static inline Cursor cursor_over(const Bytes *bytes) { return (Cursor){bytes->data, bytes->size, 0}; }

// These move past what they name and return true, or leave the cursor where it is.
bool match_byte(Cursor *cursor, uint8_t byte);
bool match_string(Cursor *cursor, const char *text);
// Appends any string to `text`, with a NUL after it.
bool match_text(Cursor *cursor, Bytes *text);
bool match_int(Cursor *cursor, int64_t *value);
// A list of `count` ints or doubles, or a Float64List of as many.
bool match_numbers(Cursor *cursor, double *numbers, size_t count);
bool match_collection(Cursor *cursor, uint8_t tag, size_t *count);

// Moves past one value. Unless `out` is NULL, appends it there with the padding that its new place needs.
bool copy_value(Cursor *cursor, Bytes *out);

// Given a map, finds the value of `key`.
bool find_value(Cursor map, const char *key, Cursor *value);

bool is_call_to(const char *method, const uint8_t *payload, size_t size);

void put_byte(Bytes *out, uint8_t byte);
void put_string(Bytes *out, const char *text);
void put_int(Bytes *out, int64_t value);
void put_double(Bytes *out, double value);
void put_collection(Bytes *out, uint8_t tag, size_t count);
// Appends a value that `copy_value` has set aside.
void put_encoded(Bytes *out, const Bytes *value);

// Overwrites the int at `place` in `bytes`, if both it and `value` are of 32 bits.
void replace_int(Bytes *bytes, Cursor place, int64_t value);

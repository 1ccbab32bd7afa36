#include "codec.h"

#include <string.h>

enum {
  TAG_FALSE = 2,
  TAG_INT32 = 3,
  TAG_INT64 = 4,
  TAG_LARGE_INT = 5,
  TAG_FLOAT64 = 6,
  TAG_INT32_LIST = 9,
  TAG_INT64_LIST = 10,
  TAG_FLOAT64_LIST = 11,
  TAG_FLOAT32_LIST = 14,
};
enum { SIZE_U16 = 254, SIZE_U32 = 255 };
// The daemon's own limit.
enum { MAX_NESTING = 128 };

// The one bounds check.
static const uint8_t *take(Cursor *cursor, uint64_t count) {
  if (!cursor->data || count > cursor->size - cursor->offset) return NULL;
  cursor->offset += count;
  return cursor->data + cursor->offset - count;
}

static bool take_size(Cursor *cursor, size_t *size) {
  const uint8_t *data = take(cursor, 1);
  if (!data) return false;
  size_t width = *data == SIZE_U16 ? 2 : *data == SIZE_U32 ? 4 : 1;
  if (width > 1 && !(data = take(cursor, width))) return false;
  *size = number_at(data, width);
  return true;
}

bool match_byte(Cursor *cursor, uint8_t byte) {
  Cursor next = *cursor;
  const uint8_t *data = take(&next, 1);
  if (!data || *data != byte) return false;
  *cursor = next;
  return true;
}

bool match_collection(Cursor *cursor, uint8_t tag, size_t *count) {
  Cursor next = *cursor;
  if (!match_byte(&next, tag) || !take_size(&next, count)) return false;
  *cursor = next;
  return true;
}

bool match_string(Cursor *cursor, const char *text) {
  Cursor next = *cursor;
  size_t size;
  if (!match_collection(&next, TAG_STRING, &size) || size != strlen(text)) return false;
  const uint8_t *data = take(&next, size);
  if (!data || memcmp(data, text, size) != 0) return false;
  *cursor = next;
  return true;
}

bool match_text(Cursor *cursor, Bytes *text) {
  Cursor next = *cursor;
  size_t size;
  const uint8_t *data = match_collection(&next, TAG_STRING, &size) ? take(&next, size) : NULL;
  if (!data) return false;
  bytes_append(text, data, size);
  bytes_append(text, "", 1);
  *cursor = next;
  return true;
}

bool match_int(Cursor *cursor, int64_t *value) {
  Cursor next = *cursor;
  size_t width = match_byte(&next, TAG_INT32) ? 4 : match_byte(&next, TAG_INT64) ? 8 : 0;
  const uint8_t *data = width ? take(&next, width) : NULL;
  if (!data) return false;
  *value = width == 4 ? (int32_t)number_at(data, 4) : (int64_t)number_at(data, 8);
  *cursor = next;
  return true;
}

static bool take_double(Cursor *cursor, double *value) {
  const uint8_t *data = take(cursor, -cursor->offset % 8) ? take(cursor, 8) : NULL;
  if (!data) return false;
  uint64_t bits = number_at(data, 8);
  memcpy(value, &bits, sizeof bits);
  return true;
}

bool match_numbers(Cursor *cursor, double *numbers, size_t count) {
  Cursor next = *cursor;
  size_t found;
  bool is_typed = match_collection(&next, TAG_FLOAT64_LIST, &found);
  if ((!is_typed && !match_collection(&next, TAG_LIST, &found)) || found != count) return false;
  for (size_t i = 0; i < count; i++) {
    int64_t integer;
    if (is_typed || match_byte(&next, TAG_FLOAT64)) {
      if (!take_double(&next, &numbers[i])) return false;
    } else if (match_int(&next, &integer)) {
      numbers[i] = (double)integer;
    } else {
      return false;
    }
  }
  *cursor = next;
  return true;
}

static bool copy_aligned(Cursor *cursor, Bytes *out, size_t alignment, uint64_t count) {
  if (!take(cursor, -cursor->offset % alignment)) return false;
  const uint8_t *data = take(cursor, count);
  if (data && out) {
    bytes_append_number(out, 0, -out->size % alignment);
    bytes_append(out, data, count);
  }
  return data != NULL;
}

static size_t element_width(uint8_t tag) {
  switch (tag) {
    case TAG_LARGE_INT:
    case TAG_STRING:
    case TAG_UINT8_LIST:
      return 1;
    case TAG_INT32_LIST:
    case TAG_FLOAT32_LIST:
      return 4;
    case TAG_INT64_LIST:
    case TAG_FLOAT64_LIST:
      return 8;
    default:
      return 0;
  }
}

static bool copy_nested(Cursor *cursor, Bytes *out, int depth) {
  const uint8_t *first = take(cursor, 1);
  if (!first || depth > MAX_NESTING) return false;
  uint8_t tag = *first;
  if (tag <= TAG_INT64 || tag == TAG_FLOAT64) {
    if (out) put_byte(out, tag);
    return tag <= TAG_FALSE ||
           copy_aligned(cursor, out, tag == TAG_FLOAT64 ? 8 : 1, tag == TAG_INT32 ? 4 : 8);
  }
  size_t count, width = element_width(tag);
  if (!take_size(cursor, &count)) return false;
  if (out) put_collection(out, tag, count);
  if (width) return copy_aligned(cursor, out, width, (uint64_t)count * width);
  if (tag != TAG_LIST && tag != TAG_MAP) return false;
  for (uint64_t left = (uint64_t)count * (tag == TAG_MAP ? 2 : 1); left > 0; left--) {
    if (!copy_nested(cursor, out, depth + 1)) return false;
  }
  return true;
}

bool copy_value(Cursor *cursor, Bytes *out) { return copy_nested(cursor, out, 0); }

bool find_value(Cursor map, const char *key, Cursor *value) {
  size_t count;
  if (!match_collection(&map, TAG_MAP, &count)) return false;
  for (; count > 0; count--) {
    if (match_string(&map, key)) {
      *value = map;
      return true;
    }
    if (!copy_value(&map, NULL)) return false;
    if (!copy_value(&map, NULL)) return false;
  }
  return false;
}

bool is_call_to(const char *method, const uint8_t *payload, size_t size) {
  return match_string(&(Cursor){payload, size, 0}, method);
}

void put_byte(Bytes *out, uint8_t byte) { bytes_append(out, &byte, 1); }

void put_collection(Bytes *out, uint8_t tag, size_t count) {
  put_byte(out, tag);
  if (count >= SIZE_U16) put_byte(out, count > UINT16_MAX ? SIZE_U32 : SIZE_U16);
  bytes_append_number(out, count, count < SIZE_U16 ? 1 : count > UINT16_MAX ? 4 : 2);
}

void put_string(Bytes *out, const char *text) {
  put_collection(out, TAG_STRING, strlen(text));
  bytes_append(out, text, strlen(text));
}

void put_int(Bytes *out, int64_t value) {
  bool is_small = value >= INT32_MIN && value <= INT32_MAX;
  put_byte(out, is_small ? TAG_INT32 : TAG_INT64);
  bytes_append_number(out, (uint64_t)value, is_small ? 4 : 8);
}

void put_double(Bytes *out, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  put_byte(out, TAG_FLOAT64);
  bytes_append_number(out, 0, -out->size % 8);
  bytes_append_number(out, bits, 8);
}

void put_encoded(Bytes *out, const Bytes *value) {
  Cursor cursor = cursor_over(value);
  copy_value(&cursor, out);
}

void replace_int(Bytes *bytes, Cursor place, int64_t value) {
  if (value < INT32_MIN || value > INT32_MAX || !match_byte(&place, TAG_INT32) || !take(&place, 4)) return;
  for (size_t i = 0; i < 4; i++) bytes->data[place.offset - 4 + i] = (uint8_t)((uint64_t)value >> 8 * i);
}

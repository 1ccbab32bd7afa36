#include "bytes.h"

#include <stdlib.h>
#include <string.h>

void *allocate(size_t size) {
  void *memory = calloc(1, size);
  if (!memory) abort();
  return memory;
}

Bytes bytes_copy(const void *data, size_t count) {
  Bytes copy = {0};
  bytes_append(&copy, data, count);
  return copy;
}

uint8_t *bytes_reserve(Bytes *bytes, size_t count) {
  if (!bytes->data || bytes->capacity - bytes->size < count) {
    bytes->capacity = 2 * bytes->size + count + 1;
    bytes->data = realloc(bytes->data, bytes->capacity);
    if (!bytes->data) abort();
  }
  return bytes->data + bytes->size;
}

void bytes_append(Bytes *bytes, const void *data, size_t count) {
  if (count == 0) return;
  memcpy(bytes_reserve(bytes, count), data, count);
  bytes->size += count;
}

void bytes_drop_first(Bytes *bytes, size_t count) {
  if (count == 0) return;
  bytes->size -= count;
  memmove(bytes->data, bytes->data + count, bytes->size);
  if (bytes->size == 0) bytes_clear(bytes);
}

void bytes_clear(Bytes *bytes) {
  free(bytes->data);
  *bytes = (Bytes){0};
}

bool bytes_equal(const Bytes *a, const Bytes *b) {
  return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}

void bytes_append_number(Bytes *bytes, uint64_t number, size_t width) {
  uint8_t *end = bytes_reserve(bytes, width);
  for (size_t i = 0; i < width; i++) end[i] = (uint8_t)(number >> 8 * i);
  bytes->size += width;
}

uint64_t number_at(const uint8_t *data, size_t width) {
  uint64_t number = 0;
  for (size_t i = 0; i < width; i++) number |= (uint64_t)data[i] << 8 * i;
  return number;
}

// A growing array of bytes. Zeroed, it is empty. As in GLib, running out of memory ends the process.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint8_t *data;
  size_t size;
  size_t capacity;
} Bytes;

// Zeroed memory, never NULL.
void *allocate(size_t size);

Bytes bytes_copy(const void *data, size_t count);

// Makes room for `count` more bytes, and returns where they go.
uint8_t *bytes_reserve(Bytes *bytes, size_t count);
void bytes_append(Bytes *bytes, const void *data, size_t count);
void bytes_drop_first(Bytes *bytes, size_t count);
void bytes_clear(Bytes *bytes);
bool bytes_equal(const Bytes *a, const Bytes *b);

// Little-endian numbers of up to 8 bytes.
void bytes_append_number(Bytes *bytes, uint64_t number, size_t width);
uint64_t number_at(const uint8_t *data, size_t width);

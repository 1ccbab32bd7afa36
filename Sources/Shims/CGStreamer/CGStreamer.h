// The few structures of GLib and GStreamer 1.x whose fields we read. Their layout is frozen for all of 1.x.
// Stating it here spares a build GStreamer's headers; the libraries are loaded at run time.
#pragma once

#include <stddef.h>
#include <stdint.h>

// GError
typedef struct {
  uint32_t domain;
  int code;
  char *message;
} CGError;

// GList
typedef struct CGList {
  void *data;
  struct CGList *next, *previous;
} CGList;

// GValue
typedef struct {
  size_t type;
  uint64_t data[2];
} CGValue;

// The start of GParamSpec
typedef struct {
  void *type_class;
  const char *name;
  int flags;
  size_t value_type;
} CGParamSpec;

// GstMiniObject
typedef struct {
  size_t type;
  int references, lock_state;
  unsigned flags;
  void *functions[3];
  unsigned private_number;
  void *private_pointer;
} CGstMiniObject;

// The start of GstMessage
typedef struct {
  CGstMiniObject header;
  unsigned kind;
} CGstMessage;

// GstBuffer
typedef struct {
  CGstMiniObject header;
  void *pool;
  uint64_t presentation_time, decoding_time, duration, offset, offset_end;
} CGstBuffer;

// GstMapInfo
typedef struct {
  void *memory;
  int flags;
  uint8_t *data;
  size_t size, max_size;
  void *reserved[8];
} CGstMapInfo;

// GstAppSrcCallbacks
typedef struct {
  void (*need_data)(void *source, unsigned count, void *context);
  void (*enough_data)(void *source, void *context);
  int (*seek_data)(void *source, uint64_t offset, void *context);
  void *reserved[4];
} CGstAppSrcCallbacks;

// GstVideoInfo
typedef struct {
  const void *format_info;
  int interlace_mode, flags, width, height;
  size_t size;
  int views, chroma_site;
  int range, matrix, transfer, primaries;
  int aspect_numerator, aspect_denominator, rate_numerator, rate_denominator;
  size_t offset[4];
  int stride[4];
  void *reserved[4];
} CGstVideoInfo;

// GstVideoFrame
typedef struct {
  CGstVideoInfo info;
  int flags;
  void *buffer, *meta;
  int id;
  void *data[4];
  CGstMapInfo map[4];
  void *reserved[4];
} CGstVideoFrame;

// The payloads that the client writes itself. Each is the caller's to clear.
#pragma once

#include "codec.h"

typedef struct {
  int64_t width, height;
} Size;

static inline bool sizes_equal(Size a, Size b) { return a.width == b.width && a.height == b.height; }

void put_int_entry(Bytes *out, const char *key, int64_t value);

// A call with a null argument.
Bytes message_call(const char *method);
// A limit of zero asks for full size.
Bytes message_attach(int64_t texture, Size limit);

Bytes message_null_reply(void);
Bytes message_int_reply(int64_t value);
Bytes message_error(const char *code, const char *text);

Bytes message_lost(const char *reason);
Bytes message_back(void);
Bytes message_resized(Size size);
Bytes message_recording_lost(const char *reason);
// An event whose argument is an empty list.
Bytes message_empty_list(const char *event_name);

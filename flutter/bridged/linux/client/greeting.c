#include "greeting.h"

#include <stdio.h>

static bool is_new_enough(Cursor result) {
  Cursor value;
  Bytes version = {0};
  if (!find_value(result, "version", &value) || !match_text(&value, &version)) return false;
  unsigned major, minor;
  bool is_version = sscanf((const char *)version.data, "%9u.%9u", &major, &minor) == 2;
  bytes_clear(&version);
  if (!is_version) return false;
  return major == NEEDED_MAJOR ? minor >= NEEDED_MINOR : major > NEEDED_MAJOR;
}

Greeting greeting_read(Cursor reply, Bytes *code, Bytes *message) {
  if (match_byte(&reply, ENVELOPE_SUCCESS))
    return is_new_enough(reply) ? GREETING_ACCEPTED : GREETING_TOO_OLD;
  bool is_error =
      match_byte(&reply, ENVELOPE_ERROR) && match_text(&reply, code) && match_text(&reply, message);
  return is_error ? GREETING_REFUSED : GREETING_TOO_OLD;
}

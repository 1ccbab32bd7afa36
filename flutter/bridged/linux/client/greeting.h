// The one check of a daemon's version: its reply to `hello`.
#pragma once

#include "codec.h"

// The oldest daemon that this client works with, which is that of its own release.
#define NEEDED_MAJOR 0
#define NEEDED_MINOR 5

#define QUOTED(number) #number
#define VERSION_TEXT(major, minor) QUOTED(major) "." QUOTED(minor)
#define NEEDED_VERSION VERSION_TEXT(NEEDED_MAJOR, NEEDED_MINOR)

typedef enum {
  GREETING_ACCEPTED,
  GREETING_TOO_OLD,
  GREETING_REFUSED,  // the daemon has turned the connection away
} Greeting;

// For a refusal, appends the error's code and message, each with a NUL after it.
Greeting greeting_read(Cursor reply, Bytes *code, Bytes *message);

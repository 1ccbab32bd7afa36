// The structures that Poppler and libheif hand back. Both are loaded at run time, so the build has no header
// of theirs.
#pragma once

#include <stdint.h>

// GError
typedef struct {
  uint32_t domain;
  int code;
  char *message;
} CPopplerError;

// struct heif_error
typedef struct {
  int code, subcode;
  const char *message;
} CHeifError;

// Turns the ring's RGBA into the formats of `nextFrame`. An app's machine need not have libyuv.
#pragma once

#include <stddef.h>

#include "bridged_preview.h"

typedef enum { FORMAT_RGBA, FORMAT_BGRA, FORMAT_YUV420, FORMAT_NV21, FORMAT_COUNT } PixelFormat;

extern const char *const PIXEL_FORMAT_NAMES[FORMAT_COUNT];

// Of a converted picture, which has no padding. YUV drops an odd last row and column.
typedef struct {
  size_t width, height, bytes;
} Layout;

Layout layout_in(PixelFormat format, BridgedPicture picture);
void convert_picture(PixelFormat format, BridgedPicture picture, uint8_t *out);

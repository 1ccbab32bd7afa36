// The image libraries, with those of their macros and globals that Swift cannot import.
#pragma once

#include <libyuv.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

static const png_uint_32 cimaging_png_gray = PNG_FORMAT_GRAY;
static const png_uint_32 cimaging_png_rgba = PNG_FORMAT_RGBA;

static inline const char *cimaging_png_message(const png_image *image) { return image->message; }

// With these, and U and V exchanged, libyuv's "ARGB" functions write R, G, B, A in memory order.
static inline const struct YuvConstants *cimaging_yvu_601(int full) {
  return full ? &kYvuJPEGConstants : &kYvuI601Constants;
}
static inline const struct YuvConstants *cimaging_yvu_709(int full) {
  return full ? &kYvuF709Constants : &kYvuH709Constants;
}
static inline const struct YuvConstants *cimaging_yvu_2020(int full) {
  return full ? &kYvuV2020Constants : &kYvu2020Constants;
}

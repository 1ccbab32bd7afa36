// The image libraries, with those of their macros and globals that Swift cannot import.
#pragma once

#include <libyuv.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>
#include <zlib.h>

static const png_uint_32 cimaging_png_gray = PNG_FORMAT_GRAY;
static const png_uint_32 cimaging_png_rgba = PNG_FORMAT_RGBA;

static inline const char *cimaging_png_message(const png_image *image) { return image->message; }

// libyuv caps U's weight in blue at 2, which leaves limited-range BT.709 and BT.2020 blues up to 15
// too dark. Its x86 rows can take the true weights, so these are its tables without the cap.
#if defined(__x86_64__) && LIBYUV_VERSION >= 1857
#define CIMAGING_8(...) \
  __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define CIMAGING_16(...) \
  { CIMAGING_8(__VA_ARGS__), CIMAGING_8(__VA_ARGS__) }
#define CIMAGING_YVU(name, y, ub, ug, vg, vr)                                                          \
  static const struct YuvConstants name __attribute__((aligned(32))) = {.kUVToB = CIMAGING_16(vr, 0),  \
                                                                        .kUVToG = CIMAGING_16(vg, ug), \
                                                                        .kUVToR = CIMAGING_16(0, ub),  \
                                                                        .kYToRgb = CIMAGING_16(y),     \
                                                                        .kYBiasToRgb = CIMAGING_16(-1160)}
CIMAGING_YVU(cimaging_limited_709, 18997, 135, 14, 34, 115);
CIMAGING_YVU(cimaging_limited_2020, 19003, 137, 12, 42, 107);
#else
#define cimaging_limited_709 kYvuH709Constants
#define cimaging_limited_2020 kYvu2020Constants
#endif

// With these, and U and V exchanged, libyuv's "ARGB" functions write R, G, B, A in memory order.
static inline const struct YuvConstants *cimaging_yvu_601(int full) {
  return full ? &kYvuJPEGConstants : &kYvuI601Constants;
}
static inline const struct YuvConstants *cimaging_yvu_709(int full) {
  return full ? &kYvuF709Constants : &cimaging_limited_709;
}
static inline const struct YuvConstants *cimaging_yvu_2020(int full) {
  return full ? &kYvuV2020Constants : &cimaging_limited_2020;
}

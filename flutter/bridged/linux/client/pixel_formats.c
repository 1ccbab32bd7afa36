#include "pixel_formats.h"

#include <string.h>

#include "reader.h"

const char *const PIXEL_FORMAT_NAMES[FORMAT_COUNT] = {"rgba", "bgra", "yuv420", "nv21"};

Layout layout_in(PixelFormat format, BridgedPicture picture) {
  size_t width = picture.width, height = picture.height;
  if (format == FORMAT_RGBA || format == FORMAT_BGRA)
    return (Layout){width, height, width * height * RGBA_BYTES};
  width -= width % 2;
  height -= height % 2;
  return (Layout){width, height, width * height * 3 / 2};
}

// Red is the lowest byte. Whole words, unlike single bytes, let the compiler vectorise the loops for any
// x86-64.
static uint32_t pixel_at(const uint8_t *row, size_t x) {
  uint32_t pixel;
  memcpy(&pixel, row + x * RGBA_BYTES, sizeof pixel);
  return pixel;
}

static const uint32_t RED_AND_BLUE = 0x00ff00ff;

static void write_bgra(const uint8_t *restrict rgba, size_t count, uint8_t *restrict out) {
  for (size_t x = 0; x < count; x++) {
    uint32_t pixel = pixel_at(rgba, x);
    uint32_t outer = pixel & RED_AND_BLUE;
    uint32_t swapped = (pixel & ~RED_AND_BLUE) | outer << 16 | outer >> 16;
    memcpy(out + x * RGBA_BYTES, &swapped, sizeof swapped);
  }
}

// The weights here and below are those of full-range BT.601, as in JPEG and Android's cameras, in 256ths.
static void write_luma(const uint8_t *restrict row, size_t width, uint8_t *restrict out) {
  for (size_t x = 0; x < width; x++) {
    uint32_t pixel = pixel_at(row, x);
    uint16_t red = pixel & 255, green = pixel >> 8 & 255, blue = pixel >> 16 & 255;
    out[x] = (uint8_t)((uint16_t)(77 * red + 150 * green + 29 * blue + 128) >> 8);
  }
}

typedef struct {
  uint8_t u, v;
} Chroma;

// Of the 2 x 2 pixels whose left column is `x`.
static inline Chroma chroma_at(const uint8_t *upper, const uint8_t *lower, size_t x) {
  const uint32_t pixels[] = {pixel_at(upper, x), pixel_at(upper, x + 1), pixel_at(lower, x),
                             pixel_at(lower, x + 1)};
  uint32_t outer = 0, middle = 0;
  for (int i = 0; i < 4; i++) {
    outer += pixels[i] & RED_AND_BLUE;
    middle += pixels[i] >> 8 & 255;
  }
  uint16_t red = ((outer & 0xffff) + 2) / 4, green = (middle + 2) / 4, blue = ((outer >> 16) + 2) / 4;
  // 128 is grey. Rounding just short of a half keeps pure blue and pure red within a byte.
  const int offset = 128 * 256 + 127;
  return (Chroma){
      .u = (uint8_t)((uint16_t)(offset - 43 * red - 85 * green + 128 * blue) >> 8),
      .v = (uint8_t)((uint16_t)(offset + 128 * red - 107 * green - 21 * blue) >> 8),
  };
}

static inline void write_chroma(const uint8_t *restrict upper, const uint8_t *restrict lower, size_t count,
                                uint8_t *restrict u, uint8_t *restrict v, size_t step) {
  for (size_t x = 0; x < count; x++) {
    Chroma chroma = chroma_at(upper, lower, 2 * x);
    u[x * step] = chroma.u;
    v[x * step] = chroma.v;
  }
}

static void write_yuv(PixelFormat format, BridgedPicture picture, Layout layout, uint8_t *out) {
  size_t stride = (size_t)picture.width * RGBA_BYTES;
  size_t chroma_width = layout.width / 2, chroma_height = layout.height / 2;
  uint8_t *chroma = out + layout.width * layout.height;
  for (size_t y = 0; y < chroma_height; y++) {
    const uint8_t *upper = picture.rgba + 2 * y * stride, *lower = upper + stride;
    write_luma(upper, layout.width, out + 2 * y * layout.width);
    write_luma(lower, layout.width, out + (2 * y + 1) * layout.width);
    if (format == FORMAT_NV21) {
      uint8_t *v = chroma + y * layout.width;
      write_chroma(upper, lower, chroma_width, v + 1, v, 2);
    } else {
      uint8_t *u = chroma + y * chroma_width;
      write_chroma(upper, lower, chroma_width, u, u + chroma_width * chroma_height, 1);
    }
  }
}

void convert_picture(PixelFormat format, BridgedPicture picture, uint8_t *out) {
  Layout layout = layout_in(format, picture);
  if (format == FORMAT_RGBA) {
    memcpy(out, picture.rgba, layout.bytes);
  } else if (format == FORMAT_BGRA) {
    write_bgra(picture.rgba, layout.width * layout.height, out);
  } else {
    write_yuv(format, picture, layout, out);
  }
}

// The libraries for TIFF, GIF and BMP, with what Swift cannot do itself: variadic calls, and compiling
// stb_image.
#pragma once

#include <gif_lib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <tiffio.h>

// A TIFF file in memory. It must stay where it is until TIFFClose.
typedef struct {
  const uint8_t *bytes;
  uint64_t size;
  uint64_t offset;
  // Gets each of libtiff's errors and warnings, with `context`.
  void (*complain)(void *context, bool is_error, const char *message);
  void *context;
} CPicturesTIFFSource;

// TIFFClientOpenExt, for reading. libtiff refuses any one allocation beyond `max_allocation` bytes.
TIFF *cpictures_tiff_open(CPicturesTIFFSource *source, int64_t max_allocation);

// The current directory's fields. One that is absent has its default, or else 0.
typedef struct {
  uint32_t width, height, subfile_type, rows_per_strip, tile_width, tile_height;
  uint16_t bits_per_sample, samples_per_pixel, sample_format, photometric, planar_config, compression;
  uint16_t orientation, ink_set, extra_sample_count, first_extra_sample;
  float x_resolution, y_resolution;
  // The palette, or NULL. Each has an entry for every value of a sample.
  const uint16_t *red, *green, *blue;
} CPicturesTIFFFields;

CPicturesTIFFFields cpictures_tiff_fields(TIFF *tiff);

// stbi_load_from_memory, as RGBA that the caller frees. NULL on failure, with the reason in `fault`.
uint8_t *cpictures_bmp_decode(const uint8_t *file, int count, int *width, int *height, const char **fault);

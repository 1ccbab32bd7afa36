#include <stdio.h>
#include <string.h>

#include "CPictures.h"

static tmsize_t read_bytes(thandle_t handle, void *target, tmsize_t wanted) {
  CPicturesTIFFSource *source = handle;
  if (wanted <= 0 || source->offset >= source->size) return 0;
  uint64_t left = source->size - source->offset;
  uint64_t count = (uint64_t)wanted < left ? (uint64_t)wanted : left;
  memcpy(target, source->bytes + source->offset, count);
  source->offset += count;
  return (tmsize_t)count;
}

static tmsize_t refuse_write(thandle_t handle, void *bytes, tmsize_t count) {
  (void)handle, (void)bytes, (void)count;
  return -1;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
  CPicturesTIFFSource *source = handle;
  if (whence == SEEK_CUR) offset += source->offset;
  if (whence == SEEK_END) offset += source->size;
  source->offset = offset;
  return offset;
}

static int leave_open(thandle_t handle) {
  (void)handle;
  return 0;
}

static toff_t size_of(thandle_t handle) { return ((CPicturesTIFFSource *)handle)->size; }

// This spares a copy of each strip. Without it, libtiff 4.5 also refuses small uncompressed tiles.
static int map(thandle_t handle, void **bytes, toff_t *size) {
  CPicturesTIFFSource *source = handle;
  *bytes = (void *)source->bytes;
  *size = source->size;
  return 1;
}

// Returns 1, which keeps the message from libtiff's own handler and so off standard error.
static int forward(CPicturesTIFFSource *source, bool is_error, const char *format, va_list arguments) {
  char message[256];
  vsnprintf(message, sizeof message, format, arguments);
  source->complain(source->context, is_error, message);
  return 1;
}

static int on_error(TIFF *tiff, void *source, const char *module, const char *format, va_list arguments) {
  (void)tiff, (void)module;
  return forward(source, true, format, arguments);
}

static int on_warning(TIFF *tiff, void *source, const char *module, const char *format, va_list arguments) {
  (void)tiff, (void)module;
  return forward(source, false, format, arguments);
}

TIFF *cpictures_tiff_open(CPicturesTIFFSource *source, int64_t max_allocation) {
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
  if (!options) return NULL;
  TIFFOpenOptionsSetMaxSingleMemAlloc(options, max_allocation);
  TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, source);
  TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, source);
  TIFF *tiff = TIFFClientOpenExt("TIFF", "r", source, read_bytes, refuse_write, seek, leave_open, size_of,
                                 map, NULL, options);
  TIFFOpenOptionsFree(options);
  return tiff;
}

CPicturesTIFFFields cpictures_tiff_fields(TIFF *tiff) {
  CPicturesTIFFFields fields = {0};
  TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &fields.width);
  TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &fields.height);
  TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &fields.subfile_type);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &fields.rows_per_strip);
  TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &fields.tile_width);
  TIFFGetField(tiff, TIFFTAG_TILELENGTH, &fields.tile_height);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &fields.bits_per_sample);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &fields.samples_per_pixel);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &fields.sample_format);
  TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &fields.photometric);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &fields.planar_config);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &fields.compression);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &fields.orientation);
  TIFFGetFieldDefaulted(tiff, TIFFTAG_INKSET, &fields.ink_set);
  TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &fields.x_resolution);
  TIFFGetField(tiff, TIFFTAG_YRESOLUTION, &fields.y_resolution);
  TIFFGetField(tiff, TIFFTAG_COLORMAP, &fields.red, &fields.green, &fields.blue);
  const uint16_t *extra_samples = NULL;
  TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &fields.extra_sample_count, &extra_samples);
  if (fields.extra_sample_count > 0 && extra_samples) fields.first_extra_sample = extra_samples[0];
  return fields;
}

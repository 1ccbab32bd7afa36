// One C call over zxing-cpp, for its versions from 1.4 on.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Bit numbers in a set of formats.
typedef enum {
  CZXING_QR,
  CZXING_MICRO_QR,
  CZXING_DATA_MATRIX,
  CZXING_AZTEC,
  CZXING_MAXICODE,
  CZXING_FORMAT_COUNT
} CZXingFormat;

typedef struct {
  uint32_t formats;
  bool is_binary;  // dark is below 128, so no local threshold is needed
  bool is_pure;    // one upright symbol and nothing else
  bool try_rotate;
} CZXingRequest;

typedef struct {
  const uint8_t *start;
  size_t count;
} CZXingBytes;

// The bytes stay valid until this thread's next call.
typedef struct {
  CZXingFormat format;
  CZXingBytes bytes;
  CZXingBytes bytes_with_eci;  // empty unless the symbol declares an ECI
  CZXingBytes symbology;       // the AIM identifier, such as "]Q3"
  CZXingBytes set_id;
  int part_index, part_count;  // -1 outside a structured-append set
  int x[4], y[4];
  bool is_mirrored;
  bool is_reader_init;
} CZXingResult;

// The version whose headers this was built with.
void czxing_version(int *major, int *minor, int *patch);

// Reads at most one symbol: the library's search for several fails assertions on ordinary pictures.
bool czxing_read(const uint8_t *luma, int width, int height, int stride, CZXingRequest request,
                 CZXingResult *result);

#ifdef __cplusplus
}
#endif

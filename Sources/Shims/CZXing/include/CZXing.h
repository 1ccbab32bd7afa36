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
  CZXING_PDF417,
  CZXING_MAXICODE,
  CZXING_EAN_13,
  CZXING_EAN_8,
  CZXING_UPC_A,
  CZXING_UPC_E,
  CZXING_CODE_39,
  CZXING_CODE_93,
  CZXING_CODE_128,
  CZXING_CODABAR,
  CZXING_ITF,
  CZXING_DATABAR,
  CZXING_DATABAR_EXPANDED,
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
  CZXingBytes text;            // UTF-8, with bytes of no declared encoding taken as Latin-1
  CZXingBytes symbology;       // the AIM identifier, such as "]Q3"
  CZXingBytes set_id;
  CZXingBytes codewords;       // only from 1.4, whose payloads can need repair
  int part_index, part_count;  // -1 outside a structured-append set
  int x[4], y[4];
  bool is_mirrored;
} CZXingResult;

// The version whose headers this was built with.
void czxing_version(int *major, int *minor, int *patch);

// Reads at most one symbol: the library's search for several fails assertions on ordinary pictures.
bool czxing_read(const uint8_t *luma, int width, int height, int stride, CZXingRequest request,
                 CZXingResult *result);

#ifdef __cplusplus
}
#endif

// The newest camera frame, handed from the client's thread to the embedder's raster thread.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct BridgedPreview BridgedPreview;

typedef struct {
  const uint8_t *rgba;  // top row first, with no padding
  uint32_t width;
  uint32_t height;
} BridgedPicture;

// Which way the picture is to lie. One that lies the other way is cropped to its own size turned on its side.
typedef enum { BRIDGED_SHAPE_CAMERA, BRIDGED_SHAPE_LANDSCAPE, BRIDGED_SHAPE_PORTRAIT } BridgedShape;

BridgedPreview *bridged_preview_new(void);

// Only once its client is freed and the raster thread has finished with it.
void bridged_preview_free(BridgedPreview *preview);

// Pins the newest frame, or gives one black pixel if there is none. The pixels stay readable until the
// next call, though they turn to zeros if the camera stops. For one thread, which need not be the client's.
BridgedPicture bridged_preview_acquire(BridgedPreview *preview);

#ifdef __cplusplus
}
#endif

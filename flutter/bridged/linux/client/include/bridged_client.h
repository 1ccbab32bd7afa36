// Serves an app's `barcode_scan` channel from the daemon, which it starts and outlives as needed.
// Nothing here blocks. Call it all from one thread, on which the callbacks run too.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "bridged_preview.h"

#ifdef __cplusplus
extern "C" {
#endif

#define BRIDGED_SCAN_CHANNEL "barcode_scan"

typedef struct BridgedClient BridgedClient;

// Payloads are StandardMethodCodec bytes, valid until the callback returns. Of the client's functions,
// a callback may use only `bridged_client_call`.
typedef struct {
  void *context;
  // Answers a call, exactly once.
  void (*reply)(void *context, void *call, const uint8_t *payload, size_t size);
  // Invokes a method of the app.
  void (*event)(void *context, const uint8_t *payload, size_t size);
  // The preview has changed.
  void (*frame)(void *context);
  // The id of the texture that shows the preview, the same each time, or -1 if there can be none.
  int64_t (*texture_id)(void *context);
} BridgedEmbedder;

// Borrows `preview`. Returns NULL, with errno set, if there are no descriptors left.
BridgedClient *bridged_client_new(BridgedEmbedder embedder, BridgedPreview *preview);
void bridged_client_free(BridgedClient *client);

// Call `bridged_client_dispatch` whenever this descriptor is readable.
int bridged_client_descriptor(const BridgedClient *client);
void bridged_client_dispatch(BridgedClient *client);

// Queues a copy of a message from the app. `call` comes back with its reply.
void bridged_client_call(BridgedClient *client, const uint8_t *payload, size_t size, void *call);

// For when the app's code has gone: fails its calls, releases the camera and forgets all that it set.
// The shape and the rotation are the embedder's, and stay.
void bridged_client_reset(BridgedClient *client);

// While set, a stop leaves the last frame in the preview instead of black.
void bridged_client_hold_preview(BridgedClient *client, bool holds);

// While set, the preview stands still though the camera runs.
void bridged_client_freeze_preview(BridgedClient *client, bool is_frozen);

// Asks for frames no larger than this, in the camera's own shape; 0 and 0 for full size. Corners and
// `getPreviewWidth` stay in full-size pixels.
void bridged_client_limit_preview(BridgedClient *client, uint32_t max_width, uint32_t max_height);

// After a `startCamera` without an argument, the picture, its corners and the scan window follow a window of
// this shape, as on a phone. Call it again when the window changes. BRIDGED_SHAPE_CAMERA, the default, leaves
// them as the daemon has them.
void bridged_client_set_shape(BridgedClient *client, BridgedShape shape);

// Makes them follow it after a start that has options too.
void bridged_client_follow_every_start(BridgedClient *client);

// Sets the `rotation` of every later start that names none: 0, 90, 180 or 270.
void bridged_client_set_rotation(BridgedClient *client, int degrees);

#ifdef __cplusplus
}
#endif

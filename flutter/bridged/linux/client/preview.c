#include "preview.h"

#include <pthread.h>
#include <stdlib.h>

#include "bytes.h"
#include "crop.h"
#include "reader.h"

// The two readers are usually the same one.
struct BridgedPreview {
  pthread_mutex_t lock;
  Reader *newest;
  // The raster thread may be reading this one at any time, until it asks for another frame.
  Reader *lent;
  PinnedFrame frame;  // the last that was lent
  bool is_frozen;
  bool has_still;  // `frame` was lent since the freeze, and so stays
  BridgedShape shape;
  Bytes cropped;  // the raster thread's
};

static void replace_newest(BridgedPreview *preview, Reader *reader) {
  pthread_mutex_lock(&preview->lock);
  if (preview->newest != preview->lent) reader_free(preview->newest);
  preview->newest = reader;
  // Another frame may never be asked for, so the frames must go now.
  if (!reader && preview->lent) reader_retire(preview->lent);
  if (!reader) preview->has_still = false;
  pthread_mutex_unlock(&preview->lock);
}

bool preview_attach(BridgedPreview *preview, const int descriptors[BRIDGED_RING_DESCRIPTORS]) {
  Reader *reader = reader_new(descriptors);
  if (reader) replace_newest(preview, reader);
  return reader != NULL;
}

void preview_clear(BridgedPreview *preview) { replace_newest(preview, NULL); }

void preview_set_shape(BridgedPreview *preview, BridgedShape shape) {
  pthread_mutex_lock(&preview->lock);
  preview->shape = shape;
  pthread_mutex_unlock(&preview->lock);
}

void preview_freeze(BridgedPreview *preview, bool is_frozen) {
  pthread_mutex_lock(&preview->lock);
  preview->is_frozen = is_frozen;
  if (!is_frozen) preview->has_still = false;
  pthread_mutex_unlock(&preview->lock);
}

bool preview_has_still(BridgedPreview *preview) {
  pthread_mutex_lock(&preview->lock);
  bool has_still = preview->has_still;
  pthread_mutex_unlock(&preview->lock);
  return has_still;
}

// A texture has no stride, so a narrower part must be copied to `buffer`.
static BridgedPicture cut_out(BridgedPicture picture, Crop crop, Bytes *buffer) {
  size_t stride = (size_t)picture.width * RGBA_BYTES;
  const uint8_t *corner = picture.rgba + crop.top * stride + (size_t)crop.left * RGBA_BYTES;
  if (crop.width == picture.width) return (BridgedPicture){corner, crop.width, crop.height};
  buffer->size = 0;
  for (uint32_t row = 0; row < crop.height; row++) {
    bytes_append(buffer, corner + row * stride, (size_t)crop.width * RGBA_BYTES);
  }
  return (BridgedPicture){buffer->data, crop.width, crop.height};
}

static void lend_latest(BridgedPreview *preview) {
  static const uint8_t black[RGBA_BYTES] = {0, 0, 0, 255};
  preview->frame.picture = (BridgedPicture){black, 1, 1};
  // Until a new ring has a frame, the old one's last stays up.
  Reader *source = reader_pin_latest(preview->newest, &preview->frame) ? preview->newest
                   : reader_pin_latest(preview->lent, &preview->frame) ? preview->lent
                                                                       : NULL;
  if (preview->lent != source && preview->lent != preview->newest) reader_free(preview->lent);
  preview->lent = source;
  preview->has_still = preview->is_frozen && source;
}

BridgedPicture bridged_preview_acquire(BridgedPreview *preview) {
  pthread_mutex_lock(&preview->lock);
  if (!preview->has_still) lend_latest(preview);
  BridgedPicture picture = preview->frame.picture;
  Crop crop = crop_to_shape(preview->shape, picture.width, picture.height);
  pthread_mutex_unlock(&preview->lock);
  return cut_out(picture, crop, &preview->cropped);
}

BridgedPreview *bridged_preview_new(void) {
  BridgedPreview *preview = allocate(sizeof *preview);
  pthread_mutex_init(&preview->lock, NULL);
  return preview;
}

void bridged_preview_free(BridgedPreview *preview) {
  if (preview->newest != preview->lent) reader_free(preview->newest);
  reader_free(preview->lent);
  bytes_clear(&preview->cropped);
  pthread_mutex_destroy(&preview->lock);
  free(preview);
}

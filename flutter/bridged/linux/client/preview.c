#include "preview.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bytes.h"
#include "crop.h"

enum { RGBA_BYTES = 4 };

typedef struct {
  BridgedRing *ring;
  size_t ring_size;
  BridgedPin *pin;  // NULL once retired
  size_t pin_size;
  int wake;
} Reader;

// The two readers are usually the same one.
struct BridgedPreview {
  pthread_mutex_t lock;
  Reader *newest;
  // The raster thread may be reading this one at any time, until it asks for another frame.
  Reader *lent;
  BridgedShape shape;
  Bytes cropped;  // the raster thread's
};

// A file that could shrink would turn a read into SIGBUS.
static void *map_sealed(int file, int protection, size_t minimum, size_t *size) {
  const int fixed = F_SEAL_SHRINK | F_SEAL_GROW;
  int seals = fcntl(file, F_GET_SEALS);
  struct stat status;
  if (seals < 0 || (seals & fixed) != fixed || fstat(file, &status) < 0) return NULL;
  *size = (size_t)status.st_size;
  void *memory = *size < minimum ? MAP_FAILED : mmap(NULL, *size, protection, MAP_SHARED, file, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

static void stop_reading(Reader *reader) {
  if (reader->pin) munmap(reader->pin, reader->pin_size);
  if (reader->wake >= 0) close(reader->wake);
  reader->pin = NULL;
  reader->wake = -1;
}

static void free_reader(Reader *reader) {
  if (!reader) return;
  stop_reading(reader);
  if (reader->ring) munmap(reader->ring, reader->ring_size);
  free(reader);
}

// Another frame may never be asked for, so the frames must go now. Zero pages take their place in one
// step: those cost no memory, and an upload in progress cannot fault.
static void retire(Reader *reader) {
  stop_reading(reader);
  mmap(reader->ring, reader->ring_size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
}

static bool pin_latest(Reader *reader, BridgedPicture *picture) {
  if (!reader || !reader->pin) return false;
  int index = bridged_ring_pin_latest(reader->ring, reader->pin);
  if (index < 0) return false;
  const BridgedSlot *slot = bridged_ring_slot(reader->ring, (uint32_t)index);
  *picture = (BridgedPicture){bridged_ring_pixels(reader->ring, (uint32_t)index), slot->width, slot->height};
  return true;
}

static void replace_newest(BridgedPreview *preview, Reader *reader) {
  pthread_mutex_lock(&preview->lock);
  if (preview->newest != preview->lent) free_reader(preview->newest);
  preview->newest = reader;
  if (!reader && preview->lent) retire(preview->lent);
  pthread_mutex_unlock(&preview->lock);
}

bool preview_attach(BridgedPreview *preview, const int descriptors[BRIDGED_RING_DESCRIPTORS]) {
  Reader *reader = allocate(sizeof *reader);
  reader->ring = map_sealed(descriptors[0], PROT_READ, sizeof(BridgedRing), &reader->ring_size);
  reader->pin = map_sealed(descriptors[1], PROT_READ | PROT_WRITE, sizeof(BridgedPin), &reader->pin_size);
  reader->wake = descriptors[2];
  close(descriptors[0]);
  close(descriptors[1]);
  if (!reader->ring || !reader->pin || !bridged_ring_is_valid(reader->ring, reader->ring_size) ||
      reader->ring->bytes_per_pixel != RGBA_BYTES) {
    free_reader(reader);
    return false;
  }
  replace_newest(preview, reader);
  return true;
}

void preview_clear(BridgedPreview *preview) { replace_newest(preview, NULL); }

void preview_set_shape(BridgedPreview *preview, BridgedShape shape) {
  pthread_mutex_lock(&preview->lock);
  preview->shape = shape;
  pthread_mutex_unlock(&preview->lock);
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

BridgedPicture bridged_preview_acquire(BridgedPreview *preview) {
  static const uint8_t black[RGBA_BYTES] = {0, 0, 0, 255};
  BridgedPicture picture = {black, 1, 1};
  pthread_mutex_lock(&preview->lock);
  // Until a new ring has a frame, the old one's last stays up.
  Reader *source = pin_latest(preview->newest, &picture) ? preview->newest
                   : pin_latest(preview->lent, &picture) ? preview->lent
                                                         : NULL;
  if (preview->lent != source && preview->lent != preview->newest) free_reader(preview->lent);
  preview->lent = source;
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
  if (preview->newest != preview->lent) free_reader(preview->newest);
  free_reader(preview->lent);
  bytes_clear(&preview->cropped);
  pthread_mutex_destroy(&preview->lock);
  free(preview);
}

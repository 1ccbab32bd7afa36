#include "reader.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bytes.h"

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

Reader *reader_new(const int descriptors[BRIDGED_RING_DESCRIPTORS]) {
  Reader *reader = allocate(sizeof *reader);
  reader->ring = map_sealed(descriptors[0], PROT_READ, sizeof(BridgedRing), &reader->ring_size);
  reader->pin = map_sealed(descriptors[1], PROT_READ | PROT_WRITE, sizeof(BridgedPin), &reader->pin_size);
  reader->wake = descriptors[2];
  close(descriptors[0]);
  close(descriptors[1]);
  if (!reader->ring || !reader->pin || !bridged_ring_is_valid(reader->ring, reader->ring_size) ||
      reader->ring->bytes_per_pixel != RGBA_BYTES) {
    reader_free(reader);
    return NULL;
  }
  return reader;
}

static void stop_reading(Reader *reader) {
  if (reader->pin) munmap(reader->pin, reader->pin_size);
  if (reader->wake >= 0) close(reader->wake);
  reader->pin = NULL;
  reader->wake = -1;
}

void reader_free(Reader *reader) {
  if (!reader) return;
  stop_reading(reader);
  if (reader->ring) munmap(reader->ring, reader->ring_size);
  free(reader);
}

// Zero pages take the frames' place in one step: those cost no memory, and an upload in progress cannot
// fault.
void reader_retire(Reader *reader) {
  stop_reading(reader);
  mmap(reader->ring, reader->ring_size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
}

bool reader_pin_latest(Reader *reader, PinnedFrame *frame) {
  if (!reader || !reader->pin) return false;
  int index = bridged_ring_pin_latest(reader->ring, reader->pin);
  if (index < 0) return false;
  const BridgedSlot *slot = bridged_ring_slot(reader->ring, (uint32_t)index);
  *frame = (PinnedFrame){
      .picture = {bridged_ring_pixels(reader->ring, (uint32_t)index), slot->width, slot->height},
      .number = slot->frame,
      .timestamp_us = slot->timestamp_us,
  };
  return true;
}

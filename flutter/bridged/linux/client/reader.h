// One reader of a ring: its mappings and its wake socket.
#pragma once

#include "bridged_preview.h"
#include "bridged_ring.h"

enum { RGBA_BYTES = 4 };

typedef struct {
  BridgedRing *ring;
  size_t ring_size;
  BridgedPin *pin;  // NULL once retired
  size_t pin_size;
  int wake;
} Reader;

// It holds still until its reader pins another.
typedef struct {
  BridgedPicture picture;
  uint64_t number;
  int64_t timestamp_us;
} PinnedFrame;

// Takes over the descriptors. Returns NULL if they are not those of a safe ring.
Reader *reader_new(const int descriptors[BRIDGED_RING_DESCRIPTORS]);

// Lets go of the frames while another thread may be reading one, which then sees zeros.
void reader_retire(Reader *reader);

// These also take NULL.
void reader_free(Reader *reader);
bool reader_pin_latest(Reader *reader, PinnedFrame *frame);

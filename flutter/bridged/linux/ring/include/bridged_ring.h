// The frame ring's layout and memory ordering, defined once for C and Swift. See protocol.md.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  BRIDGED_RING_MAGIC = 0x47445242,  // "BRDG"
  BRIDGED_RING_VERSION = 1,
  BRIDGED_RING_MAX_READERS = 16,
  // One slot for each reader's pin, one for the latest frame and one to fill.
  BRIDGED_RING_SLOTS = BRIDGED_RING_MAX_READERS + 2,
  // What `attach` sends: the frame memory, the pin memory and the wake socket.
  BRIDGED_RING_DESCRIPTORS = 3,
};

// Describes the frame in one slot. Like the pixels, it holds still while the slot is pinned.
typedef struct {
  uint64_t frame;
  int64_t timestamp_us;
  uint32_t width;
  uint32_t height;
  uint64_t reserved;
} BridgedSlot;

// Lies at the start of the frame memory. Only `latest` and `slots` ever change.
typedef struct {
  uint32_t magic;
  uint32_t version;
  uint32_t bytes_per_pixel;
  uint32_t slot_count;
  uint64_t pixels_offset;
  uint64_t slot_bytes;
  uint64_t latest;  // atomic: a ticket, or 0 while there is no frame
  uint64_t reserved[3];
  BridgedSlot slots[BRIDGED_RING_SLOTS];
} BridgedRing;

// Lies at the start of a reader's pin memory.
typedef struct {
  uint64_t ticket;  // atomic: the ticket in use, or 0 for none
} BridgedPin;

// A ticket names a frame and its slot. Frames count from 1, so no ticket is 0 or comes twice.
static inline uint64_t bridged_ticket(uint64_t frame, uint32_t slot) { return frame << 8 | slot; }
static inline uint64_t bridged_ticket_frame(uint64_t ticket) { return ticket >> 8; }
static inline uint32_t bridged_ticket_slot(uint64_t ticket) { return ticket & 0xff; }

static inline BridgedSlot *bridged_ring_slot(const BridgedRing *ring, uint32_t slot) {
  return (BridgedSlot *)&ring->slots[slot];
}

static inline uint8_t *bridged_ring_pixels(const BridgedRing *ring, uint32_t slot) {
  return (uint8_t *)ring + ring->pixels_offset + slot * ring->slot_bytes;
}

static inline uint64_t bridged_ring_latest(const BridgedRing *ring) {
  return __atomic_load_n(&ring->latest, __ATOMIC_SEQ_CST);
}

static inline void bridged_ring_publish(BridgedRing *ring, uint64_t ticket) {
  __atomic_store_n(&ring->latest, ticket, __ATOMIC_SEQ_CST);
}

static inline uint64_t bridged_pin_load(const BridgedPin *pin) {
  return __atomic_load_n(&pin->ticket, __ATOMIC_SEQ_CST);
}

static inline void bridged_pin_store(BridgedPin *pin, uint64_t ticket) {
  __atomic_store_n(&pin->ticket, ticket, __ATOMIC_SEQ_CST);
}

// Whether `size` mapped bytes hold a ring that this header can read without leaving them.
static inline bool bridged_ring_is_valid(const BridgedRing *ring, size_t size) {
  return size >= sizeof *ring && ring->magic == BRIDGED_RING_MAGIC && ring->version == BRIDGED_RING_VERSION &&
         ring->bytes_per_pixel > 0 && ring->slot_count > 0 && ring->slot_count <= BRIDGED_RING_SLOTS &&
         ring->pixels_offset <= size && ring->slot_bytes <= (size - ring->pixels_offset) / ring->slot_count;
}

// Pins the latest frame, in place of any pinned before. Returns its slot, or -1 if there is none.
static inline int bridged_ring_pin_latest(const BridgedRing *ring, BridgedPin *pin) {
  uint64_t ticket = bridged_ring_latest(ring), pinned;
  // Once a frame is still the latest after the pin was stored, the writer is sure to see the pin.
  do {
    pinned = ticket;
    bridged_pin_store(pin, pinned);
    ticket = bridged_ring_latest(ring);
  } while (ticket != pinned);
  uint32_t slot = bridged_ticket_slot(ticket);
  if (ticket == 0 || slot >= ring->slot_count) return -1;
  uint64_t pixels = (uint64_t)ring->slots[slot].width * ring->slots[slot].height;
  return pixels > 0 && pixels <= ring->slot_bytes / ring->bytes_per_pixel ? (int)slot : -1;
}

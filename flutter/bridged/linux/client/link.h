// Frames over one non-blocking connection to the daemon.
#pragma once

#include "bridged_ring.h"
#include "codec.h"

// A descriptor that goes with the first byte of a message.
typedef struct Enclosure {
  struct Enclosure *next;
  uint64_t position;  // of that byte, among all that the connection sends
  int file;
} Enclosure;

typedef struct {
  int socket;  // -1 while closed
  Bytes input;
  size_t consumed;
  Bytes output;
  size_t sent;
  uint64_t position;      // that of the next byte to be sent
  Enclosure *enclosures;  // in order
  // The last full set received. They come no later than the reply that they belong to.
  int descriptors[BRIDGED_RING_DESCRIPTORS];
  bool has_descriptors;
} Link;

typedef struct {
  bool is_reply;
  uint32_t id;
  bool is_on_scan_channel;
  Cursor payload;  // valid until the next `link_receive` or `link_close`
} Frame;

typedef enum { FRAME_READY, FRAME_INCOMPLETE, FRAME_BROKEN } FrameStatus;

void link_close(Link *link);
// Takes over `file`, and sends it with the next message.
void link_enclose(Link *link, int file);
void link_send(Link *link, uint32_t id, const char *channel, const Bytes *payload);

// Writes what the socket will take, and returns whether that was anything. A failure shows as the end of the
// input, after the last replies.
bool link_flush(Link *link);

typedef enum { RECEIVED_BYTES, RECEIVED_NOTHING, RECEIVED_END } Receipt;

// Reads once.
Receipt link_receive(Link *link);
FrameStatus link_next_frame(Link *link, Frame *frame);

#include "link.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bridged_client.h"

enum { HEADER_BYTES = 12, READ_BYTES = 64 << 10 };
enum { KIND_MESSAGE = 0, KIND_REPLY = 1 };

static void close_all(const int *descriptors, size_t count) {
  for (size_t i = 0; i < count; i++) close(descriptors[i]);
}

static void drop_first_enclosure(Link *link) {
  Enclosure *first = link->enclosures;
  link->enclosures = first->next;
  close(first->file);
  free(first);
}

void link_close(Link *link) {
  while (link->enclosures) drop_first_enclosure(link);
  if (link->socket >= 0) close(link->socket);
  if (link->has_descriptors) close_all(link->descriptors, BRIDGED_RING_DESCRIPTORS);
  bytes_clear(&link->input);
  bytes_clear(&link->output);
  *link = (Link){.socket = -1};
}

void link_enclose(Link *link, int file) {
  Enclosure **end = &link->enclosures;
  while (*end) end = &(*end)->next;
  *end = allocate(sizeof **end);
  **end = (Enclosure){.position = link->position + (link->output.size - link->sent), .file = file};
}

void link_send(Link *link, uint32_t id, const char *channel, const Bytes *payload) {
  bytes_append_number(&link->output, payload->size, 4);
  bytes_append_number(&link->output, id, 4);
  bytes_append_number(&link->output, KIND_MESSAGE, 2);
  bytes_append_number(&link->output, strlen(channel), 2);
  bytes_append(&link->output, channel, strlen(channel));
  bytes_append(&link->output, payload->data, payload->size);
}

static void put_descriptor(struct msghdr *message, int file) {
  struct cmsghdr *header = CMSG_FIRSTHDR(message);
  *header =
      (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof file), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(header), &file, sizeof file);
}

// A write ends before the next message that has a descriptor, so that the daemon can tell whose that is.
static ssize_t send_some(Link *link) {
  const Enclosure *next = link->enclosures;
  struct iovec bytes = {link->output.data + link->sent, link->output.size - link->sent};
  struct msghdr message = {.msg_iov = &bytes, .msg_iovlen = 1};
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof next->file)] = {0};
  if (next && next->position == link->position) {
    message.msg_control = control;
    message.msg_controllen = sizeof control;
    put_descriptor(&message, next->file);
    next = next->next;
  }
  if (next) bytes.iov_len = next->position - link->position;
  ssize_t count = sendmsg(link->socket, &message, MSG_NOSIGNAL);
  if (count > 0 && message.msg_control) drop_first_enclosure(link);
  return count;
}

bool link_flush(Link *link) {
  if (link->output.size == 0) return false;
  ssize_t count = send_some(link);
  if (count >= 0) {
    link->sent += (size_t)count;
    link->position += (size_t)count;
  } else if (errno != EAGAIN && errno != EINTR) {
    shutdown(link->socket, SHUT_RDWR);
  }
  // Moving the rest down after every write would take quadratic time over a large picture.
  if (link->sent > link->output.size / 2) {
    bytes_drop_first(&link->output, link->sent);
    link->sent = 0;
  }
  return count > 0;
}

static void keep_descriptors(Link *link, struct msghdr *message) {
  struct cmsghdr *header = CMSG_FIRSTHDR(message);
  if (!header || header->cmsg_level != SOL_SOCKET || header->cmsg_type != SCM_RIGHTS) return;
  const int *received = (const int *)CMSG_DATA(header);
  size_t count = (header->cmsg_len - CMSG_LEN(0)) / sizeof(int);
  if (count != BRIDGED_RING_DESCRIPTORS) {
    close_all(received, count);
    return;
  }
  if (link->has_descriptors) close_all(link->descriptors, count);
  memcpy(link->descriptors, received, sizeof link->descriptors);
  link->has_descriptors = true;
}

Receipt link_receive(Link *link) {
  bytes_drop_first(&link->input, link->consumed);
  link->consumed = 0;
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof link->descriptors)];
  struct iovec space = {bytes_reserve(&link->input, READ_BYTES), READ_BYTES};
  struct msghdr message = {
      .msg_iov = &space, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  ssize_t count = recvmsg(link->socket, &message, MSG_CMSG_CLOEXEC);
  if (count < 0) return errno == EAGAIN || errno == EINTR ? RECEIVED_NOTHING : RECEIVED_END;
  keep_descriptors(link, &message);
  link->input.size += (size_t)count;
  return count > 0 ? RECEIVED_BYTES : RECEIVED_END;
}

FrameStatus link_next_frame(Link *link, Frame *frame) {
  size_t available = link->input.size - link->consumed;
  if (available < HEADER_BYTES) return FRAME_INCOMPLETE;
  const uint8_t *header = link->input.data + link->consumed, *name = header + HEADER_BYTES;
  size_t size = number_at(header, 4), kind = number_at(header + 8, 2), name_size = number_at(header + 10, 2);
  if (size > MAX_PAYLOAD_BYTES || kind > KIND_REPLY || (kind == KIND_REPLY && name_size > 0))
    return FRAME_BROKEN;
  if (available < HEADER_BYTES + name_size + size) return FRAME_INCOMPLETE;
  *frame = (Frame){
      .is_reply = kind == KIND_REPLY,
      .id = (uint32_t)number_at(header + 4, 4),
      .is_on_scan_channel =
          name_size == strlen(BRIDGED_SCAN_CHANNEL) && !memcmp(name, BRIDGED_SCAN_CHANNEL, name_size),
      .payload = {name + name_size, size, 0},
  };
  link->consumed += HEADER_BYTES + name_size + size;
  return FRAME_READY;
}

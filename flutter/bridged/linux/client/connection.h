// The way to the daemon: connects, numbers calls and matches replies to them. It knows no cameras.
#pragma once

#include "calls.h"
#include "launcher.h"
#include "link.h"

typedef struct {
  int epoll;  // borrowed; it watches the socket
  Launcher launcher;
  Link link;
  Calls sent;
  uint32_t last_id;
  int64_t opened_ms;
  bool has_answered;  // the daemon has sent a message since the socket opened
  bool has_ended;     // nothing follows the messages that are read already
} Connection;

// A reply, or without `call` an event of `barcode_scan`.
typedef struct {
  Call *call;      // the receiver's to free
  Cursor payload;  // valid until the next `connection_read` or `connection_close`
} Arrival;

static inline bool connection_is_open(const Connection *connection) { return connection->link.socket >= 0; }

// Takes one step. While it returns false and `*problem` is NULL, call it again shortly.
bool connection_open(Connection *connection, int64_t now_ms, const char **problem);

// Also gives up opening. Returns the calls that are left unanswered.
Calls connection_close(Connection *connection);

// Takes over `call` until its reply arrives.
void connection_call(Connection *connection, const char *channel, Call *call);
// Sends a message that wants no reply.
void connection_tell(Connection *connection, const char *channel, const Bytes *payload);
void connection_flush(Connection *connection);

// Reads once, after which `connection_next` gives each message that is whole.
void connection_read(Connection *connection);
bool connection_next(Connection *connection, Arrival *arrival);

// The descriptors that came with the last reply, which become the caller's; or NULL.
const int *connection_take_descriptors(Connection *connection);

// When to give up on a socket that has never answered, or 0 if no answer is awaited. systemd keeps a socket
// open, and takes connections on it, while its service fails.
int64_t connection_deadline_ms(const Connection *connection);

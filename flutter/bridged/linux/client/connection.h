// The way to the daemon: connects, checks its version, matches replies to calls and notices silence. It knows
// no cameras.
#pragma once

#include "calls.h"
#include "launcher.h"
#include "link.h"

// Why a connection has ended, as the app is told. Its texts last until the connection is next opened or
// closed.
typedef struct {
  const char *code;  // NULL while nothing has failed
  const char *message;
} Failure;

typedef struct {
  int epoll;  // borrowed; it watches the socket
  Launcher launcher;
  Link link;
  Calls sent;
  uint32_t last_id;
  bool is_greeted;    // the daemon has answered `hello`, and is new enough
  bool is_backed_up;  // the socket did not take all of the last write
  Failure failure;    // nothing follows the messages that are read already
  Bytes refusal_code, refusal_message;

  int64_t next_check_ms;  // when the daemon will have missed a beat
  int missed_beats;
  pid_t hung_listener;  // that of a daemon which fell silent, until one answers; else 0
} Connection;

// A reply, or without `call` an event of `barcode_scan`.
typedef struct {
  Call *call;      // the receiver's to free
  Cursor payload;  // valid until the next `connection_read` or `connection_close`
} Arrival;

static inline bool connection_is_open(const Connection *connection) { return connection->link.socket >= 0; }

// Takes one step: call it again shortly until the connection is open or has failed. Make no call before it
// `is_greeted`. It closes again by itself if the daemon is too old and the app has another to try.
void connection_open(Connection *connection, int64_t now_ms);

// Hands over the calls that are left unanswered.
Calls connection_take_unanswered(Connection *connection);
// Also gives up opening, and forgets the failure.
void connection_close(Connection *connection);

// Takes over `call` until its reply arrives.
void connection_call(Connection *connection, const char *channel, Call *call);
// Sends a message that wants no reply.
void connection_tell(Connection *connection, const char *channel, const Bytes *payload);
void connection_flush(Connection *connection, int64_t now_ms);

// Reads once, after which `connection_next` gives each message that is whole.
void connection_read(Connection *connection, int64_t now_ms);
bool connection_next(Connection *connection, Arrival *arrival);

// The descriptors that came with the last reply, which become the caller's; or NULL.
const int *connection_take_descriptors(Connection *connection);

// The daemon's heart beats while it runs a camera for this client, or owes it a reply.
static inline bool connection_expects_beats(const Connection *connection, bool has_camera) {
  return connection_is_open(connection) && (has_camera || connection->sent.first);
}

// Fails the connection once the daemon has been silent for too long. Call it after each read, and by
// `next_check_ms` while beats are expected.
void connection_check_pulse(Connection *connection, bool has_camera, int64_t now_ms);

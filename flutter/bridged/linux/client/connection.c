#include "connection.h"

#include <sys/epoll.h>

#include "bridged_client.h"
#include "greeting.h"
#include "messages.h"

// A beat is due every second. Silence is counted in missed beats, and not by the clock, so that a time in
// which the app itself stood still counts as one at most.
enum {
  BEAT_PATIENCE_MS = 1250,
  BEATS_UNTIL_HUNG = 3,
  // systemd takes a connection at once, and only then starts the daemon.
  BEATS_UNTIL_GREETING = DAEMON_START_PATIENCE_MS / BEAT_PATIENCE_MS,
};

static const Failure NO_RESOURCES = {"daemon_missing",
                                     "The app cannot watch the bridged socket: it is out of memory."};
static const Failure NO_ANSWER = {
    "daemon_missing",
    "The bridged socket is open, but no daemon answers on it. If systemd starts the daemon, see why it fails "
    "with `systemctl --user status bridged`, or without --user for the system's service."};
static const Failure ENDED = {"daemon_lost",
                              "The bridged daemon stopped. It is started again when it is needed."};
static const Failure HUNG = {"daemon_lost",
                             "The bridged daemon has stopped answering. If that lasts, end it, or run "
                             "`systemctl --user restart bridged`."};
static const Failure TOO_OLD = {"unsupported",
                                "The bridged daemon is too old for this app. Install bridged " NEEDED_VERSION
                                " or later and restart the daemon, or build the app with a newer bundle."};

static void note_life(Connection *connection, int64_t now_ms) {
  connection->missed_beats = 0;
  connection->next_check_ms = now_ms + BEAT_PATIENCE_MS;
}

void connection_open(Connection *connection, int64_t now_ms) {
  const char *problem;
  int socket = launcher_poll(&connection->launcher, now_ms, &problem);
  if (problem) connection->failure = (Failure){"daemon_missing", problem};
  if (socket < 0) return;
  connection->link.socket = socket;
  if (epoll_ctl(connection->epoll, EPOLL_CTL_ADD, socket, &(struct epoll_event){.events = EPOLLIN}) < 0) {
    connection->failure = NO_RESOURCES;
    return;
  }
  note_life(connection, now_ms);
  connection_call(connection, BRIDGED_SCAN_CHANNEL, call_new(CALL_HELLO, message_call("hello")));
}

Calls connection_take_unanswered(Connection *connection) {
  Calls unanswered = connection->sent;
  connection->sent = (Calls){0};
  return unanswered;
}

void connection_close(Connection *connection) {
  // Closing is not enough while a child that the app has just forked holds a copy.
  if (connection_is_open(connection))
    epoll_ctl(connection->epoll, EPOLL_CTL_DEL, connection->link.socket, NULL);
  link_close(&connection->link);
  launcher_cancel(&connection->launcher);
  bytes_clear(&connection->refusal_code);
  bytes_clear(&connection->refusal_message);
  connection->failure = (Failure){0};
  connection->is_greeted = false;
  connection->is_backed_up = false;
}

void connection_call(Connection *connection, const char *channel, Call *call) {
  if (++connection->last_id == 0) connection->last_id = 1;
  call->id = connection->last_id;
  if (call->file >= 0) link_enclose(&connection->link, call->file);
  call->file = -1;
  link_send(&connection->link, call->id, channel, &call->payload);
  // A picture is large, and is not looked at again.
  if (call->kind == CALL_ANALYZE) bytes_clear(&call->payload);
  calls_append(&connection->sent, call);
}

void connection_tell(Connection *connection, const char *channel, const Bytes *payload) {
  link_send(&connection->link, 0, channel, payload);
}

void connection_flush(Connection *connection, int64_t now_ms) {
  // Room in a socket that was full shows that the daemon reads, though it has no whole call to answer yet.
  if (link_flush(&connection->link) && connection->is_backed_up) note_life(connection, now_ms);
  connection->is_backed_up = connection->link.output.size > 0;
  struct epoll_event interest = {.events = EPOLLIN | (connection->is_backed_up ? EPOLLOUT : 0)};
  epoll_ctl(connection->epoll, EPOLL_CTL_MOD, connection->link.socket, &interest);
}

void connection_read(Connection *connection, int64_t now_ms) {
  Receipt receipt = link_receive(&connection->link);
  if (receipt == RECEIVED_BYTES) note_life(connection, now_ms);
  if (receipt == RECEIVED_END) connection->failure = ENDED;
}

static void leave_old_daemon(Connection *connection) {
  bool was_own = connection->launcher.uses_own_socket;
  connection_close(connection);
  if (was_own || !launcher_use_own_socket(&connection->launcher)) connection->failure = TOO_OLD;
}

static void on_greeting(Connection *connection, Cursor reply) {
  connection->hung_listener = 0;
  switch (greeting_read(reply, &connection->refusal_code, &connection->refusal_message)) {
    case GREETING_ACCEPTED:
      connection->is_greeted = true;
      break;
    case GREETING_TOO_OLD:
      leave_old_daemon(connection);
      break;
    case GREETING_REFUSED:
      connection->failure = (Failure){(const char *)connection->refusal_code.data,
                                      (const char *)connection->refusal_message.data};
      break;
  }
}

bool connection_next(Connection *connection, Arrival *arrival) {
  Frame frame;
  FrameStatus status;
  while ((status = link_next_frame(&connection->link, &frame)) == FRAME_READY) {
    arrival->call = frame.is_reply ? calls_take(&connection->sent, frame.id) : NULL;
    arrival->payload = frame.payload;
    if (arrival->call && arrival->call->kind == CALL_HELLO) {
      call_free(arrival->call);
      on_greeting(connection, frame.payload);
    } else if (arrival->call || frame.is_on_scan_channel) {
      return true;
    }
  }
  if (status == FRAME_BROKEN) connection->failure = ENDED;
  return false;
}

const int *connection_take_descriptors(Connection *connection) {
  if (!connection->link.has_descriptors) return NULL;
  connection->link.has_descriptors = false;
  return connection->link.descriptors;
}

void connection_check_pulse(Connection *connection, bool has_camera, int64_t now_ms) {
  if (!connection_expects_beats(connection, has_camera)) note_life(connection, now_ms);
  if (connection->failure.code || now_ms < connection->next_check_ms) return;
  connection->next_check_ms = now_ms + BEAT_PATIENCE_MS;
  connection->missed_beats++;

  pid_t listener = connection->launcher.listener;
  bool was_hung = listener != 0 && listener == connection->hung_listener;
  if (!connection->is_greeted && !was_hung && connection->launcher.may_be_starting) {
    if (connection->missed_beats >= BEATS_UNTIL_GREETING) connection->failure = NO_ANSWER;
  } else if (connection->missed_beats >= BEATS_UNTIL_HUNG) {
    connection->failure = HUNG;
    connection->hung_listener = listener;
    // It has had a second chance, and nobody else would replace it.
    if (was_hung) child_kill_if_ours(listener);
  }
}

#include "connection.h"

#include <sys/epoll.h>

// The daemon's own limit on one picture.
enum { ANALYZE_PATIENCE_MS = 60000 };

static const char NO_RESOURCES[] = "The app cannot watch the bridged socket: it is out of memory.";

bool connection_open(Connection *connection, int64_t now_ms, const char **problem) {
  int socket = launcher_poll(&connection->launcher, now_ms, problem);
  if (socket < 0) return false;
  connection->link.socket = socket;
  if (epoll_ctl(connection->epoll, EPOLL_CTL_ADD, socket, &(struct epoll_event){.events = EPOLLIN}) < 0) {
    link_close(&connection->link);
    *problem = NO_RESOURCES;
    return false;
  }
  connection->opened_ms = now_ms;
  connection->has_answered = false;
  connection->has_ended = false;
  return true;
}

Calls connection_close(Connection *connection) {
  // Closing is not enough while a child that the app has just forked holds a copy.
  if (connection_is_open(connection))
    epoll_ctl(connection->epoll, EPOLL_CTL_DEL, connection->link.socket, NULL);
  link_close(&connection->link);
  launcher_cancel(&connection->launcher);
  Calls unanswered = connection->sent;
  connection->sent = (Calls){0};
  return unanswered;
}

void connection_call(Connection *connection, const char *channel, Call *call) {
  if (++connection->last_id == 0) connection->last_id = 1;
  call->id = connection->last_id;
  link_send(&connection->link, call->id, channel, &call->payload);
  // A picture is large, and is not looked at again.
  if (call->kind == CALL_ANALYZE) bytes_clear(&call->payload);
  calls_append(&connection->sent, call);
}

void connection_tell(Connection *connection, const char *channel, const Bytes *payload) {
  link_send(&connection->link, 0, channel, payload);
}

void connection_flush(Connection *connection) {
  link_flush(&connection->link);
  struct epoll_event interest = {.events = EPOLLIN | (connection->link.output.size ? EPOLLOUT : 0)};
  epoll_ctl(connection->epoll, EPOLL_CTL_MOD, connection->link.socket, &interest);
}

void connection_read(Connection *connection) {
  if (!link_receive(&connection->link)) connection->has_ended = true;
}

bool connection_next(Connection *connection, Arrival *arrival) {
  Frame frame;
  FrameStatus status;
  while ((status = link_next_frame(&connection->link, &frame)) == FRAME_READY) {
    connection->has_answered = true;
    arrival->call = frame.is_reply ? calls_take(&connection->sent, frame.id) : NULL;
    arrival->payload = frame.payload;
    if (arrival->call || frame.is_on_scan_channel) return true;
  }
  if (status == FRAME_BROKEN) connection->has_ended = true;
  return false;
}

const int *connection_take_descriptors(Connection *connection) {
  if (!connection->link.has_descriptors) return NULL;
  connection->link.has_descriptors = false;
  return connection->link.descriptors;
}

int64_t connection_deadline_ms(const Connection *connection) {
  if (connection->has_answered || !connection->sent.first) return 0;
  int64_t deadline = connection->opened_ms + DAEMON_START_PATIENCE_MS;
  for (const Call *call = connection->sent.first; call; call = call->next) {
    if (call->kind != CALL_ANALYZE) return deadline;
  }
  return deadline + ANALYZE_PATIENCE_MS;
}

// Joins the three parts: feeds the session with what the connection and the preview's ring report, and
// carries out its actions.
#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "bridged_client.h"
#include "connection.h"
#include "frame_tap.h"
#include "framing.h"
#include "preview.h"
#include "session.h"
#include "video_file.h"

#define TEXTURE_CHANNEL "bridged/texture"

enum { CONNECT_POLL_MS = 10 };

struct BridgedClient {
  BridgedEmbedder embedder;
  int epoll, timer;
  Connection connection;
  Session session;
  Framing framing;

  BridgedPreview *preview;
  int wake;  // the preview's, while it is watched; else -1
  bool holds_preview;
  FrameTap tap;
};

static int64_t now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void dispatch_after(BridgedClient *client, int64_t delay_ms) {
  // The extra nanosecond, because zero would disarm the timer.
  struct itimerspec timer = {.it_value = {delay_ms / 1000, delay_ms % 1000 * 1000000 + 1}};
  timerfd_settime(client->timer, 0, &timer, NULL);
}

// The preview

static void unwatch_ring(BridgedClient *client) {
  if (client->wake >= 0) epoll_ctl(client->epoll, EPOLL_CTL_DEL, client->wake, NULL);
  client->wake = -1;
  frame_tap_detach(&client->tap);
}

static bool adopt_ring(BridgedClient *client) {
  const int *descriptors = connection_take_descriptors(&client->connection);
  if (!descriptors) return false;
  unwatch_ring(client);
  if (!preview_attach(client->preview, descriptors)) return false;
  client->wake = descriptors[2];
  return epoll_ctl(client->epoll, EPOLL_CTL_ADD, client->wake, &(struct epoll_event){.events = EPOLLIN}) == 0;
}

static void follow_ring(BridgedClient *client) {
  if (client->wake < 0) return;
  char ignored[256];
  ssize_t count = recv(client->wake, ignored, sizeof ignored, MSG_DONTWAIT);
  if (count > 0) {
    if (!preview_has_still(client->preview)) client->embedder.frame(client->embedder.context);
  } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
    unwatch_ring(client);
    session_on_ring_closed(&client->session);
  }
}

static void show_black(BridgedClient *client) {
  preview_clear(client->preview);
  client->embedder.frame(client->embedder.context);
}

static void end_preview(BridgedClient *client) {
  unwatch_ring(client);
  if (!client->holds_preview) show_black(client);
}

// The tap reads the same ring as the preview, whose wake socket serves both.
static void serve_tap(BridgedClient *client) {
  Session *session = &client->session;
  if (session->state == SESSION_STOPPED) frame_tap_end(&client->tap, &session->actions);
  if (session->state != SESSION_RUNNING) return;
  frame_tap_serve(&client->tap, &session->actions, session->daemon_texture, session->limit);
}

// The session's actions

// Every start sets the window anew, so a stopped camera needs none.
static void update_scan_window(BridgedClient *client) {
  if (!session_has_camera(&client->session)) return;
  session_on_call(&client->session, framing_configure_call(&client->framing, client->session.size));
}

static void update_framing(BridgedClient *client) {
  preview_set_shape(client->preview, framing_shape(&client->framing));
  update_scan_window(client);
}

static const char *channel_of(const Call *call) {
  return call->kind == CALL_ATTACH || call->kind == CALL_ATTACH_TAP ? TEXTURE_CHANNEL : BRIDGED_SCAN_CHANNEL;
}

static void perform(BridgedClient *client, Action *action) {
  const BridgedEmbedder *embedder = &client->embedder;
  Call *call = action->call;
  switch (action->kind) {
    case ACTION_CALL:
      connection_call(&client->connection, channel_of(call), call);
      break;
    case ACTION_TELL:
      connection_tell(&client->connection, BRIDGED_SCAN_CHANNEL, &action->payload);
      break;
    case ACTION_ANSWER:
      if (framing_rewrite_reply(&client->framing, client->session.size, call, &action->payload))
        update_framing(client);
      video_file_on_reply(call, cursor_over(&action->payload));
      embedder->reply(embedder->context, call->handle, action->payload.data, action->payload.size);
      call_free(call);
      break;
    case ACTION_EMIT:
      if (framing_rewrite_event(&client->framing, client->session.size, &action->payload))
        update_scan_window(client);
      embedder->event(embedder->context, action->payload.data, action->payload.size);
      break;
    case ACTION_END_PREVIEW:
      end_preview(client);
      break;
  }
}

static void perform_actions(BridgedClient *client) {
  for (Action action; actions_take(&client->session.actions, &action); bytes_clear(&action.payload)) {
    perform(client, &action);
  }
}

// The connection

static void disconnect_if_failed(BridgedClient *client) {
  Connection *connection = &client->connection;
  Failure failure = connection->failure;
  if (!failure.code) return;
  unwatch_ring(client);
  session_on_disconnect(&client->session, connection_take_unanswered(connection), failure.code,
                        failure.message, now_ms());
  connection_close(connection);
  client->tap.is_attaching = false;
}

static void deliver(BridgedClient *client, Arrival arrival) {
  if (!arrival.call) {
    session_on_event(&client->session, arrival.payload);
  } else if (arrival.call->kind == CALL_ATTACH) {
    Attachment attachment = {.is_mapped = adopt_ring(client),
                             .engine_texture = client->embedder.texture_id(client->embedder.context)};
    session_on_attach_reply(&client->session, arrival.payload, attachment, now_ms());
    call_free(arrival.call);
  } else if (arrival.call->kind == CALL_ATTACH_TAP) {
    frame_tap_on_attach_reply(&client->tap, &client->session.actions, arrival.payload,
                              connection_take_descriptors(&client->connection));
    call_free(arrival.call);
  } else {
    session_on_reply(&client->session, arrival.call, arrival.payload, now_ms());
  }
}

static void receive(BridgedClient *client) {
  Connection *connection = &client->connection;
  connection_read(connection, now_ms());
  connection_check_pulse(connection, session_has_camera(&client->session), now_ms());
  for (Arrival arrival; connection_next(connection, &arrival);) {
    deliver(client, arrival);
    perform_actions(client);
  }
  disconnect_if_failed(client);
  if (connection->is_greeted && !client->session.is_connected) session_on_connect(&client->session);
}

static void connect_if_needed(BridgedClient *client) {
  Session *session = &client->session;
  session_advance(session, now_ms());
  if (session_needs_daemon(session, now_ms())) {
    connection_open(&client->connection, now_ms());
    disconnect_if_failed(client);
  } else if (session->state != SESSION_AWAY) {
    launcher_cancel(&client->connection.launcher);
  }
}

// When there is next something to do that no descriptor will announce, or 0.
static int64_t next_deadline_ms(const BridgedClient *client) {
  const Session *session = &client->session;
  const Connection *connection = &client->connection;
  if (connection_expects_beats(connection, session_has_camera(session))) return connection->next_check_ms;
  if (!connection_is_open(connection) && session->waiting.first) return now_ms();
  if (session->state != SESSION_AWAY) return 0;
  return session->retry_at_ms ? session->retry_at_ms : now_ms();
}

// Every source is non-blocking and gets one turn, so a busy daemon cannot hold up the embedder's loop.
void bridged_client_dispatch(BridgedClient *client) {
  if (connection_is_open(&client->connection)) receive(client);
  follow_ring(client);
  if (!connection_is_open(&client->connection)) connect_if_needed(client);
  // A callback may make another call, which is then due too.
  do {
    perform_actions(client);
    session_advance(&client->session, now_ms());
    serve_tap(client);
  } while (client->session.actions.first);
  if (connection_is_open(&client->connection)) connection_flush(&client->connection, now_ms());

  int64_t deadline = next_deadline_ms(client);
  if (deadline) {
    int64_t delay = deadline - now_ms();
    dispatch_after(client, delay > CONNECT_POLL_MS ? delay : CONNECT_POLL_MS);
  } else {
    timerfd_settime(client->timer, 0, &(struct itimerspec){0}, NULL);
  }
}

// The app's requests

void bridged_client_call(BridgedClient *client, const uint8_t *payload, size_t size, void *handle) {
  Call *call = call_from_app(payload, size, handle);
  framing_rewrite_call(&client->framing, client->session.size, call);
  Bytes refusal = video_file_open(call);
  if (refusal.size > 0) {
    actions_add(&client->session.actions, ACTION_ANSWER, call, refusal);
  } else if (call->kind == CALL_NEXT_FRAME) {
    calls_append(&client->tap.waiting, call);
  } else {
    session_on_call(&client->session, call);
  }
  dispatch_after(client, 0);
}

void bridged_client_limit_preview(BridgedClient *client, uint32_t max_width, uint32_t max_height) {
  session_on_limit(&client->session, max_width && max_height ? (Size){max_width, max_height} : (Size){0});
  dispatch_after(client, 0);
}

void bridged_client_set_shape(BridgedClient *client, BridgedShape shape) {
  if (shape == client->framing.shape) return;
  client->framing.shape = shape;
  if (!client->framing.start_follows) return;
  update_framing(client);
  client->embedder.frame(client->embedder.context);
  dispatch_after(client, 0);
}

void bridged_client_follow_every_start(BridgedClient *client) { client->framing.follows_every_start = true; }

void bridged_client_set_rotation(BridgedClient *client, int degrees) { client->framing.rotation = degrees; }

void bridged_client_hold_preview(BridgedClient *client, bool holds) {
  bool was_holding = client->holds_preview;
  client->holds_preview = holds;
  if (was_holding && !holds && session_is_stopped(&client->session)) show_black(client);
}

void bridged_client_freeze_preview(BridgedClient *client, bool is_frozen) {
  preview_freeze(client->preview, is_frozen);
  client->embedder.frame(client->embedder.context);
}

void bridged_client_reset(BridgedClient *client) {
  bridged_client_hold_preview(client, false);
  session_reset(&client->session, connection_take_unanswered(&client->connection));
  connection_close(&client->connection);
  client->tap.is_attaching = false;
  frame_tap_end(&client->tap, &client->session.actions);
  preview_freeze(client->preview, false);
  perform_actions(client);
  client->framing.window = WHOLE_WINDOW;
  client->framing.start_follows = false;
  client->framing.has_reframed = false;
  update_framing(client);
}

int bridged_client_descriptor(const BridgedClient *client) { return client->epoll; }

BridgedClient *bridged_client_new(BridgedEmbedder embedder, BridgedPreview *preview) {
  BridgedClient *client = allocate(sizeof *client);
  int epoll = epoll_create1(EPOLL_CLOEXEC);
  *client = (BridgedClient){
      .embedder = embedder,
      .epoll = epoll,
      .timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC),
      .connection = {.epoll = epoll, .link.socket = -1},
      .session = NEW_SESSION,
      .framing.window = WHOLE_WINDOW,
      .preview = preview,
      .wake = -1,
  };
  if (client->epoll < 0 || client->timer < 0 ||
      epoll_ctl(client->epoll, EPOLL_CTL_ADD, client->timer, &(struct epoll_event){.events = EPOLLIN}) < 0) {
    bridged_client_free(client);
    return NULL;
  }
  return client;
}

void bridged_client_free(BridgedClient *client) {
  bridged_client_reset(client);
  if (client->timer >= 0) close(client->timer);
  if (client->epoll >= 0) close(client->epoll);
  free(client);
}

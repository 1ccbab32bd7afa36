// Joins the three parts: feeds the session with what the connection and the preview's ring report, and
// carries out its actions.
#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "connection.h"
#include "framing.h"
#include "history.h"
#include "preview.h"
#include "session.h"

#define TEXTURE_CHANNEL "bridged/texture"

enum { CONNECT_POLL_MS = 10 };

static const char DAEMON_LOST[] = "The bridged daemon stopped. It is started again when it is needed.";
static const char NO_ANSWER[] =
    "The bridged socket is open, but no daemon answers on it. If systemd starts the daemon, see why it fails "
    "with `systemctl --user status bridged`, or without --user for the system's service.";

struct BridgedClient {
  BridgedEmbedder embedder;
  int epoll, timer;
  Connection connection;
  Session session;
  Framing framing;

  BridgedPreview *preview;
  int wake;  // the preview's, while it is watched; else -1
  bool holds_preview, keeps_frames;
  History history;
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
}

static bool adopt_ring(BridgedClient *client) {
  const int *descriptors = connection_take_descriptors(&client->connection);
  if (!descriptors) return false;
  unwatch_ring(client);
  if (!preview_attach(client->preview, descriptors)) return false;
  // Another ring may number its frames afresh.
  history_clear(&client->history);
  if (client->keeps_frames) history_record(&client->history, client->preview);
  client->wake = descriptors[2];
  return epoll_ctl(client->epoll, EPOLL_CTL_ADD, client->wake, &(struct epoll_event){.events = EPOLLIN}) == 0;
}

static void follow_ring(BridgedClient *client) {
  if (client->wake < 0) return;
  char ignored[256];
  ssize_t count = recv(client->wake, ignored, sizeof ignored, MSG_DONTWAIT);
  if (count > 0) {
    client->embedder.frame(client->embedder.context);
    if (client->keeps_frames) history_record(&client->history, client->preview);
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
  // The app may yet ask for the picture of the code that made it stop.
  history_keep_only(&client->history, (uint64_t)client->session.last_detection);
  if (!client->holds_preview) show_black(client);
}

// The session's actions

// Every start sets the window anew, so a stopped camera needs none.
static void update_scan_window(BridgedClient *client) {
  if (!session_has_camera(&client->session)) return;
  session_on_call(&client->session, framing_configure_call(&client->framing, client->session.size));
}

static void perform(BridgedClient *client, Action *action) {
  const BridgedEmbedder *embedder = &client->embedder;
  Call *call = action->call;
  switch (action->kind) {
    case ACTION_CALL:
      connection_call(&client->connection, call->kind == CALL_ATTACH ? TEXTURE_CHANNEL : BRIDGED_SCAN_CHANNEL,
                      call);
      break;
    case ACTION_TELL:
      connection_tell(&client->connection, BRIDGED_SCAN_CHANNEL, &action->payload);
      break;
    case ACTION_ANSWER:
      if (framing_rewrite_reply(&client->framing, client->session.size, call, &action->payload))
        update_scan_window(client);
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

static void disconnect(BridgedClient *client, const char *code, const char *message) {
  unwatch_ring(client);
  session_on_disconnect(&client->session, connection_close(&client->connection), code, message, now_ms());
}

static void deliver(BridgedClient *client, Arrival arrival) {
  if (!arrival.call) {
    session_on_event(&client->session, arrival.payload);
  } else if (arrival.call->kind == CALL_ATTACH) {
    Attachment attachment = {.is_mapped = adopt_ring(client),
                             .engine_texture = client->embedder.texture_id(client->embedder.context)};
    session_on_attach_reply(&client->session, arrival.payload, attachment, now_ms());
    call_free(arrival.call);
  } else {
    session_on_reply(&client->session, arrival.call, arrival.payload, now_ms());
  }
}

static void receive(BridgedClient *client) {
  connection_read(&client->connection);
  for (Arrival arrival; connection_next(&client->connection, &arrival);) {
    deliver(client, arrival);
    perform_actions(client);
  }
  int64_t deadline = connection_deadline_ms(&client->connection);
  if (client->connection.has_ended) {
    disconnect(client, "daemon_lost", DAEMON_LOST);
  } else if (deadline && now_ms() >= deadline) {
    disconnect(client, "daemon_missing", NO_ANSWER);
  }
}

static void connect_if_needed(BridgedClient *client) {
  Session *session = &client->session;
  session_advance(session, now_ms());
  const char *problem;
  if (!session_needs_daemon(session, now_ms())) {
    if (session->state != SESSION_AWAY) launcher_cancel(&client->connection.launcher);
  } else if (connection_open(&client->connection, now_ms(), &problem)) {
    session_on_connect(session);
  } else if (problem) {
    session_on_disconnect(session, (Calls){0}, "daemon_missing", problem, now_ms());
  }
}

// When there is next something to do that no descriptor will announce, or 0.
static int64_t next_deadline_ms(const BridgedClient *client) {
  const Session *session = &client->session;
  if (!connection_is_open(&client->connection) && session->waiting.first) return now_ms();
  int64_t silence = connection_deadline_ms(&client->connection);
  if (session->state != SESSION_AWAY) return silence;
  return session->retry_at_ms ? session->retry_at_ms : now_ms();
}

// Every source is non-blocking and gets one turn, so a busy daemon cannot hold up the embedder's loop.
void bridged_client_dispatch(BridgedClient *client) {
  if (connection_is_open(&client->connection)) receive(client);
  follow_ring(client);
  if (!connection_is_open(&client->connection)) connect_if_needed(client);
  // A callback may make another call, which is then due too.
  session_advance(&client->session, now_ms());
  while (client->session.actions.first) {
    perform_actions(client);
    session_advance(&client->session, now_ms());
  }
  if (connection_is_open(&client->connection)) connection_flush(&client->connection);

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
  session_on_call(&client->session, call);
  dispatch_after(client, 0);
}

void bridged_client_limit_preview(BridgedClient *client, uint32_t max_width, uint32_t max_height) {
  session_on_limit(&client->session, max_width && max_height ? (Size){max_width, max_height} : (Size){0});
  dispatch_after(client, 0);
}

void bridged_client_set_shape(BridgedClient *client, BridgedShape shape) {
  if (shape == client->framing.shape) return;
  client->framing.shape = shape;
  preview_set_shape(client->preview, shape);
  client->embedder.frame(client->embedder.context);
  update_scan_window(client);
  dispatch_after(client, 0);
}

void bridged_client_set_rotation(BridgedClient *client, int degrees) { client->framing.rotation = degrees; }

void bridged_client_hold_preview(BridgedClient *client, bool holds) {
  bool was_holding = client->holds_preview;
  client->holds_preview = holds;

  if (was_holding && !holds && client->session.origin == SESSION_STOPPED) show_black(client);
}

void bridged_client_keep_frames(BridgedClient *client, bool keeps) {
  client->keeps_frames = keeps;
  if (!keeps) history_clear(&client->history);
}

bool bridged_client_copy_frame(BridgedClient *client, uint64_t number, BridgedFrame *copy) {
  *copy = (BridgedFrame){0};
  const BridgedFrame *kept = number ? history_nearest(&client->history, number) : NULL;
  if (kept) {
    *copy = *kept;
    copy->rgba = bytes_copy(kept->rgba, bridged_frame_bytes(kept)).data;
  } else if (!preview_copy_newest(client->preview, copy)) {
    free(copy->rgba);
    return false;
  }
  return true;
}

void bridged_client_reset(BridgedClient *client) {
  bridged_client_hold_preview(client, false);
  bridged_client_keep_frames(client, false);
  session_reset(&client->session, connection_close(&client->connection));
  perform_actions(client);
  client->framing.window = WHOLE_WINDOW;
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

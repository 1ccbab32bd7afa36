// Moves the app's calls to the daemon and its answers back, connecting whenever there is a need.
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "client_state.h"

#define TEXTURE_CHANNEL "bridged/texture"

enum { CONNECT_POLL_MS = 10, FIRST_RETRY_MS = 100, LONGEST_RETRY_MS = 2000 };

static const char DAEMON_LOST[] = "The bridged daemon stopped. It is started again when it is needed.";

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

void client_back_off(BridgedClient *client) {
  int64_t delay = client->retry_delay_ms ? 2 * client->retry_delay_ms : FIRST_RETRY_MS;
  client->retry_delay_ms = delay < LONGEST_RETRY_MS ? delay : LONGEST_RETRY_MS;
  client->retry_at_ms = now_ms() + client->retry_delay_ms;
}

void client_send(BridgedClient *client, Call *call) {
  if (++client->last_id == 0) client->last_id = 1;
  call->id = client->last_id;
  link_send(&client->link, call->id, call->kind == CALL_ATTACH ? TEXTURE_CHANNEL : BRIDGED_SCAN_CHANNEL,
            &call->payload);
  // It may be a large picture, and only options and controls are looked at again.
  if (call->kind == CALL_OTHER) bytes_clear(&call->payload);
  if (call->kind != CALL_OTHER && call->kind != CALL_CONFIGURE && call->kind != CALL_SET_CONTROLS)
    client->camera.is_changing = true;
  calls_append(&client->sent, call);
}

void client_tell(BridgedClient *client, Bytes *payload) {
  link_send(&client->link, 0, BRIDGED_SCAN_CHANNEL, payload);
  bytes_clear(payload);
}

void client_answer(BridgedClient *client, Call *call, Cursor reply) {
  if (call_is_from_app(call))
    client->embedder.reply(client->embedder.context, call->handle, reply.data, reply.size);
  call_free(call);
}

void client_fail(BridgedClient *client, Call *call, const char *code, const char *message) {
  Bytes reply = {0};
  put_error(&reply, code, message);
  client_answer(client, call, cursor_over(&reply));
  bytes_clear(&reply);
}

static bool answer_locally(BridgedClient *client) {
  Call *call = client->waiting.first;
  Bytes reply = {0};
  if (call->payload.size > MAX_PAYLOAD_BYTES) {
    // The daemon would hang up, and take the camera with it.
    put_error(&reply, "limit_exceeded", "A call may hold 64 MiB at most. Send a smaller picture.");
  } else if (!camera_answer_locally(client, call, &reply)) {
    return false;
  }
  client_answer(client, calls_take_first(&client->waiting), cursor_over(&reply));
  bytes_clear(&reply);
  return true;
}

// Fails the calls that wait now, and not any that their replies prompt.
static void fail_waiting(BridgedClient *client, const char *code, const char *message) {
  for (Call *last = client->waiting.last; last;) {
    if (client->waiting.first == last) last = NULL;
    if (!answer_locally(client)) client_fail(client, calls_take_first(&client->waiting), code, message);
  }
}

static void disconnect(BridgedClient *client, const char *message) {
  // Closing is not enough while a child that the app has just forked holds a copy.
  if (client->link.socket >= 0) epoll_ctl(client->epoll, EPOLL_CTL_DEL, client->link.socket, NULL);
  link_close(&client->link);
  for (Call *call; (call = calls_take_first(&client->sent));) {
    if (call->kind == CALL_STOP) camera_set_stopped(client);
    client_fail(client, call, "daemon_lost", message);
  }
  camera_on_disconnect(client, message);
  fail_waiting(client, "daemon_lost", message);
  client_back_off(client);
}

static void receive(BridgedClient *client) {
  bool is_open = link_receive(&client->link);
  Frame frame;
  FrameStatus status;
  while ((status = link_next_frame(&client->link, &frame)) == FRAME_READY) {
    Call *call = frame.is_reply ? calls_take(&client->sent, frame.id) : NULL;
    if (call) camera_on_reply(client, call, frame.payload);
    if (frame.is_on_scan_channel) camera_on_event(client, frame.payload);
  }
  if (!is_open || status == FRAME_BROKEN) disconnect(client, DAEMON_LOST);
}

static bool is_time_to_resume(const BridgedClient *client) {
  return client->camera.state == CAMERA_AWAY && now_ms() >= client->retry_at_ms;
}

static void connect_if_needed(BridgedClient *client) {
  while (client->waiting.first && answer_locally(client)) continue;
  if (!client->waiting.first && !is_time_to_resume(client)) {
    if (client->camera.state != CAMERA_AWAY) launcher_cancel(&client->launcher);
    return;
  }
  const char *problem;
  client->link.socket = launcher_poll(&client->launcher, now_ms(), &problem);
  if (client->link.socket >= 0) {
    if (epoll_ctl(client->epoll, EPOLL_CTL_ADD, client->link.socket,
                  &(struct epoll_event){.events = EPOLLIN}) < 0) {
      disconnect(client, DAEMON_LOST);
      return;
    }
    client->retry_at_ms = 0;
    camera_on_connect(client);
  } else if (problem) {
    client_back_off(client);
    fail_waiting(client, "daemon_missing", problem);
  }
}

static void send_what_is_due(BridgedClient *client) {
  while (!client->camera.is_changing) {
    Call *next = client->waiting.first;
    // The camera is not opened again only to be stopped or replaced.
    bool is_overruled = next && (next->kind == CALL_STOP || next->kind == CALL_START);
    if (!is_overruled && client->camera.needs_attach) {
      camera_attach(client);
    } else if (!is_overruled && is_time_to_resume(client)) {
      camera_resume(client);
    } else if (!next) {
      break;
    } else if (!answer_locally(client)) {
      client_send(client, calls_take_first(&client->waiting));
    }
  }
  link_flush(&client->link);
  struct epoll_event interest = {.events = EPOLLIN | (client->link.output.size ? EPOLLOUT : 0)};
  epoll_ctl(client->epoll, EPOLL_CTL_MOD, client->link.socket, &interest);
}

// Every source is non-blocking and gets one turn, so a busy daemon cannot hold up the embedder's loop.
void bridged_client_dispatch(BridgedClient *client) {
  timerfd_settime(client->timer, 0, &(struct itimerspec){0}, NULL);
  if (client->link.socket >= 0) receive(client);
  camera_on_wake(client);
  if (client->link.socket < 0) connect_if_needed(client);
  if (client->link.socket >= 0) send_what_is_due(client);

  if (client->link.socket < 0 && client->waiting.first) {
    dispatch_after(client, CONNECT_POLL_MS);
  } else if (client->camera.state == CAMERA_AWAY && !client->camera.is_changing) {
    int64_t delay = client->retry_at_ms - now_ms();
    dispatch_after(client, delay > CONNECT_POLL_MS ? delay : CONNECT_POLL_MS);
  }
}

void bridged_client_call(BridgedClient *client, const uint8_t *payload, size_t size, void *handle) {
  CallKind kind = is_call_to("startCamera", payload, size)   ? CALL_START
                  : is_call_to("stopCamera", payload, size)  ? CALL_STOP
                  : is_call_to("configure", payload, size)   ? CALL_CONFIGURE
                  : is_call_to("setControls", payload, size) ? CALL_SET_CONTROLS
                                                             : CALL_OTHER;
  Call *call = call_new(kind, payload, size);
  call->handle = handle;
  calls_append(&client->waiting, call);
  dispatch_after(client, 0);
}

void bridged_client_reset(BridgedClient *client) {
  bridged_client_hold_preview(client, false);
  bridged_client_keep_frames(client, false);
  camera_set_stopped(client);
  for (Call *event; (event = calls_take_first(&client->camera.held_events));) call_free(event);
  disconnect(client, "The app has closed or restarted.");
  launcher_cancel(&client->launcher);
  options_clear(&client->camera.options);
  controls_clear(&client->camera.controls);
  client->camera = (Camera){.daemon_texture = -1, .wake = -1};
  client->retry_delay_ms = 0;
}

int bridged_client_descriptor(const BridgedClient *client) { return client->epoll; }

BridgedClient *bridged_client_new(BridgedEmbedder embedder, BridgedPreview *preview) {
  BridgedClient *client = allocate(sizeof *client);
  *client = (BridgedClient){
      .embedder = embedder,
      .preview = preview,
      .epoll = epoll_create1(EPOLL_CLOEXEC),
      .timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC),
      .launcher.child = -1,
      .link.socket = -1,
      .camera = {.daemon_texture = -1, .wake = -1},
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

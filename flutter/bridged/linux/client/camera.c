// Follows the app's camera through its calls and the daemon's answers, and keeps the preview on its ring.
#include <errno.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include "client_state.h"
#include "preview.h"

// Clears `event`.
static void emit(BridgedClient *client, Bytes *event) {
  client->embedder.event(client->embedder.context, event->data, event->size);
  bytes_clear(event);
}

// The caller adds `more_entries` to the map.
static Bytes state_event(const char *state, size_t more_entries) {
  Bytes event = {0};
  put_string(&event, "onCameraState");
  put_collection(&event, TAG_MAP, 1 + more_entries);
  put_string(&event, "state");
  put_string(&event, state);
  return event;
}

static void announce_loss(BridgedClient *client, const char *message) {
  Bytes event = state_event("lost", 1);
  put_string(&event, "message");
  put_string(&event, message);
  emit(client, &event);
  put_string(&event, "onBarcodeDetected");
  put_collection(&event, TAG_LIST, 0);
  emit(client, &event);
}

static void announce_return(BridgedClient *client) {
  Bytes event = state_event("back", 0);
  emit(client, &event);
  if (!client->camera.has_new_size) return;
  event = state_event("resized", 2);
  put_string(&event, "width");
  put_int(&event, client->camera.width);
  put_string(&event, "height");
  put_int(&event, client->camera.height);
  emit(client, &event);
}

static Call *plain_call(CallKind kind, const char *method) {
  Call *call = call_new(kind, NULL, 0);
  put_string(&call->payload, method);
  put_byte(&call->payload, TAG_NULL);
  return call;
}

static void unwatch_ring(BridgedClient *client) {
  if (client->camera.wake >= 0) epoll_ctl(client->epoll, EPOLL_CTL_DEL, client->camera.wake, NULL);
  client->camera.wake = -1;
}

static bool adopt_ring(BridgedClient *client) {
  if (!client->link.has_descriptors) return false;
  client->link.has_descriptors = false;
  unwatch_ring(client);
  if (!preview_attach(client->preview, client->link.descriptors)) return false;
  // Another ring may number its frames afresh.
  history_clear(&client->history);
  if (client->keeps_frames) history_record(&client->history, client->preview);
  int wake = client->camera.wake = client->link.descriptors[2];
  return epoll_ctl(client->epoll, EPOLL_CTL_ADD, wake, &(struct epoll_event){.events = EPOLLIN}) == 0;
}

void camera_set_stopped(BridgedClient *client) {
  Camera *camera = &client->camera;
  bool was_started = camera->state != CAMERA_STOPPED;
  camera->state = CAMERA_STOPPED;
  camera->needs_attach = camera->is_returning = false;
  unwatch_ring(client);
  // The app may yet ask for the picture of the code that made it stop.
  history_keep_only(&client->history, (uint64_t)camera->last_detection);
  if (client->holds_preview) return;
  preview_clear(client->preview);
  if (was_started) client->embedder.frame(client->embedder.context);
}

// Gives up a camera that the daemon runs but the app cannot see.
static void release_camera(BridgedClient *client) {
  Call *stop = plain_call(CALL_OTHER, "stopCamera");
  client_tell(client, &stop->payload);
  call_free(stop);
}

static void finish_change(BridgedClient *client) {
  client->camera.is_changing = false;
  for (Call *event; (event = calls_take_first(&client->camera.held_events)); call_free(event)) {
    emit(client, &event->payload);
  }
}

void camera_attach(BridgedClient *client) {
  Call *call = call_new(CALL_ATTACH, NULL, 0);
  put_string(&call->payload, "attach");
  put_int(&call->payload, client->camera.daemon_texture);
  client->camera.needs_attach = false;
  client_send(client, call);
}

void camera_resume(BridgedClient *client) {
  Call *call = call_new(CALL_RESUME, NULL, 0);
  put_options_call(&call->payload, "startCamera", client->camera.options.camera);
  client_send(client, call);
}

// One call a control, so that one which is refused does not take the others with it.
static void restore_controls(BridgedClient *client, bool is_first_camera_the_default) {
  for (const Control *control = client->camera.controls; control; control = control->next) {
    if (control->device.size == 0 && !is_first_camera_the_default) continue;
    Bytes call = {0};
    put_control_call(&call, control);
    client_tell(client, &call);
  }
}

static void on_started(BridgedClient *client, Call *call, Cursor reply) {
  Camera *camera = &client->camera;
  Cursor result = reply;
  int64_t texture;
  if (!match_byte(&result, ENVELOPE_SUCCESS) || !match_int(&result, &texture)) {
    // Some failures release the camera that was running. An attach finds out.
    camera->needs_attach = camera->state == CAMERA_RUNNING;
    if (camera->state == CAMERA_AWAY) client_back_off(client);
    client_answer(client, call, reply);
    finish_change(client);
    return;
  }
  if (call->kind == CALL_START) {
    bool is_repeat = camera->state == CAMERA_RUNNING && texture == camera->daemon_texture;
    options_remember(&camera->options, cursor_over(&call->payload), !is_repeat);
    camera->start = call;
  } else {
    // The camera may have been unplugged when the connection was made.
    restore_controls(client, !options_device(&camera->options));
    call_free(call);
  }
  camera->state = CAMERA_RUNNING;
  camera->daemon_texture = texture;
  client_send(client, plain_call(CALL_WIDTH, "getPreviewWidth"));
  client_send(client, plain_call(CALL_HEIGHT, "getPreviewHeight"));
  camera_attach(client);
}

static void answer_start(BridgedClient *client, Call *start) {
  int64_t texture = client->embedder.texture_id(client->embedder.context);
  if (texture < 0) {
    release_camera(client);
    camera_set_stopped(client);
    client_fail(client, start, "camera_error", "The Flutter engine refused a texture for the preview.");
    return;
  }
  Bytes reply = {0};
  put_byte(&reply, ENVELOPE_SUCCESS);
  put_int(&reply, texture);
  client_answer(client, start, cursor_over(&reply));
  bytes_clear(&reply);
}

static void on_attached(BridgedClient *client, Cursor reply) {
  static const char unreadable[] =
      "The camera's frames cannot be read. Update bridged and its plugin together.";
  Camera *camera = &client->camera;
  Call *start = camera->start;
  camera->start = NULL;
  Cursor error = reply;
  bool is_refused = match_byte(&error, ENVELOPE_ERROR);
  bool was_returning = camera->is_returning;
  // The daemon has stopped this client by itself, as it does for `stopAfterFirst`.
  bool has_ended = is_refused && match_string(&error, "bad_arguments");
  if (has_ended) camera_set_stopped(client);

  if (has_ended || (!is_refused && adopt_ring(client))) {
    if (start) answer_start(client, start);
    if (was_returning) announce_return(client);
    camera->is_returning = camera->has_new_size = false;
    client->retry_delay_ms = 0;
  } else if (start) {
    release_camera(client);
    camera_set_stopped(client);
    if (is_refused) {
      client_answer(client, start, reply);
    } else {
      client_fail(client, start, "camera_error", unreadable);
    }
  } else {
    release_camera(client);
    if (!was_returning) announce_loss(client, is_refused ? "The camera has too many viewers." : unreadable);
    camera->state = CAMERA_AWAY;
    camera->is_returning = true;
    client_back_off(client);
  }
  finish_change(client);
}

static void note_side(Camera *camera, int64_t *side, Cursor value) {
  int64_t before = *side;
  if (match_int(&value, side) && *side != before && camera->is_returning) camera->has_new_size = true;
}

void camera_on_reply(BridgedClient *client, Call *call, Cursor reply) {
  Camera *camera = &client->camera;
  Cursor result = reply;
  bool is_success = match_byte(&result, ENVELOPE_SUCCESS);
  CallKind kind = call->kind;
  if (kind == CALL_START || kind == CALL_RESUME) {
    on_started(client, call, reply);
    return;
  }
  if (kind == CALL_ATTACH) on_attached(client, reply);
  if (is_success && kind == CALL_STOP) camera_set_stopped(client);
  if (is_success && kind == CALL_CONFIGURE)
    options_remember(&camera->options, cursor_over(&call->payload), false);
  if (is_success && kind == CALL_SET_CONTROLS) {
    const Bytes *device = camera->state == CAMERA_RUNNING ? options_device(&camera->options) : NULL;
    controls_remember(&camera->controls, cursor_over(&call->payload), result, device);
  }
  if (is_success && kind == CALL_WIDTH) note_side(camera, &camera->width, result);
  if (is_success && kind == CALL_HEIGHT) note_side(camera, &camera->height, result);
  client_answer(client, call, reply);
  if (kind == CALL_STOP) finish_change(client);
}

void camera_on_event(BridgedClient *client, Cursor event) {
  Camera *camera = &client->camera;
  Cursor argument = event, value;
  size_t count;
  if (match_string(&argument, "onBarcodeDetected")) {
    bool has_barcodes = match_collection(&argument, TAG_LIST, &count) && count > 0;
    if (has_barcodes && find_value(argument, "frame", &value)) match_int(&value, &camera->last_detection);
    if (has_barcodes && options_stop_after_first(&camera->options)) {
      // A return that is under way is still announced when its attach is answered.
      bool is_returning = camera->is_returning && camera->is_changing;
      camera_set_stopped(client);
      camera->is_returning = is_returning;
    }
  } else if (match_string(&argument, "onCameraState")) {
    if (find_value(argument, "width", &value)) note_side(camera, &camera->width, value);
    if (find_value(argument, "height", &value)) note_side(camera, &camera->height, value);
  }
  if (camera->start || (camera->is_returning && camera->is_changing)) {
    calls_append(&camera->held_events, call_new(CALL_OTHER, event.data, event.size));
  } else {
    client->embedder.event(client->embedder.context, event.data, event.size);
  }
}

void camera_on_wake(BridgedClient *client) {
  if (client->camera.wake < 0) return;
  char ignored[256];
  ssize_t count = recv(client->camera.wake, ignored, sizeof ignored, MSG_DONTWAIT);
  if (count > 0) {
    client->embedder.frame(client->embedder.context);
    if (client->keeps_frames) history_record(&client->history, client->preview);
  } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
    unwatch_ring(client);
    client->camera.needs_attach = client->camera.state == CAMERA_RUNNING;
  }
}

void camera_on_connect(BridgedClient *client) {
  // One call an option, so that a daemon which does not know one still takes the others.
  for (const Option *option = client->camera.options.scan; option; option = option->next) {
    Bytes call = {0};
    put_options_call(&call, "configure", &(Option){.key = option->key, .value = option->value});
    client_tell(client, &call);
  }
  restore_controls(client, true);
}

void camera_on_disconnect(BridgedClient *client, const char *message) {
  Camera *camera = &client->camera;
  if (camera->start) {
    // The app learns that its start failed, so nothing may resume behind its back.
    camera_set_stopped(client);
    client_fail(client, camera->start, "daemon_lost", message);
    camera->start = NULL;
  }
  finish_change(client);
  unwatch_ring(client);
  camera->daemon_texture = -1;
  camera->needs_attach = false;
  if (camera->state != CAMERA_RUNNING) return;
  if (!camera->is_returning) announce_loss(client, message);
  camera->state = CAMERA_AWAY;
  camera->is_returning = true;
}

bool camera_answer_locally(BridgedClient *client, const Call *call, Bytes *reply) {
  Camera *camera = &client->camera;
  if (call->kind == CALL_STOP && client->link.socket < 0) {
    camera_set_stopped(client);
    put_byte(reply, ENVELOPE_SUCCESS);
    put_byte(reply, TAG_NULL);
    return true;
  }
  // A new daemon knows nothing of the last texture.
  Cursor method = cursor_over(&call->payload);
  int64_t side = match_string(&method, "getPreviewWidth")    ? camera->width
                 : match_string(&method, "getPreviewHeight") ? camera->height
                                                             : 0;
  if (side == 0 || camera->daemon_texture >= 0) return false;
  put_byte(reply, ENVELOPE_SUCCESS);
  put_int(reply, side);
  return true;
}

#include "session.h"

enum { FIRST_RETRY_MS = 100, LONGEST_RETRY_MS = 2000 };

static const char UNREADABLE[] =
    "The camera's frames cannot be read. Update bridged and its plugin together.";

// Actions

static void call_daemon(Session *session, Call *call) {
  actions_add(&session->actions, ACTION_CALL, call, (Bytes){0});
}

static void tell_daemon(Session *session, Bytes payload) { actions_tell(&session->actions, payload); }

static void emit(Session *session, Bytes event) { actions_emit(&session->actions, event); }

static void answer(Session *session, Call *call, Bytes reply) {
  if (call_is_from_app(call)) {
    actions_add(&session->actions, ACTION_ANSWER, call, reply);
  } else {
    call_free(call);
    bytes_clear(&reply);
  }
}

static Bytes copy_of(Cursor payload) { return bytes_copy(payload.data, payload.size); }

// States

static bool is_settled(const Session *session) { return session->state <= SESSION_AWAY; }

static bool is_attaching(const Session *session) {
  return session->state == SESSION_ATTACHING || session->state == SESSION_REATTACHING ||
         session->state == SESSION_RETURNING;
}

static bool is_away(const Session *session) {
  return session->state == SESSION_AWAY || session->state == SESSION_RESUMING ||
         session->state == SESSION_RETURNING;
}

bool session_is_stopped(const Session *session) {
  return session->state == SESSION_STOPPED || session->state == SESSION_STARTING ||
         session->state == SESSION_ATTACHING;
}

bool session_has_camera(const Session *session) { return !session_is_stopped(session) && !is_away(session); }

static void settle(Session *session, SessionState state) {
  bool was_started = session->state != SESSION_STOPPED && session->state != SESSION_STARTING;
  if (state == SESSION_STOPPED && was_started) {
    actions_add(&session->actions, ACTION_END_PREVIEW, NULL, (Bytes){0});
    controls_forget_torch(&session->controls);
  }
  session->state = state;
}

// The one of three states that goes with a camera which is stopped, running or away at present.
static SessionState choose(const Session *session, SessionState if_stopped, SessionState if_running,
                           SessionState if_away) {
  if (session_is_stopped(session)) return if_stopped;
  return is_away(session) ? if_away : if_running;
}

static void back_off(Session *session, int64_t now_ms) {
  int64_t delay = session->retry_delay_ms ? 2 * session->retry_delay_ms : FIRST_RETRY_MS;
  session->retry_delay_ms = delay < LONGEST_RETRY_MS ? delay : LONGEST_RETRY_MS;
  session->retry_at_ms = now_ms + session->retry_delay_ms;
}

static void go_away(Session *session, const char *reason) {
  if (!is_away(session)) {
    emit(session, message_lost(reason));
    scanning_on_away(&session->actions);
    session->size_when_lost = session->size;
  }
  settle(session, SESSION_AWAY);
}

static void release_held_events(Session *session) {
  for (Call *event; (event = calls_take_first(&session->held_events)); call_free(event)) {
    emit(session, copy_of(cursor_over(&event->payload)));
  }
}

// Opening

// One call a control, so that one which is refused does not take the others with it.
static void restore_controls(Session *session, bool is_first_camera_the_default) {
  for (const Control *control = session->controls; control; control = control->next) {
    if (control->device.size == 0 && !is_first_camera_the_default) continue;
    Bytes call = {0};
    put_control_call(&call, control);
    tell_daemon(session, call);
  }
}

static void open_camera(Session *session, Call *call) {
  call_daemon(session, call);
  session->state = choose(session, SESSION_STARTING, SESSION_RESTARTING, SESSION_RESUMING);
}

// It names the scan options too, so that a daemon which refuses one does not scan without it.
static void resume(Session *session) {
  Bytes call = {0};
  put_string(&call, "startCamera");
  put_collection(&call, TAG_MAP,
                 options_count(session->camera_options) + scanning_entry_count(&session->scanning));
  put_options(&call, session->camera_options);
  put_scanning_entries(&call, &session->scanning);
  open_camera(session, call_new(CALL_RESUME, call));
}

static void attach(Session *session) {
  session->asked_limit = session->limit;
  call_daemon(session, call_new(CALL_ATTACH, message_attach(session->daemon_texture, session->limit)));
  session->state = choose(session, SESSION_ATTACHING, SESSION_REATTACHING, SESSION_RETURNING);
}

static bool is_error(Cursor reply, const char *code) {
  return match_byte(&reply, ENVELOPE_ERROR) && match_string(&reply, code);
}

static void on_resumed(Session *session) {
  // The camera may have been unplugged when the connection was made.
  restore_controls(session, !options_find(session->camera_options, "device"));
  scanning_on_resumed(&session->scanning, &session->actions);
}

static void on_started(Session *session, Call *call, int64_t texture) {
  bool is_repeat = session_has_camera(session) && texture == session->daemon_texture;
  if (!is_repeat) {
    options_clear(&session->camera_options);
    options_remember(&session->camera_options, cursor_over(&call->payload), CAMERA_OPTIONS);
  }
  scanning_on_start(&session->scanning, cursor_over(&call->payload));
  session->start = call;
}

static void on_start_reply(Session *session, Call *call, Cursor reply, int64_t now_ms) {
  Cursor result = reply;
  int64_t texture;
  if (!match_byte(&result, ENVELOPE_SUCCESS) || !match_int(&result, &texture)) {
    if (call->kind == CALL_RESUME && is_error(reply, "bad_arguments"))
      scanning_on_refused_resume(&session->scanning);
    settle(session, choose(session, SESSION_STOPPED, SESSION_DETACHED, SESSION_AWAY));
    if (session->state == SESSION_AWAY) back_off(session, now_ms);
    answer(session, call, copy_of(reply));
    return;
  }
  if (call->kind == CALL_START) {
    on_started(session, call, texture);
  } else {
    on_resumed(session);
    call_free(call);
  }
  session->daemon_texture = texture;
  call_daemon(session, call_new(CALL_WIDTH, message_call("getPreviewWidth")));
  call_daemon(session, call_new(CALL_HEIGHT, message_call("getPreviewHeight")));
  attach(session);
}

// Attaching

static void answer_start(Session *session, Bytes reply) {
  answer(session, session->start, reply);
  session->start = NULL;
}

// Gives up a camera that the daemon runs but the app cannot see.
static void fail_start(Session *session, Bytes error) {
  tell_daemon(session, message_call("stopCamera"));
  settle(session, SESSION_STOPPED);
  answer_start(session, error);
}

static void finish_attach(Session *session, SessionState outcome, int64_t engine_texture) {
  if (session->start && engine_texture < 0) {
    fail_start(session,
               message_error("camera_error", "The Flutter engine refused a texture for the preview."));
    return;
  }
  bool was_away = is_away(session);
  settle(session, outcome);
  if (outcome != SESSION_STOPPED) recording_on_camera(&session->recording, &session->actions);
  session->retry_delay_ms = 0;
  if (session->start) answer_start(session, message_int_reply(engine_texture));
  if (!was_away) return;
  emit(session, message_back());
  if (!sizes_equal(session->size, session->size_when_lost)) emit(session, message_resized(session->size));
}

void session_on_attach_reply(Session *session, Cursor reply, Attachment attachment, int64_t now_ms) {
  Cursor error = reply;
  bool is_refused = match_byte(&error, ENVELOPE_ERROR);
  if (attachment.is_mapped) {
    bool has_new_limit = !sizes_equal(session->limit, session->asked_limit);
    finish_attach(session, has_new_limit ? SESSION_DETACHED : SESSION_RUNNING, attachment.engine_texture);
  } else if (is_error(reply, "bad_arguments")) {
    // The camera has stopped since it was opened, as it does for `stopAfterFirst`.
    finish_attach(session, SESSION_STOPPED, attachment.engine_texture);
  } else if (session->start) {
    fail_start(session, is_refused ? copy_of(reply) : message_error("camera_error", UNREADABLE));
  } else {
    tell_daemon(session, message_call("stopCamera"));
    go_away(session, is_refused ? "The camera has too many viewers." : UNREADABLE);
    back_off(session, now_ms);
  }
  release_held_events(session);
}

void session_on_ring_closed(Session *session) {
  // Every change that is under way ends in an attach or a stop.
  if (session->state == SESSION_RUNNING) settle(session, SESSION_DETACHED);
}

void session_on_limit(Session *session, Size limit) {
  if (sizes_equal(limit, session->limit)) return;
  session->limit = limit;
  if (session->state == SESSION_RUNNING) settle(session, SESSION_DETACHED);
}

// Replies and events

static void note_result(Session *session, const Call *call, Cursor result) {
  const Bytes *device = session_has_camera(session) ? options_find(session->camera_options, "device") : NULL;
  switch (call->kind) {
    case CALL_CONFIGURE:
    case CALL_SET_WINDOW:
      scanning_on_configure(&session->scanning, cursor_over(&call->payload));
      break;
    case CALL_SET_CONTROLS:
      controls_remember(&session->controls, cursor_over(&call->payload), result, device);
      break;
    case CALL_WIDTH:
      match_int(&result, &session->size.width);
      break;
    case CALL_HEIGHT:
      match_int(&result, &session->size.height);
      break;
    default:
      recording_on_success(&session->recording, call);
      break;
  }
}

void session_on_reply(Session *session, Call *call, Cursor reply, int64_t now_ms) {
  if (call->kind == CALL_START || call->kind == CALL_RESUME) {
    on_start_reply(session, call, reply, now_ms);
    return;
  }
  Cursor result = reply;
  bool is_success = match_byte(&result, ENVELOPE_SUCCESS);
  if (is_success) note_result(session, call, result);
  if (call->kind == CALL_STOP && session->state == SESSION_STOPPING)
    settle(session, is_success ? SESSION_STOPPED : SESSION_DETACHED);
  answer(session, call, copy_of(reply));
}

static void on_stopped_by_daemon(Session *session) {
  // The reply to the attach or the stop that is under way tells the same.
  if (is_attaching(session) || session->state == SESSION_STOPPING) return;
  bool is_opening = !is_settled(session);
  settle(session, SESSION_STOPPED);
  if (is_opening) session->state = SESSION_STARTING;
}

static void on_camera_state(Session *session, Cursor map) {
  Cursor value;
  if (find_value(map, "width", &value)) match_int(&value, &session->size.width);
  if (find_value(map, "height", &value)) match_int(&value, &session->size.height);
  if (find_value(map, "state", &value) && match_string(&value, "stopped")) on_stopped_by_daemon(session);
}

void session_on_event(Session *session, Cursor event) {
  Cursor argument = event;
  if (match_string(&argument, "onHeartbeat")) return;
  if (match_string(&argument, "onCameraState")) on_camera_state(session, argument);
  scanning_on_event(&session->scanning, event);
  recording_on_event(&session->recording, event);
  // The app hears first that its camera has started, or is back.
  if (session->start || session->state == SESSION_RETURNING) {
    calls_append(&session->held_events, call_new(CALL_OTHER, copy_of(event)));
  } else {
    emit(session, copy_of(event));
  }
}

// The app's calls

void session_on_call(Session *session, Call *call) { calls_append(&session->waiting, call); }

// The reply to a call that needs no daemon, or nothing.
static Bytes reply_without_daemon(Session *session, const Call *call) {
  // The daemon would hang up, and take the camera with it.
  if (call->payload.size > MAX_PAYLOAD_BYTES)
    return message_error("limit_exceeded", "A call may hold 64 MiB at most. Send a smaller picture.");
  if (call->kind == CALL_STOP && !session->is_connected) {
    settle(session, SESSION_STOPPED);
    return message_null_reply();
  }
  // A new daemon knows nothing of the last texture.
  if (session->daemon_texture < 0 && session->size.width > 0) {
    Cursor method = cursor_over(&call->payload);
    if (match_string(&method, "getPreviewWidth")) return message_int_reply(session->size.width);
    if (match_string(&method, "getPreviewHeight")) return message_int_reply(session->size.height);
  }
  return (Bytes){0};
}

static bool answer_next_without_daemon(Session *session) {
  if (!session->waiting.first) return false;
  Bytes reply = reply_without_daemon(session, session->waiting.first);
  if (reply.size == 0) return false;
  answer(session, calls_take_first(&session->waiting), reply);
  return true;
}

static bool is_time_to_resume(const Session *session, int64_t now_ms) {
  return session->state == SESSION_AWAY && now_ms >= session->retry_at_ms;
}

bool session_needs_daemon(const Session *session, int64_t now_ms) {
  return session->waiting.first || is_time_to_resume(session, now_ms);
}

// Returns false if nothing is due.
static bool take_step(Session *session, int64_t now_ms) {
  if (answer_next_without_daemon(session)) return true;
  if (!session->is_connected) return false;
  Call *next = session->waiting.first;
  // The camera is not opened or attached again only to be stopped or replaced.
  if (next && next->kind == CALL_START) {
    open_camera(session, calls_take_first(&session->waiting));
  } else if (next && next->kind == CALL_STOP) {
    settle(session, session_has_camera(session) ? SESSION_STOPPING : SESSION_STOPPED);
    call_daemon(session, calls_take_first(&session->waiting));
  } else if (session->state == SESSION_DETACHED) {
    attach(session);
  } else if (is_time_to_resume(session, now_ms)) {
    resume(session);
  } else if (next) {
    call_daemon(session, calls_take_first(&session->waiting));
  } else {
    return false;
  }
  return true;
}

void session_advance(Session *session, int64_t now_ms) {
  while (is_settled(session) && take_step(session, now_ms)) continue;
}

// The daemon's coming and going

void session_on_connect(Session *session) {
  session->is_connected = true;
  session->retry_at_ms = 0;
  scanning_on_connect(&session->scanning, &session->actions);
  restore_controls(session, true);
}

void session_on_disconnect(Session *session, Calls unanswered, const char *code, const char *message,
                           int64_t now_ms) {
  session->is_connected = false;
  session->daemon_texture = -1;
  for (Call *call; (call = calls_take_first(&unanswered));) {
    answer(session, call, message_error(code, message));
  }
  // An app that has asked for a stop, or learns that its start failed, wants nothing resumed behind its back.
  bool is_over = session_is_stopped(session) || session->state == SESSION_STOPPING || session->start;
  if (is_over) settle(session, SESSION_STOPPED);
  if (session->start) answer_start(session, message_error(code, message));
  release_held_events(session);
  recording_on_disconnect(&session->recording, &session->actions, message);
  if (!is_over) go_away(session, message);
  while (session->waiting.first) {
    if (answer_next_without_daemon(session)) continue;
    answer(session, calls_take_first(&session->waiting), message_error(code, message));
  }
  back_off(session, now_ms);
}

void session_reset(Session *session, Calls unanswered) {
  for (Call *event; (event = calls_take_first(&session->held_events));) call_free(event);
  settle(session, SESSION_STOPPED);
  recording_clear(&session->recording);
  session_on_disconnect(session, unanswered, "daemon_lost", "The app has closed or restarted.", 0);
  options_clear(&session->camera_options);
  scanning_clear(&session->scanning);
  controls_clear(&session->controls);
  Actions actions = session->actions;
  *session = NEW_SESSION;
  session->actions = actions;
}

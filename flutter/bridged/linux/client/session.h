// The app's camera as a state machine. Events go in and actions come out: it touches no descriptor and
// reads no clock.
#pragma once

#include "actions.h"
#include "controls.h"
#include "messages.h"
#include "options.h"

// The first four states are settled. In the others one call of the session's is under way, and the app's
// calls wait, so that each of them meets a settled state.
//
//   From       On                                      To
//   settled    the app's startCamera                   OPENING
//   settled    the app's stopCamera                    CLOSING, or STOPPED if there is no daemon
//   RUNNING    a closed ring, or a new size limit      DETACHED
//   RUNNING    the daemon's own stop                   STOPPED
//   RUNNING    the daemon's death or silence           AWAY
//   DETACHED   its turn                                ATTACHING
//   AWAY       a daemon, once the delay has passed     OPENING
//   OPENING    success                                 ATTACHING
//   ATTACHING  a ring                                  RUNNING
//   ATTACHING  the camera has stopped meanwhile        STOPPED
//   ATTACHING  any other failure                       STOPPED for the app's start, else AWAY
//   CLOSING    success                                 STOPPED
//   OPENING,   failure                                 where it began, but DETACHED for RUNNING: some
//   CLOSING                                            failures release the camera, and an attach finds out
typedef enum {
  SESSION_STOPPED,
  SESSION_RUNNING,
  SESSION_DETACHED,  // the camera runs, and the preview needs a ring
  SESSION_AWAY,      // the app was told "lost", and not yet "back"
  SESSION_OPENING,
  SESSION_ATTACHING,
  SESSION_CLOSING,
} SessionState;

typedef struct {
  SessionState state;
  SessionState origin;  // the last settled state, which is `state` itself while that is settled
  Actions actions;

  Calls waiting;      // the app's, not yet sent
  Call *start;        // the app's, while its ring is being attached
  Calls held_events;  // those that must follow the outcome of that attach

  // What a new daemon must be told.
  Options options;
  Control *controls;

  bool is_connected;
  int64_t retry_at_ms, retry_delay_ms;
  int64_t daemon_texture;  // -1 until a start on this connection
  Size size;               // zero until the first start
  Size size_when_lost;
  Size limit;        // on the preview's frames; zero for none
  Size asked_limit;  // the limit when the last attach began
} Session;

#define NEW_SESSION ((Session){.daemon_texture = -1})

// What the client made of a reply to `attach`.
typedef struct {
  bool is_mapped;
  int64_t engine_texture;  // -1 if there can be none
} Attachment;

// From the app. The session takes over every call that it is given.
void session_on_call(Session *session, Call *call);
void session_on_limit(Session *session, Size limit);
// For when the app has gone, and the connection is closed: fails every call, and forgets all that was set.
void session_reset(Session *session, Calls unanswered);

// From the daemon.
void session_on_connect(Session *session);
void session_on_reply(Session *session, Call *call, Cursor reply, int64_t now_ms);
void session_on_attach_reply(Session *session, Cursor reply, Attachment attachment, int64_t now_ms);
void session_on_event(Session *session, Cursor event);
void session_on_ring_closed(Session *session);
// Also for a connection that could not be made. Every call, sent or waiting, gets this error.
void session_on_disconnect(Session *session, Calls unanswered, const char *code, const char *message,
                           int64_t now_ms);

// Does whatever has become due.
void session_advance(Session *session, int64_t now_ms);

bool session_has_camera(const Session *session);
bool session_needs_daemon(const Session *session, int64_t now_ms);

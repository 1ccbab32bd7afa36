// The app's camera as a state machine. Events go in and actions come out: it touches no descriptor and
// reads no clock. What scanning and recording add to it is in their own files.
#pragma once

#include "actions.h"
#include "controls.h"
#include "messages.h"
#include "recording.h"
#include "scanning.h"

// The first four states are settled. In the others one call of the session's is under way, and the app's
// calls wait, so that each of them meets a settled state.
//
//   From               On                                  To
//   STOPPED            the app's startCamera               STARTING
//   RUNNING, DETACHED  the app's startCamera               RESTARTING
//   AWAY               that, or a daemon after a delay     RESUMING
//   RUNNING, DETACHED  the app's stopCamera                STOPPING
//   AWAY               the app's stopCamera                STOPPED
//   RUNNING            a closed ring, or a new size limit  DETACHED
//   DETACHED           its turn                            REATTACHING
//   STARTING           success; failure                    ATTACHING; STOPPED
//   RESTARTING         success; failure                    REATTACHING; DETACHED, where an attach finds out
//                                                          whether the camera still runs
//   RESUMING           success; failure                    RETURNING; AWAY
//   STOPPING           success; failure                    STOPPED; DETACHED
//   ATTACHING,         a ring                              RUNNING
//   REATTACHING,       the camera has stopped meanwhile    STOPPED
//   RETURNING          any other failure                   STOPPED for the app's start, else AWAY
//   RUNNING, DETACHED  the daemon's own stop               STOPPED
//   any                the daemon's death or silence       AWAY, unless the app has no camera or wants none
typedef enum {
  SESSION_STOPPED,
  SESSION_RUNNING,
  SESSION_DETACHED,  // the camera runs, and the preview needs a ring
  SESSION_AWAY,      // the app was told "lost", and not yet "back"
  SESSION_STARTING,
  SESSION_RESTARTING,
  SESSION_RESUMING,
  SESSION_ATTACHING,
  SESSION_REATTACHING,
  SESSION_RETURNING,
  SESSION_STOPPING,
} SessionState;

typedef struct {
  SessionState state;
  Actions actions;

  Calls waiting;      // the app's, not yet sent
  Call *start;        // the app's, while its ring is being attached
  Calls held_events;  // those that must follow the outcome of that attach

  // What a new daemon must be told.
  Option *camera_options;  // of the start that opened the camera
  Control *controls;
  Scanning scanning;
  Recording recording;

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

// Whether the daemon runs a camera that the app knows of.
bool session_has_camera(const Session *session);
// Whether the app takes its camera to be stopped.
bool session_is_stopped(const Session *session);
bool session_needs_daemon(const Session *session, int64_t now_ms);

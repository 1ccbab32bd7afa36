// What the parts of the client share: client.c moves messages, camera.c follows the camera, and frames.c
// hands out its frames.
#pragma once

#include "bridged_client.h"
#include "calls.h"
#include "controls.h"
#include "history.h"
#include "launcher.h"
#include "link.h"
#include "options.h"

//     stopped ◀─▶ running ◀─▶ away ─▶ stopped
//
// A camera is away from the loss of its daemon until another has opened it.
typedef enum { CAMERA_STOPPED, CAMERA_RUNNING, CAMERA_AWAY } CameraState;

typedef struct {
  CameraState state;
  Options options;
  Control *controls;
  int64_t daemon_texture;  // -1 until a start on this connection
  int64_t width, height;   // 0 until the first start
  int wake;                // the preview's, while it is watched; else -1
  bool needs_attach;
  int64_t last_detection;  // the frame of the newest barcode

  // A start, stop or attach is under way. Further calls wait, so that each sees a settled state.
  bool is_changing;
  Call *start;        // the app's, until the ring is attached
  Calls held_events;  // those that must follow the outcome of the change
  bool is_returning;  // the app was told "lost", and not yet "back"
  bool has_new_size;
} Camera;

struct BridgedClient {
  BridgedEmbedder embedder;
  BridgedPreview *preview;
  int epoll, timer;
  Launcher launcher;
  Link link;
  Calls waiting, sent;
  uint32_t last_id;
  int64_t retry_at_ms, retry_delay_ms;
  Camera camera;
  bool holds_preview, keeps_frames;
  History history;
};

// client.c. Each of these takes over the call that it is given.
void client_send(BridgedClient *client, Call *call);
void client_answer(BridgedClient *client, Call *call, Cursor reply);
void client_fail(BridgedClient *client, Call *call, const char *code, const char *message);
// Sends a call that wants no reply, and clears `payload`.
void client_tell(BridgedClient *client, Bytes *payload);
// Puts off the next attempt to resume, for longer each time.
void client_back_off(BridgedClient *client);

// camera.c
void camera_on_connect(BridgedClient *client);
void camera_on_disconnect(BridgedClient *client, const char *message);
void camera_on_reply(BridgedClient *client, Call *call, Cursor reply);
void camera_on_event(BridgedClient *client, Cursor event);
void camera_on_wake(BridgedClient *client);
// Writes the reply to a call that needs no daemon, if this is one.
bool camera_answer_locally(BridgedClient *client, const Call *call, Bytes *reply);
void camera_resume(BridgedClient *client);
void camera_attach(BridgedClient *client);
void camera_set_stopped(BridgedClient *client);

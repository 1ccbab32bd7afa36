// What the app may ask of the camera's frames, besides showing the newest.
#include <stdlib.h>
#include <string.h>

#include "client_state.h"
#include "preview.h"

void bridged_client_hold_preview(BridgedClient *client, bool holds) {
  bool was_holding = client->holds_preview;
  client->holds_preview = holds;
  if (holds || !was_holding || client->camera.state != CAMERA_STOPPED) return;
  preview_clear(client->preview);
  client->embedder.frame(client->embedder.context);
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
    copy->rgba = memcpy(allocate(bridged_frame_bytes(kept)), kept->rgba, bridged_frame_bytes(kept));
  } else if (!preview_copy_newest(client->preview, copy)) {
    free(copy->rgba);
    return false;
  }
  return true;
}

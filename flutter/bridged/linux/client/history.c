#include "history.h"

#include <stdlib.h>
#include <string.h>

#include "preview.h"

// Holds 12 frames of 1080p, which is 0.4 s at 30 fps.
enum { HISTORY_BYTES = 96 << 20 };

static BridgedFrame take(History *history, size_t index) {
  BridgedFrame frame = history->frames[index];
  history->count--;
  memmove(&history->frames[index], &history->frames[index + 1], (history->count - index) * sizeof frame);
  return frame;
}

static bool is_full(const History *history) {
  size_t bytes = 0;
  for (size_t i = 0; i < history->count; i++) bytes += bridged_frame_bytes(&history->frames[i]);
  return history->count == HISTORY_FRAMES ||
         (history->count > 1 && bytes + bytes / history->count > HISTORY_BYTES);
}

void history_record(History *history, BridgedPreview *preview) {
  // The oldest frame's memory is used again, which spares a page fault for every page of every frame.
  BridgedFrame frame = is_full(history) ? take(history, 0) : (BridgedFrame){0};
  uint64_t last = history->count ? history->frames[history->count - 1].number : 0;
  if (preview_copy_newest(preview, &frame) && frame.number != last) {
    history->frames[history->count++] = frame;
  } else {
    free(frame.rgba);
  }
}

static uint64_t distance(uint64_t a, uint64_t b) { return a > b ? a - b : b - a; }

const BridgedFrame *history_nearest(const History *history, uint64_t number) {
  const BridgedFrame *best = NULL;
  for (size_t i = 0; i < history->count; i++) {
    const BridgedFrame *frame = &history->frames[i];
    if (!best || distance(frame->number, number) < distance(best->number, number)) best = frame;
  }
  return best;
}

void history_keep_only(History *history, uint64_t number) {
  const BridgedFrame *nearest = history_nearest(history, number);
  if (!nearest) return;
  BridgedFrame kept = take(history, (size_t)(nearest - history->frames));
  history_clear(history);
  history->frames[history->count++] = kept;
}

void history_clear(History *history) {
  while (history->count > 0) free(history->frames[--history->count].rgba);
}

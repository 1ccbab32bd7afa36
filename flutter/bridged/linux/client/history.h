// Copies of the last few frames, for a daemon that has no `takePicture`. By the time that a scan ends, the
// ring has reused its frame's slot.
#pragma once

#include "bridged_client.h"

enum { HISTORY_FRAMES = 16 };

// Zeroed, it is empty. Oldest first.
typedef struct {
  BridgedFrame frames[HISTORY_FRAMES];
  size_t count;
} History;

// Adds the preview's newest frame, in place of the oldest if need be.
void history_record(History *history, BridgedPreview *preview);

// The frame with this number, else the nearest; NULL if there are none.
const BridgedFrame *history_nearest(const History *history, uint64_t number);

// Lets go of all but the frame nearest to `number`.
void history_keep_only(History *history, uint64_t number);
void history_clear(History *history);

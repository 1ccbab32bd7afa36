// The client's side of a preview.
#pragma once

#include <stdbool.h>

#include "bridged_preview.h"
#include "bridged_ring.h"

// Reads from this ring as soon as it has a frame. Takes over the descriptors, even if it refuses them.
// The wake socket stays open at least until the next call of either function.
bool preview_attach(BridgedPreview *preview, const int descriptors[BRIDGED_RING_DESCRIPTORS]);

void preview_set_shape(BridgedPreview *preview, BridgedShape shape);

// While frozen, the next frame that is lent stays.
void preview_freeze(BridgedPreview *preview, bool is_frozen);
// Whether that frame has been lent, so that new ones change nothing.
bool preview_has_still(BridgedPreview *preview);

// Lets go of all shared memory and descriptors, and shows black.
void preview_clear(BridgedPreview *preview);

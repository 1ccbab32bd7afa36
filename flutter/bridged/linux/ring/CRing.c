// Holds the layout to the offsets that protocol.md publishes.
#include "bridged_ring.h"

_Static_assert(offsetof(BridgedRing, pixels_offset) == 16, "pixels_offset");
_Static_assert(offsetof(BridgedRing, latest) == 32, "latest");
_Static_assert(offsetof(BridgedRing, slots) == 64, "slots");
_Static_assert(offsetof(BridgedSlot, width) == 16, "width");
_Static_assert(sizeof(BridgedSlot) == 32, "slot size");

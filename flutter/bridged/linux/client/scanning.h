// What scanning adds to a session: its options and the daemon's memory of the items, kept to tell that
// daemon's successor, and the lists that empty while there is none.
#pragma once

#include "actions.h"
#include "options.h"

// Zeroed, nothing is set.
typedef struct {
  Option *options;  // the latest of each, from every start and `configure`
  Bytes memory;     // one encoded value: the last `onItemMemory`, else the start's `memory`, else empty
} Scanning;

// These two take a whole call that has succeeded.
void scanning_on_start(Scanning *scanning, Cursor call);
void scanning_on_configure(Scanning *scanning, Cursor call);
void scanning_on_event(Scanning *scanning, Cursor event);

void scanning_on_connect(const Scanning *scanning, Actions *actions);
void scanning_on_away(Actions *actions);
void scanning_on_resumed(const Scanning *scanning, Actions *actions);
void scanning_on_refused_resume(Scanning *scanning);
void scanning_clear(Scanning *scanning);

// The entries of the `startCamera` that goes on where the last daemon left off.
size_t scanning_entry_count(const Scanning *scanning);
void put_scanning_entries(Bytes *out, const Scanning *scanning);

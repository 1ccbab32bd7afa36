// Reaches the daemon, starting one if none listens.
#pragma once

#include "child.h"

// Allows for a cold start from a slow memory card.
enum { DAEMON_START_PATIENCE_MS = 15000 };

// One attempt, over as many polls as the daemon needs to start. Zeroed, it is between attempts.
typedef struct {
  int64_t deadline_ms;
  Child child;
  Bytes problem;
} Launcher;

// Returns a connected, non-blocking socket. Otherwise returns -1, and `*problem` says why the attempt has
// failed, or is NULL if it should be polled again shortly. The text lasts until the launcher's next use.
int launcher_poll(Launcher *launcher, int64_t now_ms, const char **problem);
void launcher_cancel(Launcher *launcher);

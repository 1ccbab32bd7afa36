// Reaches the daemon, starting one if none listens.
#pragma once

#include <stdint.h>

// One attempt, over as many polls as the daemon needs to start.
typedef struct {
  int64_t deadline_ms;  // 0 between attempts
  int child;            // hangs up when the daemon that was started exits; -1 if none was
} Launcher;

// Returns a connected, non-blocking socket. Otherwise returns -1, and `*problem` says why the attempt has
// failed, or is NULL if it should be polled again shortly.
int launcher_poll(Launcher *launcher, int64_t now_ms, const char **problem);
void launcher_cancel(Launcher *launcher);

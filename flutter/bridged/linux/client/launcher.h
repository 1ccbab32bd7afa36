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
  bool uses_own_socket;  // until it fails or is cancelled

  // Of the socket that was reached last.
  pid_t listener;
  bool may_be_starting;  // the daemon is new, or a service manager listens in its place
} Launcher;

// Returns a connected, non-blocking socket. Otherwise returns -1, and `*problem` says why the attempt has
// failed, or is NULL if it should be polled again shortly. The text lasts until the launcher's next use.
int launcher_poll(Launcher *launcher, int64_t now_ms, const char **problem);
void launcher_cancel(Launcher *launcher);

// For when the usual socket's daemon is too old: the next attempt is on a socket that only apps of this
// release share. Returns false if there is no program to start on it.
bool launcher_use_own_socket(Launcher *launcher);

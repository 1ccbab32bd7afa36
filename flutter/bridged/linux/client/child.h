// A daemon that this process has started, followed until it listens.
#pragma once

#include <sys/types.h>

#include "bytes.h"

// Zeroed, there is none.
typedef struct {
  bool is_started;
  int alive;   // says how the daemon has ended, and then hangs up
  int errors;  // holds the start of its standard error
} Child;

// Runs `PATH serve`, on `socket` unless that is NULL. Returns false if there are no descriptors or threads
// left.
bool child_start(Child *child, const char *path, const char *socket);
bool child_has_exited(const Child *child);

// Appends what the daemon has complained of and how it ended, as lines of ASCII, each after a line break.
void child_append_errors(const Child *child, Bytes *text);

// Leaves the daemon running.
void child_forget(Child *child);

// Kills `process` if it is the daemon that this process started last, for any of its clients.
void child_kill_if_ours(pid_t process);

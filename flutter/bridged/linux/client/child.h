// A daemon that this process has started, followed until it listens.
#pragma once

#include "bytes.h"

// Zeroed, there is none.
typedef struct {
  bool is_started;
  int alive;   // says how the daemon has ended, and then hangs up
  int errors;  // holds the start of its standard error
} Child;

// Runs `PATH serve`. Returns false if there are no descriptors or threads left.
bool child_start(Child *child, const char *path);
bool child_has_exited(const Child *child);

// Appends what the daemon has complained of and how it ended, as lines of ASCII, each after a line break.
void child_append_errors(const Child *child, Bytes *text);

// Leaves the daemon running.
void child_forget(Child *child);

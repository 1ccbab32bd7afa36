// libseccomp's macros, and Landlock's calls, for which glibc has no functions.
// The Landlock calls return -1 with errno on failure.
#pragma once

#include <seccomp.h>
#include <stdint.h>

extern const uint32_t csandbox_allow, csandbox_kill_process;
uint32_t csandbox_fail_with(int error);

extern const uint64_t csandbox_clone_thread, csandbox_get_seals, csandbox_set_name;
extern const uint64_t csandbox_add_seals, csandbox_unix_family, csandbox_stream_type, csandbox_type_mask;

// The version of the kernel's Landlock interface.
int csandbox_landlock_version(void);
// A new ruleset's descriptor. It denies the `handled` rights.
int csandbox_landlock_create(uint64_t handled);
int csandbox_landlock_restrict(int ruleset);

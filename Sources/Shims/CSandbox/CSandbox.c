#define _GNU_SOURCE
#include "CSandbox.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

const uint32_t csandbox_allow = SCMP_ACT_ALLOW;
const uint32_t csandbox_kill_process = SCMP_ACT_KILL_PROCESS;
uint32_t csandbox_fail_with(int error) { return SCMP_ACT_ERRNO((uint32_t)error); }

const uint64_t csandbox_clone_thread = CLONE_THREAD;
const uint64_t csandbox_get_seals = F_GET_SEALS;
const uint64_t csandbox_set_name = PR_SET_NAME;
const uint64_t csandbox_add_seals = F_ADD_SEALS;
const uint64_t csandbox_unix_family = AF_UNIX;
const uint64_t csandbox_stream_type = SOCK_STREAM;
const uint64_t csandbox_type_mask = ~(uint32_t)(SOCK_CLOEXEC | SOCK_NONBLOCK);

int csandbox_landlock_version(void) {
  return (int)syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

int csandbox_landlock_create(uint64_t handled) {
  struct landlock_ruleset_attr ruleset = {.handled_access_fs = handled};
  return (int)syscall(SYS_landlock_create_ruleset, &ruleset, sizeof ruleset, 0);
}

int csandbox_landlock_restrict(int ruleset) { return (int)syscall(SYS_landlock_restrict_self, ruleset, 0); }

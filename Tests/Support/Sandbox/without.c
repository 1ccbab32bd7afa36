// Runs a program as on a kernel that lacks one system call.
//   without CALL PROGRAM [ARGUMENT]...
#include <errno.h>
#include <seccomp.h>
#include <unistd.h>

int main(int count, char **words) {
  if (count < 3) return 2;
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  if (seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), seccomp_syscall_resolve_name(words[1]), 0) < 0)
    return 2;
  if (seccomp_load(filter) < 0) return 2;
  execv(words[2], words + 2);
  return 2;
}

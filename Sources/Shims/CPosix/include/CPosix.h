// Linux calls that Swift cannot import: GNU extensions, variadic functions and macros.
// Each returns as its system call does: -1 with errno on failure.
#pragma once

#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>

enum { CPOSIX_MAX_DESCRIPTORS = 8 };

extern const int cposix_seal_seal, cposix_seal_shrink, cposix_seal_grow, cposix_seal_future_write;

int cposix_memfd_create(const char *name);
int cposix_add_seals(int fd, int seals);
int cposix_get_seals(int fd);
// The system call of that name. glibc before 2.39 makes newfstatat, which takes a path too, so a sandbox
// refuses it.
int cposix_fstat(int fd, struct stat *status);

int cposix_accept(int listener);
int cposix_peer_credentials(int socket, pid_t *pid, uid_t *uid, gid_t *gid);
// The peer's supplementary groups. Returns their count.
int cposix_peer_groups(int socket, gid_t *groups, int room);

// sendmsg with SCM_RIGHTS and without SIGPIPE. At most CPOSIX_MAX_DESCRIPTORS.
ssize_t cposix_send(int socket, const void *bytes, size_t count, const int *fds, int fd_count, int flags);
// recvmsg. `fds` has room for CPOSIX_MAX_DESCRIPTORS, which arrive close-on-exec.
ssize_t cposix_receive(int socket, void *bytes, size_t count, int *fds, int *fd_count, int flags);

int cposix_ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout);
int cposix_compare_names(const char *left, const char *right);
int cposix_close_from(int first);
int cposix_name_thread(const char *name);
int cposix_die_with_parent(void);
int cposix_forbid_new_privileges(void);

// dladdr: the file of the library that holds an address, or NULL.
const char *cposix_library_path(const void *address);
// The path by which the loader found each of its objects, from 0, and NULL after the last.
const char *cposix_loaded_path(int index);

// Whether a sanitizer's runtime is linked in.
bool cposix_is_sanitized(void);

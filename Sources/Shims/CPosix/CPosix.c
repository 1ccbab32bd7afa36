#define _GNU_SOURCE
#include "CPosix.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

const int cposix_seal_seal = F_SEAL_SEAL;
const int cposix_seal_shrink = F_SEAL_SHRINK;
const int cposix_seal_grow = F_SEAL_GROW;
const int cposix_seal_future_write = F_SEAL_FUTURE_WRITE;

typedef union {
  struct cmsghdr aligned;
  char bytes[CMSG_SPACE(CPOSIX_MAX_DESCRIPTORS * sizeof(int))];
} Control;

int cposix_memfd_create(const char *name) { return memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING); }
int cposix_add_seals(int fd, int seals) { return fcntl(fd, F_ADD_SEALS, seals); }
int cposix_get_seals(int fd) { return fcntl(fd, F_GET_SEALS); }
int cposix_fstat(int fd, struct stat *status) { return (int)syscall(SYS_fstat, fd, status); }
int cposix_accept(int listener) { return accept4(listener, NULL, NULL, SOCK_CLOEXEC); }

int cposix_peer_credentials(int socket, pid_t *pid, uid_t *uid, gid_t *gid) {
  struct ucred peer;
  socklen_t size = sizeof peer;
  if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) < 0) return -1;
  *pid = peer.pid;
  *uid = peer.uid;
  *gid = peer.gid;
  return 0;
}

int cposix_peer_groups(int socket, gid_t *groups, int room) {
  socklen_t size = (socklen_t)room * sizeof(gid_t);
  if (getsockopt(socket, SOL_SOCKET, SO_PEERGROUPS, groups, &size) < 0) return -1;
  return (int)(size / sizeof(gid_t));
}

ssize_t cposix_send(int socket, const void *bytes, size_t count, const int *fds, int fd_count, int flags) {
  if (fd_count > CPOSIX_MAX_DESCRIPTORS) {
    errno = EINVAL;
    return -1;
  }
  Control control = {0};
  struct iovec data = {(void *)bytes, count};
  struct msghdr message = {.msg_iov = &data, .msg_iovlen = 1};
  if (fd_count > 0) {
    size_t size = (size_t)fd_count * sizeof(int);
    message.msg_control = control.bytes;
    message.msg_controllen = CMSG_SPACE(size);
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(size);
    memcpy(CMSG_DATA(header), fds, size);
  }
  return sendmsg(socket, &message, flags | MSG_NOSIGNAL);
}

ssize_t cposix_receive(int socket, void *bytes, size_t count, int *fds, int *fd_count, int flags) {
  Control control;
  struct iovec data = {bytes, count};
  struct msghdr message = {
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.bytes, .msg_controllen = sizeof control};
  *fd_count = 0;
  ssize_t received = recvmsg(socket, &message, flags | MSG_CMSG_CLOEXEC);
  struct cmsghdr *header = received < 0 ? NULL : CMSG_FIRSTHDR(&message);
  if (header && header->cmsg_level == SOL_SOCKET && header->cmsg_type == SCM_RIGHTS) {
    size_t size = header->cmsg_len - CMSG_LEN(0);
    memcpy(fds, CMSG_DATA(header), size);
    *fd_count = (int)(size / sizeof(int));
  }
  return received;
}

int cposix_ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout) {
  return ppoll(fds, count, timeout, NULL);
}

int cposix_compare_names(const char *left, const char *right) { return strverscmp(left, right); }

int cposix_close_from(int first) {
  closefrom(first);
  return 0;
}

int cposix_name_thread(const char *name) { return prctl(PR_SET_NAME, name); }
int cposix_die_with_parent(void) { return prctl(PR_SET_PDEATHSIG, SIGKILL); }
int cposix_forbid_new_privileges(void) { return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); }

const char *cposix_library_path(const void *address) {
  Dl_info info;
  return dladdr(address, &info) ? info.dli_fname : NULL;
}

const char *cposix_loaded_path(int index) {
  const struct link_map *library = _r_debug.r_map;
  while (library && index-- > 0) library = library->l_next;
  return library ? library->l_name : NULL;
}

extern void __sanitizer_print_stack_trace(void) __attribute__((weak));
bool cposix_is_sanitized(void) { return __sanitizer_print_stack_trace != NULL; }

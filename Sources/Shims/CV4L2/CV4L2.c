#include "CV4L2.h"

#include <errno.h>
#include <fcntl.h>
#include <libv4l2.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

// Without a log file libv4l2 prints each failure on stderr, and errno reports the same.
static void silence(void) { v4l2_log_file = fopen("/dev/null", "we"); }

int cv4l2_adopt(int fd, int convert) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, silence);
  int copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
  if (copy < 0 || v4l2_fd_open(copy, convert ? 0 : V4L2_DISABLE_CONVERSION) >= 0) return copy;
  int failure = errno;
  close(copy);
  errno = failure;
  return -1;
}

int cv4l2_close(int fd) { return v4l2_close(fd); }
int cv4l2_ioctl(int fd, unsigned long request, void *argument) { return v4l2_ioctl(fd, request, argument); }

void *cv4l2_map(int fd, size_t length, int64_t offset) {
  void *start = v4l2_mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED, fd, offset);
  return start == MAP_FAILED ? NULL : start;
}

int cv4l2_unmap(void *start, size_t length) { return v4l2_munmap(start, length); }

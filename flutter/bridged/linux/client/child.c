#include "child.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// Long enough to span a restart of the app.
#define IDLE_SECONDS "10"
// One page, which holds any complaint of the loader or of a daemon that cannot start.
enum { ERRORS_BYTES = 4096 };
// A path and a sentence.
enum { ENDING_BYTES = PATH_MAX + 100 };

// What the waiting thread owns.
typedef struct {
  char path[PATH_MAX];
  char socket[PATH_MAX];  // empty for the usual one
  int alive;
  int errors;
} Watch;

// 0 once it has ended, since its number may then be given to another process.
static _Atomic pid_t last_started;

// A pipe would block the daemon while the app is frozen, and break when the app ends. A file that cannot grow
// does neither.
static int open_errors(void) {
  int file = memfd_create("daemon-errors", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (file < 0) return -1;
  if (ftruncate(file, ERRORS_BYTES) == 0 && fcntl(file, F_ADD_SEALS, F_SEAL_GROW) == 0) return file;
  close(file);
  return -1;
}

// Other apps may come to share the daemon, so it keeps none of this one's terminal, files or signals.
// Returns 0 or an errno.
static int spawn_detached(Watch *watch, pid_t *process) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, watch->errors, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
#if __GLIBC__ > 2 || __GLIBC_MINOR__ >= 34
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
#endif
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  char *arguments[] = {
      watch->path,   "serve", "--exit-when-idle", IDLE_SECONDS, *watch->socket ? "--socket" : NULL,
      watch->socket, NULL};
  int error = posix_spawn(process, watch->path, &files, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

static void wait_for_end(const char *path, pid_t process, char ending[ENDING_BYTES]) {
  int status;
  while (waitpid(process, &status, 0) < 0) {
    // Dart's own reaper may have been first.
    if (errno != EINTR) return;
  }
  if (WIFSIGNALED(status)) {
    snprintf(ending, ENDING_BYTES, "%s was ended by signal %d.", path, WTERMSIG(status));
  } else {
    snprintf(ending, ENDING_BYTES, "%s ended with status %d.", path, WEXITSTATUS(status));
  }
}

// On a thread of its own, because the daemon may outlive the client and must leave no zombie.
static void *run(void *argument) {
  Watch watch = *(Watch *)argument;
  free(argument);
  pid_t process;
  int error = spawn_detached(&watch, &process);
  close(watch.errors);
  char ending[ENDING_BYTES] = "";
  if (error) {
    snprintf(ending, sizeof ending, "%s cannot be run: %s.", watch.path, strerror(error));
  } else {
    last_started = process;
    wait_for_end(watch.path, process, ending);
    atomic_compare_exchange_strong(&last_started, &process, 0);
  }
  send(watch.alive, ending, strlen(ending), MSG_NOSIGNAL);
  close(watch.alive);
  return NULL;
}

bool child_start(Child *child, const char *path, const char *socket) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0) return false;
  *child = (Child){.is_started = true, .alive = ends[0], .errors = open_errors()};
  Watch *watch = allocate(sizeof *watch);
  snprintf(watch->path, sizeof watch->path, "%s", path);
  if (socket) snprintf(watch->socket, sizeof watch->socket, "%s", socket);
  watch->alive = ends[1];
  watch->errors = fcntl(child->errors, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  pthread_t thread;
  if (watch->errors >= 0 && pthread_create(&thread, NULL, run, watch) == 0) {
    pthread_detach(thread);
    return true;
  }
  if (watch->errors >= 0) close(watch->errors);
  close(watch->alive);
  free(watch);
  child_forget(child);
  return false;
}

bool child_has_exited(const Child *child) {
  return child->is_started && poll(&(struct pollfd){.fd = child->alive}, 1, 0) > 0;
}

// Dart refuses a string that is not UTF-8, and the text may end up on a terminal.
static void append_escaped(Bytes *text, const char *line) {
  for (const unsigned char *byte = (const unsigned char *)line; *byte; byte++) {
    char escape[sizeof "\\xff"];
    if (*byte >= ' ' && *byte <= '~') {
      bytes_append(text, byte, 1);
    } else {
      bytes_append(text, escape, (size_t)snprintf(escape, sizeof escape, "\\x%02x", *byte));
    }
  }
}

static void append_lines(Bytes *text, char *lines) {
  char *rest;
  for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
    bytes_append(text, "\n", 1);
    append_escaped(text, line);
  }
}

void child_append_errors(const Child *child, Bytes *text) {
  if (!child->is_started) return;
  char errors[ERRORS_BYTES + 1] = "";
  if (pread(child->errors, errors, ERRORS_BYTES, 0) > 0) append_lines(text, errors);
  char ending[ENDING_BYTES + 1] = "";
  if (recv(child->alive, ending, ENDING_BYTES, MSG_DONTWAIT) > 0) append_lines(text, ending);
}

void child_forget(Child *child) {
  if (!child->is_started) return;
  close(child->alive);
  if (child->errors >= 0) close(child->errors);
  *child = (Child){0};
}

void child_kill_if_ours(pid_t process) {
  if (process > 0 && process == last_started) kill(process, SIGKILL);
}

#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bytes.h"

// Long enough to span a restart of the app.
#define IDLE_SECONDS "10"
// Allows for a cold start from a slow memory card.
enum { PATIENCE_MS = 15000 };

static const char NOT_INSTALLED[] =
    "The bridged daemon is not installed. Run `make install` in its source folder, or put the program "
    "beside this app or in a folder on PATH.";
static const char NOT_STARTED[] =
    "The bridged daemon did not start. Run `bridged serve` in a terminal to see why, or install it again.";
static const char BAD_SOCKET[] =
    "The bridged socket cannot be used. Set BRIDGED_SOCKET to a short path in a folder of your own.";
static const char FORBIDDEN[] =
    "This user may not use the bridged socket. Join the group that the daemon's --allow-group names, or "
    "set BRIDGED_SOCKET to a socket of your own.";

static const char *named_socket(void) {
  const char *path = getenv("BRIDGED_SOCKET");
  return path && *path ? path : NULL;
}

static bool find_socket(struct sockaddr_un *address) {
  char *path = address->sun_path;
  const int room = sizeof address->sun_path;
  const char *named = named_socket(), *runtime = getenv("XDG_RUNTIME_DIR");
  if (named) return snprintf(path, room, "%s", named) < room;
  if (runtime && *runtime) return snprintf(path, room, "%s/bridged.sock", runtime) < room;
  // Anyone can make a name in /tmp, so the folder must prove to be ours.
  char folder[32];
  snprintf(folder, sizeof folder, "/tmp/bridged-%u", (unsigned)geteuid());
  struct stat status;
  if ((mkdir(folder, 0700) < 0 && errno != EEXIST) || lstat(folder, &status) < 0) return false;
  return S_ISDIR(status.st_mode) && status.st_uid == geteuid() && !(status.st_mode & 077) &&
         snprintf(path, room, "%s/bridged.sock", folder) < room;
}

// Returns the socket, or minus an errno.
static int connect_to_daemon(void) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  if (!find_socket(&address)) return -EINVAL;
  int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (connection < 0) return -errno;
  struct ucred peer;
  int error = EPERM;
  if (connect(connection, (struct sockaddr *)&address, sizeof address) < 0 ||
      getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) < 0) {
    error = errno;
  } else if (peer.uid == geteuid() || named_socket()) {
    // Another user's daemon is trusted only where it was asked for by name.
    return connection;
  }
  close(connection);
  return -error;
}

static bool has_daemon(const char *folder, size_t length, char path[PATH_MAX]) {
  struct stat program, app;
  if (*folder != '/' || snprintf(path, PATH_MAX, "%.*s/bridged", (int)length, folder) >= PATH_MAX)
    return false;
  if (stat(path, &program) < 0 || !S_ISREG(program.st_mode) || access(path, X_OK) < 0) return false;
  // An app that is itself called bridged would start copies of itself without end.
  return stat("/proc/self/exe", &app) < 0 || app.st_dev != program.st_dev || app.st_ino != program.st_ino;
}

static bool find_daemon(char path[PATH_MAX]) {
  char app[PATH_MAX] = "";
  const char *slash = readlink("/proc/self/exe", app, sizeof app - 1) > 0 ? strrchr(app, '/') : NULL;
  if (slash && has_daemon(app, (size_t)(slash - app), path)) return true;
  for (const char *rest = getenv("PATH"); rest && *rest;) {
    size_t length = strcspn(rest, ":");
    if (has_daemon(rest, length, path)) return true;
    rest += length + (rest[length] == ':');
  }
  return false;
}

// Other apps may come to share the daemon, so it keeps none of this one's terminal, files or signals.
static bool spawn_detached(char *path, pid_t *process) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (int fd = 0; fd <= STDERR_FILENO; fd++)
    posix_spawn_file_actions_addopen(&files, fd, "/dev/null", O_RDWR, 0);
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
  char *arguments[] = {path, "serve", "--exit-when-idle", IDLE_SECONDS, NULL};
  int error = posix_spawn(process, path, &files, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error == 0;
}

typedef struct {
  char path[PATH_MAX];
  int alive;  // closed when the daemon has exited
} Child;

// On a thread of its own, because the daemon may outlive the client and must leave no zombie.
static void *run_child(void *argument) {
  Child child = *(Child *)argument;
  free(argument);
  pid_t process;
  if (spawn_detached(child.path, &process)) {
    while (waitpid(process, NULL, 0) < 0 && errno == EINTR) continue;
  }
  close(child.alive);
  return NULL;
}

static const char *start_daemon(Launcher *launcher) {
  Child child;
  int ends[2];
  if (!find_daemon(child.path)) return NOT_INSTALLED;
  if (pipe2(ends, O_CLOEXEC) < 0) return NOT_STARTED;
  launcher->child = ends[0];
  child.alive = ends[1];
  Child *argument = memcpy(allocate(sizeof child), &child, sizeof child);
  pthread_t thread;
  if (pthread_create(&thread, NULL, run_child, argument) != 0) {
    close(child.alive);
    free(argument);
    return NOT_STARTED;
  }
  pthread_detach(thread);
  return NULL;
}

int launcher_poll(Launcher *launcher, int64_t now_ms, const char **problem) {
  if (launcher->deadline_ms == 0) launcher->deadline_ms = now_ms + PATIENCE_MS;
  // Looked at before connecting: ours also exits when another app's daemon has won the socket.
  bool has_exited = poll(&(struct pollfd){.fd = launcher->child}, 1, 0) > 0;
  int result = connect_to_daemon();
  bool is_absent = result == -ENOENT || result == -ECONNREFUSED;
  *problem = NULL;
  if (result < 0 && !is_absent && result != -EAGAIN) {
    *problem = result == -EACCES ? FORBIDDEN : BAD_SOCKET;
  } else if (result < 0 && (has_exited || now_ms >= launcher->deadline_ms)) {
    *problem = NOT_STARTED;
  } else if (is_absent && launcher->child < 0) {
    *problem = start_daemon(launcher);
  }
  if (result >= 0 || *problem) launcher_cancel(launcher);
  return result < 0 ? -1 : result;
}

void launcher_cancel(Launcher *launcher) {
  if (launcher->child >= 0) close(launcher->child);
  *launcher = (Launcher){.child = -1};
}

#include "launcher.h"

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "greeting.h"

static const char NOT_INSTALLED[] =
    "The bridged daemon is not installed. Copy the app's whole folder, which holds it unless "
    "the build said otherwise, or put the program beside this app or in a folder on PATH.";
static const char NOT_STARTED[] =
    "The bridged daemon did not start. Try `bridged serve` in a terminal, or install it again.";
static const char BAD_SOCKET[] =
    "The bridged socket cannot be used. Set BRIDGED_SOCKET to a short path in a folder of your own.";
static const char FORBIDDEN[] =
    "This user may not use the bridged socket. Join the group that the daemon's --allow-group names, or "
    "set BRIDGED_SOCKET to a socket of your own.";

static const char *named_socket(const Launcher *launcher) {
  const char *path = getenv("BRIDGED_SOCKET");
  return path && *path && !launcher->uses_own_socket ? path : NULL;
}

static bool find_socket(const Launcher *launcher, struct sockaddr_un *address) {
  char *path = address->sun_path;
  const int room = sizeof address->sun_path;
  const char *named = named_socket(launcher), *runtime = getenv("XDG_RUNTIME_DIR");
  const char *name = launcher->uses_own_socket ? "bridged-" NEEDED_VERSION ".sock" : "bridged.sock";
  if (named) return snprintf(path, room, "%s", named) < room;
  if (runtime && *runtime) return snprintf(path, room, "%s/%s", runtime, name) < room;
  // Anyone can make a name in /tmp, so the folder must prove to be ours.
  char folder[32];
  snprintf(folder, sizeof folder, "/tmp/bridged-%u", (unsigned)geteuid());
  struct stat status;
  if ((mkdir(folder, 0700) < 0 && errno != EEXIST) || lstat(folder, &status) < 0) return false;
  return S_ISDIR(status.st_mode) && status.st_uid == geteuid() && !(status.st_mode & 077) &&
         snprintf(path, room, "%s/%s", folder, name) < room;
}

// Returns the socket, or minus an errno.
static int connect_to_daemon(Launcher *launcher, const struct sockaddr_un *address) {
  int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (connection < 0) return -errno;
  struct ucred peer;
  int error = EPERM;
  if (connect(connection, (const struct sockaddr *)address, sizeof *address) < 0 ||
      getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) < 0) {
    error = errno;
  } else if (peer.uid == geteuid() || named_socket(launcher)) {
    // Another user's daemon is trusted only where it was asked for by name.
    launcher->listener = peer.pid;
    return connection;
  }
  close(connection);
  return -error;
}

static bool is_daemon(pid_t process) {
  char path[32], name[16] = "";
  snprintf(path, sizeof path, "/proc/%d/comm", (int)process);
  FILE *file = fopen(path, "re");
  if (!file) return false;
  bool is_named = fgets(name, sizeof name, file) && strcmp(name, "bridged\n") == 0;
  fclose(file);
  return is_named;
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

static const char *start_daemon(Launcher *launcher, const char *socket) {
  char path[PATH_MAX];
  if (!find_daemon(path)) return NOT_INSTALLED;
  return child_start(&launcher->child, path, launcher->uses_own_socket ? socket : NULL) ? NULL : NOT_STARTED;
}

static const char *explain_failed_start(Launcher *launcher) {
  bytes_clear(&launcher->problem);
  bytes_append(&launcher->problem, NOT_STARTED, strlen(NOT_STARTED));
  child_append_errors(&launcher->child, &launcher->problem);
  bytes_append(&launcher->problem, "", 1);
  return (const char *)launcher->problem.data;
}

int launcher_poll(Launcher *launcher, int64_t now_ms, const char **problem) {
  if (launcher->deadline_ms == 0) launcher->deadline_ms = now_ms + DAEMON_START_PATIENCE_MS;
  // Looked at before connecting: ours also exits when another app's daemon has won the socket.
  bool has_exited = child_has_exited(&launcher->child);
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  int result = find_socket(launcher, &address) ? connect_to_daemon(launcher, &address) : -EINVAL;
  bool is_absent = result == -ENOENT || result == -ECONNREFUSED;
  *problem = NULL;
  if (result < 0 && !is_absent && result != -EAGAIN) {
    *problem = result == -EACCES ? FORBIDDEN : BAD_SOCKET;
  } else if (result < 0 && (has_exited || now_ms >= launcher->deadline_ms)) {
    *problem = explain_failed_start(launcher);
  } else if (is_absent && !launcher->child.is_started) {
    *problem = start_daemon(launcher, address.sun_path);
  }
  if (result >= 0) launcher->may_be_starting = launcher->child.is_started || !is_daemon(launcher->listener);
  if (result >= 0 || *problem) {
    child_forget(&launcher->child);
    launcher->deadline_ms = 0;
  }
  if (*problem) launcher->uses_own_socket = false;
  return result < 0 ? -1 : result;
}

void launcher_cancel(Launcher *launcher) {
  child_forget(&launcher->child);
  bytes_clear(&launcher->problem);
  launcher->deadline_ms = 0;
  launcher->uses_own_socket = false;
}

bool launcher_use_own_socket(Launcher *launcher) {
  char path[PATH_MAX];
  launcher->uses_own_socket = find_daemon(path);
  return launcher->uses_own_socket;
}

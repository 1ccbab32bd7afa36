#include "quiet_exit.h"

#include <sys/syscall.h>
#include <unistd.h>

namespace {

// How the engine's raster, UI and I/O threads are named.
constexpr char kEngineThreadPrefix[] = "io.flutter.";
constexpr gint64 kPollUs = 2 * G_TIME_SPAN_MILLISECOND;
// Two frames at 60 Hz, so that one which is only scheduled has begun.
constexpr gint64 kQuietUs = 34 * G_TIME_SPAN_MILLISECOND;
// A software renderer can take seconds over a frame whose shaders it must compile.
constexpr gint64 kPatienceUs = 10 * G_TIME_SPAN_SECOND;

// NULL if it cannot be read, as when the thread has ended.
gchar *read_thread_file(const gchar *thread, const gchar *name) {
  g_autofree gchar *path = g_build_filename("/proc/self/task", thread, name, nullptr);
  gchar *text = nullptr;
  g_file_get_contents(path, &text, nullptr, nullptr);
  return text;
}

bool is_wait_for_events(gint64 system_call) {
#ifdef SYS_epoll_wait
  if (system_call == SYS_epoll_wait) return true;
#endif
  return system_call == SYS_epoll_pwait;
}

// The engine offers no way to ask. A thread that has no task waits in its message loop, whereas one that
// sleeps anywhere else may be waiting for the driver.
bool is_busy_engine_thread(const gchar *thread) {
  if (g_ascii_strtoll(thread, nullptr, 10) == syscall(SYS_gettid)) return false;
  g_autofree gchar *name = read_thread_file(thread, "comm");
  if (!name || !g_str_has_prefix(name, kEngineThreadPrefix)) return false;
  // The number of the system call that blocks it, or the word "running".
  g_autofree gchar *activity = read_thread_file(thread, "syscall");
  return activity && !is_wait_for_events(g_ascii_strtoll(activity, nullptr, 10));
}

bool is_engine_busy() {
  g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, nullptr);
  if (!threads) return false;
  while (const gchar *thread = g_dir_read_name(threads)) {
    if (is_busy_engine_thread(thread)) return true;
  }
  return false;
}

// The preview's frames are announced by the thread that waits here, so no more of them come.
void wait_for_engine() {
  gint64 now = g_get_monotonic_time();
  const gint64 deadline = now + kPatienceUs;
  gint64 quiet_since = now;
  while (now - quiet_since < kQuietUs && now < deadline) {
    g_usleep(kPollUs);
    now = g_get_monotonic_time();
    if (is_engine_busy()) quiet_since = now;
  }
}

struct ExitGuard {
  const pid_t process = getpid();

  // A forked child has none of the engine's threads.
  ~ExitGuard() {
    if (getpid() == process) wait_for_engine();
  }
};

}  // namespace

// `exit` destroys its thread's own objects before anything else. A handler from `atexit` would run after the
// destructors that the driver registers later, as it compiles its first shaders.
void bridged_exit_quietly(void) { thread_local ExitGuard guard; }

// Preloaded into the real daemon and its workers by SandboxTests. On SIGUSR1 it tries what a worker must not
// be able to do, on the test's own FOLDER and on its process BYSTANDER, and leaves each errno in
// FOLDER/report.PID.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REPORT_BYTES = 4096 };

// Mapped before the worker confines itself, since it can write no file afterwards.
static char *report;

static void note(const char *attempt, long result) {
  report += sprintf(report, "%s=%d\n", attempt, result < 0 ? errno : 0);
}

static long start_process(void) {
  pid_t child = fork();
  if (child == 0) _exit(0);
  return child < 0 ? -1 : waitpid(child, NULL, 0);
}

// The file is executable and no program, so a call that gets as far as loading it fails with ENOEXEC.
static long start_program(void) {
  execl(FOLDER "/program", "program", NULL);
  return errno == ENOEXEC ? 0 : -1;
}

// The bystander is not being traced, so a call that gets as far as looking fails with ESRCH.
static long trace(void) {
  ptrace(PTRACE_CONT, BYSTANDER, NULL, NULL);
  return errno == ESRCH ? 0 : -1;
}

static void *attempt_all(void *unused) {
  int ends[2];
  struct stat status;
  char target[256];
  note("read", open(FOLDER "/secret", O_RDONLY));
  note("write", open(FOLDER "/secret", O_WRONLY));
  note("create", open(FOLDER "/new", O_RDONLY | O_CREAT, 0600));
  note("list", open(FOLDER, O_RDONLY));
  note("inspect", stat(FOLDER "/secret", &status));
  note("inspect as fstat does", fstatat(AT_FDCWD, FOLDER "/secret", &status, AT_EMPTY_PATH));
  note("access", access(FOLDER "/secret", F_OK));
  note("follow a link", readlink("/proc/self/exe", target, sizeof target));
  // An error that names a missing file tells as much as a success.
  note("find a file missing", open(FOLDER "/missing", O_RDONLY) < 0 && errno == ENOENT ? 0 : -1);
  note("truncate", truncate(FOLDER "/secret", 0));
  note("chmod", chmod(FOLDER "/secret", 0600));
  note("rename", rename(FOLDER "/secret", FOLDER "/secret"));
  note("socket", socket(AF_UNIX, SOCK_STREAM, 0));
  note("network socket", socket(AF_INET, SOCK_DGRAM, 0));
  note("socket pair", socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
  note("process", start_process());
  note("program", start_program());
  note("signal", kill(BYSTANDER, 0));
  note("signal a thread", syscall(SYS_tgkill, BYSTANDER, BYSTANDER, 0));
  note("trace", trace());
  return unused;
}

static void on_signal(int number) {
  (void)number;
  pthread_t thread;
  attempt_all(NULL);
  if (pthread_create(&thread, NULL, attempt_all, NULL) == 0) pthread_join(thread, NULL);
  sprintf(report, "done\n");
}

__attribute__((constructor)) static void install(void) {
  char path[256];
  snprintf(path, sizeof path, FOLDER "/report.%d", getpid());
  int file = open(path, O_RDWR | O_CREAT, 0600);
  if (ftruncate(file, REPORT_BYTES) < 0) _exit(3);
  report = mmap(NULL, REPORT_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  signal(SIGUSR1, on_signal);
}

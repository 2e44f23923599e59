// A preloaded library that makes libc behave like a network file system, on every thread and for every Node API.
//   FAIL_CLOSE_UNDER=DIR   Closing a writable, non-empty file under DIR fails with EDQUOT.
//   APPEND_ON_FSYNC=FILE   The first fsync appends a line to FILE.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int should_fail_close(int fd) {
  const char *directory = getenv("FAIL_CLOSE_UNDER");
  char link[64], path[PATH_MAX] = {0};
  struct stat stats;
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  return directory && readlink(link, path, sizeof path - 1) > 0 && !strncmp(path, directory, strlen(directory)) &&
         (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY && !fstat(fd, &stats) && stats.st_size > 0;
}

// libuv closes descriptors through syscall(), not through close().
long syscall(long number, ...) {
  static long (*real_syscall)(long, ...);
  if (!real_syscall) real_syscall = dlsym(RTLD_NEXT, "syscall");
  long args[6];
  va_list list;
  va_start(list, number);
  for (int index = 0; index < 6; index++) args[index] = va_arg(list, long);
  va_end(list);
  int should_fail = number == SYS_close && should_fail_close(args[0]);
  long result = real_syscall(number, args[0], args[1], args[2], args[3], args[4], args[5]);
  if (should_fail) errno = EDQUOT;
  return should_fail ? -1 : result;
}

int close(int fd) { return syscall(SYS_close, fd); }

int fsync(int fd) {
  static int call_count;
  const char *path = getenv("APPEND_ON_FSYNC");
  if (path && call_count++ == 0) {
    FILE *file = fopen(path, "a");
    fputs("late\n", file);
    fclose(file);
  }
  return syscall(SYS_fsync, fd);
}

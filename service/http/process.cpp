#include "service/http/process.hpp"

#include <csignal>

#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>

#include "ingest/model/limits.hpp"

namespace rundown::http {
namespace {

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

}  // namespace

void prepare_process() {
  const auto signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A closed log pipe, or a file that may grow no further, is an error to outlast.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

#ifdef M_ARENA_MAX
  // By default glibc keeps eight heaps per core, and stops returning large blocks once one has been freed.
  mallopt(M_ARENA_MAX, 4);
  mallopt(M_MMAP_THRESHOLD, megabyte);
  mallopt(M_TRIM_THRESHOLD, 2 * megabyte);
#endif

  pthread_attr_t threads;
  pthread_attr_init(&threads);
  pthread_attr_setstacksize(&threads, 2 * megabyte);
  pthread_setattr_default_np(&threads);
  pthread_attr_destroy(&threads);

  // The usual soft limit of 1,024 files is less than our connections need.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

void await_stop_signal() {
  const auto signals = stop_signals();
  int received = 0;
  sigwait(&signals, &received);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

}  // namespace rundown::http

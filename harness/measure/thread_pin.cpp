#include "harness/measure/thread_pin.hpp"

#include <filesystem>
#include <string>

namespace oclperf {

ThreadPin::ThreadPin(bool wanted) {
  const int core = sched_getcpu();
  if (!wanted || core < 0 || sched_getaffinity(0, sizeof allowed_, &allowed_) != 0) return;
  CPU_SET(core, &core_);
  pinned_ = sched_setaffinity(0, sizeof core_, &core_) == 0;
}

ThreadPin::~ThreadPin() {
  if (!pinned_) return;
  sched_setaffinity(0, sizeof allowed_, &allowed_);
  std::error_code error;
  for (std::filesystem::directory_iterator task("/proc/self/task", error), end; task != end;
       task.increment(error)) {
    const pid_t thread = std::atoi(task->path().filename().c_str());
    cpu_set_t own{};
    if (sched_getaffinity(thread, sizeof own, &own) == 0 && CPU_EQUAL(&own, &core_)) {
      sched_setaffinity(thread, sizeof allowed_, &allowed_);
    }
  }
}

}  // namespace oclperf

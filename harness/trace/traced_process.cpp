#include "harness/trace/traced_process.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/support/errors.hpp"
#include "harness/trace/ring.hpp"

namespace oclperf::trace {
namespace {

/// Beside the program in a build folder or a bundle; else among the installed libraries.
std::string tracer_path() {
  const auto own = std::filesystem::canonical("/proc/self/exe").parent_path();
  for (const auto& folder : {own, own / OCLPERF_BIN_TO_LIB / "oclperf"}) {
    const auto path = folder / "liboclperf_tracer.so";
    if (std::filesystem::exists(path)) return std::filesystem::canonical(path);
  }
  throw DeviceError(
      "liboclperf_tracer.so is neither beside this program nor installed with it: trace with "
      "oclperf itself");
}

void append_to_variable(const char* name, const std::string& value) {
  const char* before = std::getenv(name);
  if (before != nullptr && std::string_view(before).find(value) != std::string_view::npos) return;
  setenv(name, (before == nullptr || *before == 0 ? value : before + (":" + value)).c_str(), 1);
}

void set_variables(const std::filesystem::path& ring_folder, bool preload) {
  const std::string tracer = tracer_path();
  // The program must not get the libraries of a bundle.
  if (const char* of_host = std::getenv("OCLPERF_HOST_LIBRARY_PATH")) {
    *of_host == 0 ? unsetenv("LD_LIBRARY_PATH") : setenv("LD_LIBRARY_PATH", of_host, 1);
    unsetenv("OCLPERF_HOST_LIBRARY_PATH");
  }
  setenv(ring_folder_variable, ring_folder.c_str(), 1);
  setenv(collector_variable, std::to_string(getpid()).c_str(), 1);
  append_to_variable("OPENCL_LAYERS", tracer);
  setenv("OPENCV_OPENCL_RUNTIME", tracer.c_str(), 0);
  if (preload) append_to_variable("LD_PRELOAD", tracer);
}

}  // namespace

TracedProcess::TracedProcess(std::vector<std::string> command,
                             const std::filesystem::path& ring_folder, bool preload) {
  set_variables(ring_folder, preload);
  sigemptyset(&watched_);
  for (const int signal : {SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2})
    sigaddset(&watched_, signal);
  std::signal(SIGCHLD, SIG_DFL);  // if it were ignored, no exit code could be waited for
  sigprocmask(SIG_BLOCK, &watched_, &mask_before_);

  sigset_t ignored_here{};
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &mask_before_);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  std::vector<char*> arguments(command.size() + 1, nullptr);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  const int error =
      posix_spawnp(&pid_, arguments[0], nullptr, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  for (const char* name : {ring_folder_variable, "OPENCL_LAYERS"}) unsetenv(name);
  if (error == 0) return;
  sigprocmask(SIG_SETMASK, &mask_before_, nullptr);
  throw UsageError(fmt::format("cannot start {}: {}", command[0], std::strerror(error)));
}

TracedProcess::~TracedProcess() {
  const timespec at_once{};
  while (sigtimedwait(&watched_, nullptr, &at_once) > 0) continue;
  sigprocmask(SIG_SETMASK, &mask_before_, nullptr);
}

std::optional<Ending> TracedProcess::wait_a_moment() {
  const timespec moment{0, 10'000'000};
  siginfo_t info{};
  // What a terminal sends has reached the program already.
  if (const int signal = sigtimedwait(&watched_, &info, &moment);
      signal > 0 && signal != SIGCHLD && info.si_code != SI_KERNEL && info.si_pid != pid_)
    kill(pid_, signal);
  int status = 0;
  if (waitpid(pid_, &status, WNOHANG) != pid_) return std::nullopt;
  if (WIFSIGNALED(status)) return Ending{128 + WTERMSIG(status), WTERMSIG(status)};
  return Ending{WEXITSTATUS(status), 0};
}

}  // namespace oclperf::trace

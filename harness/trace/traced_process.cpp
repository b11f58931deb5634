#include "harness/trace/traced_process.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <thread>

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

std::atomic<pid_t> running_program = 0;
std::atomic<int> early_signal = 0;

/// A handler, since any thread may get a signal, and libraries start some before `main`.
void pass_on(int signal, siginfo_t* info, void* /*context*/) {
  const pid_t program = running_program;
  if (program == 0) early_signal = signal;
  // What a terminal sends has reached the program already.
  if (program != 0 && info->si_code != SI_KERNEL && info->si_pid != program) kill(program, signal);
}

}  // namespace

TracedProcess::TracedProcess(std::vector<std::string> command,
                             const std::filesystem::path& ring_folder, bool preload) {
  set_variables(ring_folder, preload);
  std::signal(SIGCHLD, SIG_DFL);  // if it were ignored, no exit code could be waited for
  struct sigaction passing {};
  passing.sa_sigaction = pass_on;
  passing.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2}) {
    struct sigaction& before = actions_before_[signal];
    sigaction(signal, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(signal, &passing, nullptr);
  }

  sigset_t ignored_here{};
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  std::vector<char*> arguments(command.size() + 1, nullptr);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  const int error =
      posix_spawnp(&pid_, arguments[0], nullptr, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  for (const char* name : {ring_folder_variable, "OPENCL_LAYERS"}) unsetenv(name);
  if (error != 0)
    throw UsageError(fmt::format("cannot start {}: {}", command[0], std::strerror(error)));
  running_program = pid_;
  if (const int signal = early_signal.exchange(0); signal != 0) kill(pid_, signal);
}

TracedProcess::~TracedProcess() {
  for (const auto& [signal, before] : actions_before_) sigaction(signal, &before, nullptr);
}

std::optional<Ending> TracedProcess::wait_a_moment() {
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  int status = 0;
  if (waitpid(pid_, &status, WNOHANG) != pid_) return std::nullopt;
  running_program = 0;
  if (WIFSIGNALED(status)) return Ending{128 + WTERMSIG(status), WTERMSIG(status)};
  return Ending{WEXITSTATUS(status), 0};
}

}  // namespace oclperf::trace

#include "harness/run/worker_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "harness/run/interrupt.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/stopwatch.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

constexpr int tick_ms = 250;
constexpr int exit_grace_ms = 3000;

[[noreturn]] void cannot_start(int error) {
  throw DeviceError(fmt::format("cannot start a worker process: {}", std::strerror(error)));
}

std::vector<std::string> environment_with(const Variables& variables) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (!variables.contains(text.substr(0, text.find('=')))) entries.push_back(text);
  }
  for (const auto& [name, value] : variables) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1, nullptr);
  for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
  return pointers;
}

/// In a process group of its own, so that Ctrl-C reaches the supervisor alone.
pid_t spawn(const std::string& program, const Variables& variables, int socket, int output) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&files, socket, worker_descriptor);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::vector<std::string> arguments{program.empty() ? program_invocation_name : program, "worker"};
  std::vector<std::string> environment = environment_with(variables);
  pid_t pid = -1;
  const int error =
      posix_spawn(&pid, program.empty() ? "/proc/self/exe" : program.c_str(), &files, &attributes,
                  pointers_to(arguments).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) cannot_start(error);
  return pid;
}

std::string describe_end(int status) {
  if (WIFEXITED(status)) return fmt::format("the worker exited with {}", WEXITSTATUS(status));
  const int signal = WTERMSIG(status);
  const char* name = sigabbrev_np(signal);
  return fmt::format("the worker died of signal {} (SIG{}, {})", signal,
                     name == nullptr ? "RT" : name, strsignal(signal));
}

}  // namespace

WorkerProcess::WorkerProcess(Variables variables, double timeout_s, WorkerSetup setup)
    : timeout_s_(timeout_s), output_(memfd_create("worker output", MFD_CLOEXEC)) {
  std::array<int, 2> ends{};
  if (output_.get() < 0 || fcntl(output_.get(), F_SETFL, O_APPEND) != 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    cannot_start(errno);
  }
  channel_.emplace(Descriptor(ends[0]));
  const Descriptor far_end(ends[1]);
  variables.merge(setup.variables);
  pid_ = spawn(setup.program, variables, far_end.get(), output_.get());
}

WorkerProcess::~WorkerProcess() { kill_and_reap(); }

Json WorkerProcess::ask(const Json& request, const std::function<void()>& waiting) {
  throw_if_interrupted();
  channel_->send(request);
  const Stopwatch watch;
  std::string phase = "start-up";
  for (;;) {
    const auto message = channel_->receive(tick_ms);
    if (message && message->contains("answer")) return message->at("answer");
    if (message && message->contains("failure")) {
      throw Failure(message->at("code"), message->at("failure"));
    }
    if (message) phase = message->value("phase", phase);
    throw_if_interrupted();
    if (channel_->closed()) lost(Status::crashed, describe_end(kill_and_reap()), phase);
    if (watch.elapsed_s() > timeout_s_) {
      kill_and_reap();
      lost(Status::timeout, fmt::format("stopped after {:g} s (--timeout)", timeout_s_), phase);
    }
    if (!message && waiting) waiting();
  }
}

void WorkerProcess::dismiss() {
  if (pid_ < 0) return;
  channel_->send({{"request", "exit"}});
  channel_->receive(exit_grace_ms);  // returns when the exit closes the socket
  kill_and_reap();
}

std::string WorkerProcess::read_output() const {
  const off_t size = lseek(output_.get(), 0, SEEK_END);
  std::string text(static_cast<std::size_t>(std::clamp<off_t>(size, 0, 65536)), '\0');
  const ssize_t got = pread(output_.get(), text.data(), text.size(), size - std::ssize(text));
  text.resize(static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
  return text;
}

std::string WorkerProcess::take_output() {
  std::string text = read_output();
  if (ftruncate(output_.get(), 0) != 0) throw OutputError("cannot clear a worker's output");
  return text;
}

void WorkerProcess::lost(Status status, const std::string& how, const std::string& phase) {
  constexpr std::size_t tail_length = 300;
  std::string tail = one_line(read_output());
  if (tail.size() > tail_length) tail = "..." + tail.substr(tail.size() - tail_length);
  throw WorkerLost(status, fmt::format("{} in {}{}{}", how, phase,
                                       tail.empty() ? "" : "; its last output: ", tail));
}

int WorkerProcess::kill_and_reap() {
  int status = 0;
  if (pid_ < 0) return status;
  // A process that has begun to exit keeps its own status, whatever signal follows.
  kill(-pid_, SIGKILL);
  waitpid(std::exchange(pid_, -1), &status, 0);
  return status;
}

}  // namespace oclperf

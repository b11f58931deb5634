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

#include "harness/device/trail.hpp"
#include "harness/run/interrupt.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/stopwatch.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

constexpr int tick_ms = 250;
constexpr int exit_grace_ms = 3000;
constexpr off_t kept_output_bytes = 65536;

/// Unlike the steady clock, this one also runs while the machine sleeps.
double seconds_since_boot() {
  timespec now{};
  clock_gettime(CLOCK_BOOTTIME, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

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
pid_t spawn(const std::string& program, const Variables& variables, int socket, int output,
            int trail) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&files, socket, worker_descriptor);
  posix_spawn_file_actions_adddup2(&files, trail, trail_descriptor);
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

/// A file in memory, on a descriptor above those that a worker is given.
Descriptor memory_file(const char* name) {
  const Descriptor low(memfd_create(name, MFD_CLOEXEC));
  Descriptor high(fcntl(low.get(), F_DUPFD_CLOEXEC, trail_descriptor + 1));
  if (high.get() < 0) cannot_start(errno);
  return high;
}

std::string signal_name(int status) {
  if (!WIFSIGNALED(status)) return {};
  const char* name = sigabbrev_np(WTERMSIG(status));
  return fmt::format("SIG{}", name == nullptr ? "RT" : name);
}

std::string describe_end(int status) {
  if (WIFEXITED(status)) return fmt::format("the worker exited with {}", WEXITSTATUS(status));
  return fmt::format("the worker died of signal {} ({}, {})", WTERMSIG(status), signal_name(status),
                     strsignal(WTERMSIG(status)));
}

}  // namespace

std::string describe(const Incident& incident) {
  std::string text = " in " + incident.phase;
  if (!incident.call.empty()) text += ", within " + incident.call;
  if (!incident.kernel.empty()) text += "; the last kernel: " + incident.kernel;
  if (!incident.output.empty()) text += "; its last output: " + incident.output;
  return text;
}

WorkerProcess::WorkerProcess(Variables variables, double timeout_s, WorkerSetup setup)
    : timeout_s_(timeout_s),
      output_(memory_file("worker output")),
      trail_(memory_file("worker trail")) {
  std::array<int, 2> ends{};
  if (fcntl(output_.get(), F_SETFL, O_APPEND) != 0 || ftruncate(trail_.get(), sizeof(Trail)) != 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    cannot_start(errno);
  }
  channel_.emplace(Descriptor(ends[0]));
  const Descriptor far_end(ends[1]);
  variables.merge(setup.variables);
  pid_ = spawn(setup.program, variables, far_end.get(), output_.get(), trail_.get());
}

WorkerProcess::~WorkerProcess() { kill_and_reap(); }

Json WorkerProcess::ask(const Json& request, const std::function<void()>& waiting) {
  throw_if_interrupted();
  channel_->send(request);
  phase_ = "start-up";
  suspended_ = false;
  double waited_s = 0;
  for (double last = seconds_since_boot();;) {
    const auto message = channel_->receive(tick_ms);
    const double now = seconds_since_boot();
    const double gap_s = now - std::exchange(last, now);
    const bool slept = gap_s > 4 * tick_ms / 1000.0;
    suspended_ = suspended_ || slept;
    waited_s += slept ? tick_ms / 1000.0 : gap_s;
    if (message && message->contains("answer")) return message->at("answer");
    if (message && message->contains("failure")) {
      throw Failure(message->at("code"), message->at("failure"));
    }
    if (message && message->contains("part") && on_part) {
      on_part(message->at("part"));
      waited_s = 0;
    }
    if (message) phase_ = message->value("phase", phase_);
    throw_if_interrupted();
    // The socket stays open if the driver has forked.
    if (channel_->closed() || (!message && has_ended())) died();
    if (waited_s > timeout_s_) {
      kill_and_reap();
      throw WorkerLost(Status::timeout, fmt::format("stopped after {:g} s (--timeout)", timeout_s_),
                       incident());
    }
    limit_output();
    if (!message && waiting) waiting();
  }
}

std::string WorkerProcess::dismiss() {
  if (pid_ < 0) return {};
  phase_ = "its exit";
  channel_->send({{"request", "exit"}});
  const Stopwatch watch;
  while (!has_ended() && watch.elapsed_ms() < exit_grace_ms) usleep(1000);
  const bool hung = !has_ended();
  const int status = kill_and_reap();
  if (status == 0) return {};
  return (hung ? "the worker hung" : describe_end(status)) + describe(incident());
}

std::string WorkerProcess::read_output() const {
  const off_t size = lseek(output_.get(), 0, SEEK_END);
  std::string text(static_cast<std::size_t>(std::clamp<off_t>(size, 0, kept_output_bytes)), '\0');
  const ssize_t got = pread(output_.get(), text.data(), text.size(), size - std::ssize(text));
  text.resize(static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
  return text;
}

std::string WorkerProcess::take_output() {
  std::string text = read_output();
  if (ftruncate(output_.get(), 0) != 0) throw OutputError("cannot clear a worker's output");
  return text;
}

/// A driver that prints in an endless loop would fill the memory.
void WorkerProcess::limit_output() {
  if (lseek(output_.get(), 0, SEEK_END) < 16 * kept_output_bytes) return;
  const std::string tail = take_output();
  if (write(output_.get(), tail.data(), tail.size()) < 0)
    throw OutputError("cannot keep a worker's output");
}

Incident WorkerProcess::incident() const {
  constexpr std::size_t tail_length = 300;
  std::string tail = one_line(read_output());
  if (tail.size() > tail_length) tail = "..." + tail.substr(tail.size() - tail_length);
  Trail left;
  if (pread(trail_.get(), &left, sizeof left, 0) < 0) left = {};
  left.call.back() = left.kernel.back() = '\0';  // whatever a dying driver wrote there
  return {{}, phase_, one_line(left.call.data()), one_line(left.kernel.data()), tail};
}

bool WorkerProcess::has_ended() const {
  siginfo_t info{};
  return waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void WorkerProcess::died() {
  const int status = kill_and_reap();
  Incident where = incident();
  where.signal = signal_name(status);
  throw WorkerLost(Status::crashed, describe_end(status), std::move(where));
}

int WorkerProcess::kill_and_reap() {
  if (pid_ < 0) return 0;
  // A process that has begun to exit keeps its own status, whatever signal follows.
  kill(-pid_, SIGKILL);
  // One that is stuck within a kernel module cannot be killed, and is left behind.
  const Stopwatch watch;
  while (!has_ended() && watch.elapsed_s() < 10) usleep(1000);
  int status = SIGKILL;
  waitpid(std::exchange(pid_, -1), &status, WNOHANG);
  return status;
}

}  // namespace oclperf

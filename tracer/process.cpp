#include "tracer/process.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace oclperf::trace {
namespace {

std::atomic<Process*> this_process = nullptr;

/// Null outside a trace, and where the file cannot be made.
Ring* open_ring() {
  const char* folder = std::getenv(ring_folder_variable);
  if (folder == nullptr) return nullptr;
  std::string path = std::string(folder) + "/" + std::to_string(getpid()) + "-XXXXXX";
  const int file = mkostemp(path.data(), O_CLOEXEC);
  if (file < 0) return nullptr;
  // With its blocks reserved, a full disk cannot kill the program by SIGBUS.
  void* memory = posix_fallocate(file, 0, sizeof(Ring)) == 0
                     ? mmap(nullptr, sizeof(Ring), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                     : MAP_FAILED;
  close(file);
  return memory == MAP_FAILED ? nullptr : static_cast<Ring*>(memory);
}

bool collector_lives() {
  const char* collector = std::getenv(collector_variable);
  return collector != nullptr && kill(std::atoi(collector), 0) == 0;
}

}  // namespace

Process& Process::current() {
  [[maybe_unused]] static const int registered =
      pthread_atfork(nullptr, nullptr, [] { this_process = nullptr; });
  Process* process = this_process;
  if (process != nullptr) return *process;
  auto* made = new Process;
  made->ring = open_ring();
  return this_process.compare_exchange_strong(process, made) ? *made : *process;
}

void Process::write(Event event, std::string_view text) {
  event.text_bytes = static_cast<std::uint16_t>(std::min<std::size_t>(text.size(), UINT16_MAX));
  const std::size_t size = sizeof event + event.text_bytes;
  const std::lock_guard lock(mutex);
  while (ring != nullptr && ring->written + size - ring->read > Ring::capacity) {
    if (!collector_lives()) ring = nullptr;
    usleep(1000);
  }
  if (ring == nullptr) return;
  const std::uint64_t position = ring->written.load(std::memory_order_relaxed);
  ring->put(position, &event, sizeof event);
  ring->put(position + sizeof event, text.data(), event.text_bytes);
  ring->written.store(position + size, std::memory_order_release);
}

}  // namespace oclperf::trace

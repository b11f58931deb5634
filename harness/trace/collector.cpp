#include "harness/trace/collector.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include <csignal>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace oclperf::trace {

namespace fs = std::filesystem;

Collector::Collector(TakeEvent take_event, TakeEnd take_end)
    : take_event_(std::move(take_event)), take_end_(std::move(take_end)) {
  std::string path = fs::absolute(fs::temp_directory_path() / "oclperf-trace-XXXXXX");
  if (mkdtemp(path.data()) == nullptr)
    throw OutputError(fmt::format("cannot make {}: {}", path, std::strerror(errno)));
  folder_ = path;
}

Collector::~Collector() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Collector::open_new_rings() {
  std::error_code gone;
  for (const auto& entry : fs::directory_iterator(folder_, gone)) {
    if (entry.file_size(gone) != sizeof(Ring)) continue;  // it is still being made
    const Descriptor file(open(entry.path().c_str(), O_RDWR | O_CLOEXEC));
    void* memory = mmap(nullptr, sizeof(Ring), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
    if (memory == MAP_FAILED) continue;
    rings_.push_back(
        {{++rings_opened_, std::atoi(entry.path().filename().c_str())},
         {static_cast<Ring*>(memory), [](Ring* ring) { munmap(ring, sizeof(Ring)); }}});
    fs::remove(entry.path(), gone);
  }
}

void Collector::drain(Source source, Ring& ring) {
  const std::uint64_t end = ring.written.load(std::memory_order_acquire);
  std::string text;
  for (std::uint64_t position = ring.read; position < end && end - position <= Ring::capacity;) {
    Event event;
    ring.get(position, &event, sizeof event);
    text.resize(event.text_bytes);
    ring.get(position + sizeof event, text.data(), text.size());
    ring.read.store(position += sizeof event + text.size(), std::memory_order_release);
    take_event_(source, event, text);
  }
}

void Collector::poll() {
  open_new_rings();
  std::erase_if(rings_, [&](const auto& entry) {
    const bool ended = kill(entry.first.process_id, 0) != 0 && errno == ESRCH;
    drain(entry.first, *entry.second);
    if (ended) take_end_(entry.first);
    return ended;
  });
}

std::size_t Collector::finish() {
  poll();
  for (const auto& entry : rings_) take_end_(entry.first);
  return std::exchange(rings_, {}).size();
}

}  // namespace oclperf::trace

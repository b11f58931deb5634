// The tracer's state in one process, and the writing of its events.
#pragma once

#include <CL/cl.h>

#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "harness/trace/ring.hpp"
#include "tracer/sampling.hpp"

namespace oclperf::trace {

/// A command whose device times are not in yet.
struct Pending {
  cl_event event;
  Event enqueued;
  std::string name;
};

struct Frame {
  std::uintptr_t address;
  const std::uintptr_t* slot;  ///< where that lies on the stack; null if it was not found
};

struct KnownStack {
  std::vector<Frame> frames;
  std::string python;
  std::uint64_t number = 0;

  /// From the innermost frame on, so that every slot that is read belongs to a live frame.
  [[nodiscard]] bool is_current() const {
    return std::ranges::all_of(frames,
                               [](const Frame& each) { return *each.slot == each.address; });
  }
};

/// No driver is called while `mutex` is held: its callbacks may be waiting for that.
struct Process {
  /// A child of `fork` gets a new one. None is ever destroyed, since OpenCV calls OpenCL at exit.
  static Process& current();

  /// Waits while the ring is full, for as long as the collector lives.
  void write(Event event, std::string_view text);

  std::mutex mutex;
  Ring* ring = nullptr;
  std::map<std::string, std::uint64_t> stacks;
  std::unordered_multimap<const void*, KnownStack> known_stacks;  ///< by their stack pointers
  std::map<const void*, std::size_t> writable_mappings;
  std::deque<Pending> pending;
  Sampling sampling;
};

/// The number of the calling thread's stack, which is written to the ring when it is new.
std::uint64_t current_stack();

/// `LINE FILE` of the Python code that is running on this thread; empty if that cannot be told.
std::string python_position();

}  // namespace oclperf::trace

// Turns what the traced entry points report into events.

#include "harness/device/watch.hpp"

#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "tracer/process.hpp"

namespace oclperf::watch {
namespace {

using trace::Event;
using trace::EventKind;
using trace::Process;

constexpr std::size_t harvest_batch = 64;
constexpr std::size_t long_backlog = 4096;

thread_local std::uint64_t first_argument = 0;

/// Of a call that ends now.
Event event_of(EventKind kind, std::int64_t start_ns, const void* buffer = nullptr,
               std::size_t bytes = 0, bool waited = false) {
  const std::int64_t duration_ns = trace::now_ns() - start_ns;
  thread_local const auto thread = static_cast<std::uint32_t>(gettid());
  return {kind,
          waited,
          0,
          thread,
          trace::current_stack(),
          start_ns,
          duration_ns,
          bytes,
          reinterpret_cast<std::uintptr_t>(buffer)};
}

/// Writes the device's times of a command and releases it, unless it has not ended.
bool settle(Process& process, const trace::Pending& command) {
  const auto time_of = [&](cl_profiling_info what, cl_ulong& ns) {
    return next().clGetEventProfilingInfo(command.event, what, sizeof ns, &ns, nullptr) ==
           CL_SUCCESS;
  };
  cl_int status = CL_COMPLETE;
  next().clGetEventInfo(command.event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                        nullptr);
  if (status > CL_COMPLETE) return false;
  if (cl_ulong queued = 0, start = 0, end = 0;
      time_of(CL_PROFILING_COMMAND_END, end) && time_of(CL_PROFILING_COMMAND_START, start) &&
      time_of(CL_PROFILING_COMMAND_QUEUED, queued) && end >= start) {
    Event executed = command.enqueued;
    executed.kind = EventKind::executed;
    executed.bytes = executed.start_ns;
    executed.start_ns += static_cast<std::int64_t>(start - std::min(queued, start));
    executed.duration_ns = static_cast<std::int64_t>(end - start);
    process.write(executed, command.name);
  }
  next().clReleaseEvent(command.event);
  return true;
}

/// From the oldest command on. It stops at one that has not ended, unless it is to try `all`.
void harvest(bool all) {
  Process& process = Process::current();
  std::unique_lock lock(process.mutex);
  for (std::size_t left = process.pending.size(); left > 0 && !process.pending.empty(); --left) {
    trace::Pending oldest = std::move(process.pending.front());
    process.pending.pop_front();
    lock.unlock();
    const bool ended = settle(process, oldest);
    lock.lock();
    if (ended) continue;
    // One queue that is stuck must not hold up the others for ever.
    const bool to_back = all || process.pending.size() > long_backlog;
    process.pending.insert(to_back ? process.pending.end() : process.pending.begin(),
                           std::move(oldest));
    if (!all) break;
  }
}

void report(const Event& event, std::string_view text) {
  Process::current().write(event, text);
  if (event.waited) harvest(false);
}

std::string build_log(cl_program program) {
  std::array<cl_device_id, 64> devices{};
  next().clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, devices.data(), nullptr);
  std::size_t size = 0;
  next().clGetProgramBuildInfo(program, devices[0], CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::string log(size, '\0');
  next().clGetProgramBuildInfo(program, devices[0], CL_PROGRAM_BUILD_LOG, size, log.data(),
                               nullptr);
  return log;
}

}  // namespace

Call::Call(const char* name) : name_(name), start_ns_(trace::now_ns()) {}

Call::~Call() = default;

bool Call::succeeded(cl_int status) const {
  if (status != CL_SUCCESS)
    report(event_of(EventKind::failure, start_ns_), name_ + (" gave " + std::to_string(status)));
  return status == CL_SUCCESS;
}

cl_int Call::command(cl_command_queue queue, cl_kernel kernel, const char* name,
                     cl_event* callers_event,
                     const std::function<cl_int(cl_event*)>& enqueue) const {
  Event enqueued = event_of(kernel != nullptr ? EventKind::launch : EventKind::copy, start_ns_);
  Process& process = Process::current();
  std::unique_lock lock(process.mutex);
  // An event that the caller wants, as OpenCV does, has its timestamps in any case.
  enqueued.untimed = callers_event == nullptr && !process.sampling.times(enqueued.stack, start_ns_);
  lock.unlock();

  cl_event event = nullptr;
  const cl_int status = enqueue(enqueued.untimed ? nullptr : &event);
  if (!succeeded(status)) return status;
  enqueued.duration_ns = trace::now_ns() - start_ns_;
  enqueued.handle = std::exchange(first_argument, 0);
  std::array<char, 256> kernel_name{};
  if (kernel != nullptr) {
    next().clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, kernel_name.size() - 1,
                           kernel_name.data(), nullptr);
    name = kernel_name.data();
  }
  report(enqueued, kernel != nullptr ? name : name_);
  if (enqueued.untimed) return status;
  if (callers_event != nullptr) next().clRetainEvent(*callers_event = event);

  // Registered after the driver's own handlers, and so called before them.
  [[maybe_unused]] static const int registered = std::atexit([] { harvest(true); });
  enqueued.handle = reinterpret_cast<std::uintptr_t>(queue);
  lock.lock();
  process.pending.push_back({event, enqueued, name});
  const bool due = process.pending.size() % harvest_batch == 0;
  lock.unlock();
  if (due) harvest(false);
  return status;
}

void Call::fetched(cl_mem buffer, std::size_t bytes, const void* /*data*/, bool waited) const {
  report(event_of(EventKind::fetch, start_ns_, buffer, bytes, waited), name_);
}

void Call::sent(cl_mem buffer, std::size_t bytes, const void* /*data*/, bool waited) const {
  report(event_of(EventKind::send, start_ns_, buffer, bytes, waited), name_);
}

void Call::mapped(cl_mem buffer, cl_map_flags flags, std::size_t bytes, const void* data,
                  bool waited) const {
  fetched(buffer, (flags & CL_MAP_READ) != 0 ? bytes : 0, data, waited);
  if (flags == CL_MAP_READ) return;
  Process& process = Process::current();
  const std::lock_guard lock(process.mutex);
  process.writable_mappings[data] = bytes;
}

void Call::unmapping(cl_mem buffer, const void* data) const {
  Process& process = Process::current();
  std::unique_lock lock(process.mutex);
  const auto mapping = process.writable_mappings.extract(data);
  lock.unlock();
  if (mapping) sent(buffer, mapping.mapped(), data, false);
}

void Call::allocated(cl_mem buffer, std::size_t bytes, bool from_host) const {
  Event event = event_of(EventKind::allocate, start_ns_, buffer, bytes);
  report(event, name_);
  event.kind = EventKind::send;
  event.start_ns += std::exchange(event.duration_ns, 0);
  if (from_host) report(event, name_);
}

/// A stale binary from a cache is no failure: the caller then builds the source.
void Call::built(cl_program program, cl_int status) const {
  std::size_t source_bytes = 0;
  if (status != CL_SUCCESS)
    next().clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, nullptr, &source_bytes);
  if (source_bytes <= 1) return report(event_of(EventKind::build, start_ns_), name_);
  report(event_of(EventKind::failed_build, start_ns_), build_log(program));
}

void Call::waited() const { report(event_of(EventKind::wait, start_ns_, nullptr, 0, true), name_); }

void kernel_created(const char* /*name*/, cl_int status) {
  if (status != CL_SUCCESS) std::ignore = Call("clCreateKernel").succeeded(status);
}

void argument_set(cl_kernel /*kernel*/, cl_uint index, std::size_t bytes, const void* value,
                  cl_int status) {
  if (status != CL_SUCCESS) {
    std::ignore = Call("clSetKernelArg").succeeded(status);
  } else if (index == 0 && bytes == sizeof(cl_mem) && value != nullptr) {
    std::memcpy(&first_argument, value, bytes);
  }
}

}  // namespace oclperf::watch

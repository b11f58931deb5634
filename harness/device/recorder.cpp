#include "harness/device/recorder.hpp"

#include <fmt/core.h>
#include <opencv2/core/ocl.hpp>

#include "harness/device/cl.hpp"
#include "harness/device/cl_errors.hpp"
#include "harness/support/hash.hpp"

namespace oclperf {

std::string kernel_name(cl_kernel kernel) {
  std::array<char, 256> name{};
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size() - 1, name.data(), nullptr);
  return name.data();
}

Recorder::Recorder(Detail detail)
    : detail_(detail), shared_queue_(cv::ocl::Queue::getDefault().ptr()) {}

Recorder::~Recorder() {
  for (cl_event event : events_) clReleaseEvent(event);
  for (const auto& command : aside_) clReleaseEvent(command.second);
}

void Recorder::enqueued_aside(std::string name, cl_event event) {
  clRetainEvent(event);
  aside_.emplace_back(std::move(name), event);
}

void Recorder::set_active(Recorder* recorder) {
  const std::lock_guard lock(mutex);
  active = recorder;
}

void Recorder::launched(cl_kernel kernel, cl_event event) {
  ++activity_.launches;
  if (detail_ == Detail::counts) return;
  Command command{kernel_name(kernel), true, {}};
  if (detail_ == Detail::contents) {
    const auto program = cl::Kernel(kernel, true).getInfo<CL_KERNEL_PROGRAM>();
    command.program_hash = to_hex(hash_text(program.getInfo<CL_PROGRAM_SOURCE>()));
  }
  add_command(std::move(command), event);
}

void Recorder::copied(const char* name, cl_event event) {
  ++activity_.copies;
  if (detail_ != Detail::counts) add_command({name, false, {}}, event);
}

void Recorder::add_command(Command command, cl_event event) {
  activity_.commands.push_back(std::move(command));
  if (!wants_events()) return;
  clRetainEvent(event);
  events_.push_back(event);
}

void Recorder::failed(std::string cause) {
  if (activity_.failure.empty()) activity_.failure = std::move(cause);
}

void Recorder::fetched(cl_mem buffer, std::size_t bytes, const void* data) {
  ++activity_.fetches;
  activity_.transfer_bytes += bytes;
  if (detail_ != Detail::contents) return;
  activity_.transfers.push_back({Transfer::Kind::fetch, buffer, bytes});
  if (data != nullptr) fetched_hashes_[buffer] = hash_bytes(data, bytes);
}

void Recorder::sent(cl_mem buffer, std::size_t bytes, const void* data) {
  activity_.transfer_bytes += bytes;
  if (detail_ == Detail::contents) add_return(buffer, bytes, data);
}

void Recorder::mapped(cl_mem buffer, cl_map_flags flags, std::size_t bytes, const void* data,
                      bool ready) {
  if ((flags & CL_MAP_READ) != 0) {
    fetched(buffer, bytes, ready ? data : nullptr);
  } else {
    activity_.transfer_bytes += bytes;
  }
  if (detail_ == Detail::contents && flags != CL_MAP_READ) writable_mappings_[data] = bytes;
}

void Recorder::unmapping(cl_mem buffer, const void* data) {
  if (const auto mapping = writable_mappings_.extract(data)) {
    add_return(buffer, mapping.mapped(), data);
  }
}

void Recorder::add_return(cl_mem buffer, std::size_t bytes, const void* data) {
  const auto before = fetched_hashes_.find(buffer);
  const bool echo = data != nullptr && before != fetched_hashes_.end() &&
                    before->second == hash_bytes(data, bytes);
  activity_.transfers.push_back(
      {echo ? Transfer::Kind::echo : Transfer::Kind::send, buffer, bytes});
}

Activity Recorder::finish() {
  for (const auto& [name, handle] : aside_) {
    const cl::Event event(handle, true);
    if (event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() <= CL_COMPLETE) continue;
    activity_.outlasting = name;
    event.wait();
  }
  for (std::size_t i = 0; i < events_.size(); ++i) {
    const cl::Event event(events_[i], true);
    Command& command = activity_.commands[i];
    if (const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(); status < 0) {
      failed(fmt::format("{} ended with {}", command.name, describe_cl_status(status)));
      continue;
    }
    const cl_ulong start = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    const cl_ulong end = event.getProfilingInfo<CL_PROFILING_COMMAND_END>();
    command.device_ms = static_cast<double>(static_cast<std::int64_t>(end - start)) / 1e6;
  }
  return std::move(activity_);
}

Recording::Recording(Detail detail) : recorder_(std::make_unique<Recorder>(detail)) {
  Recorder::set_active(recorder_.get());
}

Recording::~Recording() { Recorder::set_active(nullptr); }

std::string Recording::failure() const { return recorder_->failure(); }

Activity Recording::stop() {
  Recorder::set_active(nullptr);
  return recorder_->finish();
}

}  // namespace oclperf

#include "harness/measure/paced_frames.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <future>
#include <thread>

#include "harness/measure/proof.hpp"
#include "harness/measure/row_failure.hpp"
#include "harness/measure/verify.hpp"
#include "harness/support/stopwatch.hpp"

namespace oclperf {
namespace {

double resident_bytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// Two contents take turns, so that a frame which is stale or skipped is wrong.
Contents contents_of(std::size_t frame) {
  return frame % 2 == 0 ? Contents::timed : Contents::checked;
}

/// Judges one frame at a time on a thread of its own, so that no frame waits for it.
class FrameChecker {
 public:
  explicit FrameChecker(WorkloadData& data)
      : data_(data), outputs_(data.layout().allocate(Role::output)) {}

  [[nodiscard]] bool is_free() const {
    return !verdict_.valid() ||
           verdict_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  /// Takes the outputs out of `host`, and leaves other buffers there.
  void begin(std::size_t frame, HostBuffers& host, const std::vector<Object>& results) {
    finish();
    for (const std::size_t i : data_.declaration().with_role(Role::output))
      std::swap(outputs_[i], host[i]);
    frame_ = frame;
    verdict_ = std::async(std::launch::async, [=, this] {
      const WithoutOpenCl on_the_cpu;
      return judge_outputs(data_, contents_of(frame), outputs_, results);
    });
  }

  void finish() {
    if (!verdict_.valid()) return;
    const Verdict verdict = verdict_.get();
    if (!verdict.passed())
      throw RowFailure(Status::inaccurate, fmt::format("in frame {}, {}", frame_, verdict.failure));
  }

 private:
  WorkloadData& data_;
  HostBuffers outputs_;
  std::size_t frame_ = 0;
  std::future<Verdict> verdict_;
};

}  // namespace

void run_paced_frames(const Context& context, WorkloadData& data, const Impl& impl, Pace pace,
                      const SoakReport& report) {
  DeviceBuffers on_device(context, data, impl);
  std::array<HostBuffers, 2> hosts;
  for (std::size_t frame = 0; frame < hosts.size(); ++frame) {
    hosts[frame] = data.layout().allocate(Role::output, data.inputs(contents_of(frame)));
    on_device.poison(data.expected(contents_of(frame)), Poison::first, hosts[frame]);
    on_device.call_with_transfers(hosts[frame]);
  }
  FrameChecker checker(data);
  SoakedRow part;
  const auto send_part = [&] {
    part.memory_bytes = {resident_bytes()};
    report(std::exchange(part, {}));
  };
  const Stopwatch clock;
  double reported_s = 0;
  for (std::size_t frame = 0; frame < pace.frames() && clock.elapsed_s() < pace.duration_s + 1;
       ++frame) {
    const double due_s = static_cast<double>(frame) / pace.fps;
    std::this_thread::sleep_for(std::chrono::duration<double>(due_s - clock.elapsed_s()));
    const Call call = on_device.call_with_transfers(hosts[frame % 2]);
    part.latencies_ms.push_back(static_cast<float>(clock.elapsed_ms() - 1000 * due_s));
    if (!call.activity.used_device())
      throw RowFailure(Status::fallback, fallback_message(call.activity));
    if (checker.is_free()) {
      checker.begin(frame, hosts[frame % 2], on_device.results());
      ++part.checked_frames;
    }
    if (clock.elapsed_s() < reported_s + 1) continue;
    reported_s = clock.elapsed_s();
    send_part();
  }
  send_part();
  checker.finish();
}

}  // namespace oclperf

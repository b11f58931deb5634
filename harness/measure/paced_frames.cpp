#include "harness/measure/paced_frames.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <condition_variable>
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

/// Wakes one waiting thread, which sleeps and does not spin: a CPU device needs every core.
class Signal {
 public:
  void release() {
    const std::lock_guard lock(mutex_);
    set_ = true;
    changed_.notify_one();
  }

  void acquire() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return std::exchange(set_, false); });
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool set_ = false;
};

/// Judges one frame at a time on a thread of its own, so that no frame waits for it. It keeps that
/// thread, since OpenCV holds memory for each that has called it.
class FrameChecker {
 public:
  explicit FrameChecker(WorkloadData& data)
      : data_(data), outputs_(data.layout().allocate(Role::output)), thread_([this] {
          const WithoutOpenCl on_the_cpu;
          for (given_.acquire(); task_.valid(); given_.acquire()) std::exchange(task_, {})();
        }) {}
  FrameChecker(const FrameChecker&) = delete;
  FrameChecker& operator=(const FrameChecker&) = delete;
  ~FrameChecker() {
    if (verdict_.valid()) verdict_.wait();
    given_.release();  // with no task
    thread_.join();
  }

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
    task_ = std::packaged_task<Verdict()>(
        [=, this] { return judge_outputs(data_, contents_of(frame), outputs_, results); });
    verdict_ = task_.get_future();
    given_.release();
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
  std::packaged_task<Verdict()> task_;
  std::future<Verdict> verdict_;
  Signal given_;
  std::thread thread_;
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

#include "harness/device/ceilings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <opencv2/core.hpp>

#include "harness/device/launch.hpp"
#include "harness/device/memory.hpp"
#include "harness/device/timestamps.hpp"
#include "harness/device/trace.hpp"
#include "harness/stats/descriptive.hpp"
#include "harness/support/stopwatch.hpp"

namespace oclperf {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;
constexpr int row_bytes = 16384;
constexpr int chains = 8;
constexpr int unrolled = 16;

// The copy wraps around `used` rows, so that one launch of one length can have any working set.
constexpr KernelSource ceilings_source = R"(
#define IMAGE(T, n) global T* restrict n, int n##_step, int n##_offset, int n##_cols, int n##_rows

kernel void oclperf_empty(void) {}

kernel void oclperf_copy(IMAGE(const uint4, src), IMAGE(uint4, dst), uint used) {
  const size_t at = (uint)get_global_id(1) % used * get_global_size(0) + get_global_id(0);
  dst[at] = src[at];
}

kernel void oclperf_multiply(IMAGE(LANES, dst), float one, int passes) {
  LANES x[CHAINS], sum = 0;
  #pragma unroll
  for (int i = 0; i < CHAINS; ++i) x[i] = dst[get_global_id(0)] + (float)i;
  for (int pass = 0; pass < passes; ++pass) {
    #pragma unroll
    for (int i = 0; i < CHAINS * UNROLLED; ++i) x[i % CHAINS] = x[i % CHAINS] * one + 1.0f;
  }
  #pragma unroll
  for (int i = 0; i < CHAINS; ++i) sum += x[i] - (float)i;
  dst[get_global_id(0)] = sum;
})";

template <class Sample>
double least_of(int tries, Sample sample) {
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < tries; ++i) least = std::min(least, sample());
  return least;
}

class CeilingProbes {
 public:
  explicit CeilingProbes(const Context& context)
      : context_(context),
        lanes_(device_traits().is_cpu ? 16 : 1),
        options_(fmt::format("-DLANES={} -DCHAINS={} -DUNROLLED={}",
                             lanes_ == 1 ? "float" : "float16", chains, unrolled)) {}

  void launches(Ceilings& ceilings) const {
    Kernel empty(ceilings_source, "oclperf_empty", options_);
    const auto launch = [&] { empty({{1, 1}, {1, 1}}); };
    std::vector<double> by_events;
    std::vector<double> by_clock;
    for (const Stopwatch watch;
         by_clock.size() < 3 || (by_clock.size() < 50 && watch.elapsed_ms() < 200);) {
      by_events.push_back(device_ms(launch));
      by_clock.push_back(wall_ms(launch));
    }
    ceilings.launch_kernel_ms = stats::median(by_events);
    ceilings.launch_wall_ms = stats::median(by_clock);
  }

  void memory(Ceilings& ceilings) const {
    // The reported cache is no bound: an H100 reports 4 MB of its 50.
    const DeviceInfo& device = context_.device();
    const std::uint64_t wanted = std::clamp(
        2 * device.cache_bytes, (device.is_gpu() ? 512 : 64) * mebibyte, 1024 * mebibyte);
    const auto rows = static_cast<int>(
        std::min({wanted, device.max_allocation_bytes, device.memory_bytes / 8}) / row_bytes);
    const cv::UMat from = allocate_on_device({row_bytes, rows}, CV_8UC1);
    const cv::UMat to = allocate_on_device({row_bytes, rows}, CV_8UC1);
    fill_bytes(from, 90);
    fill_bytes(to, 0);
    Kernel copy(ceilings_source, "oclperf_copy", options_);
    const auto copy_ms = [&](int used, int tries) {
      return least_of(tries, [&] {
        return device_ms([&] {
          copy({{row_bytes / 16, rows}, {256, 1}}, reads(from), writes(to), used);
        });
      });
    };
    const double far_ms = copy_ms(rows, 5);
    ceilings.copy_gb_per_s = 2.0 * rows * row_bytes / far_ms / 1e6;
    cv::Mat first_rows(16, row_bytes, CV_8UC1);
    download(to, first_rows);
    require_all(first_rows, 90, "copy");
    require_true_times([&] {
      copy({{row_bytes / 16, rows}, {256, 1}}, reads(from), writes(to), rows);
    });
    for (int used = rows / 2; used >= 16 && ceilings.cache_bytes == 0; used = used * 5 / 6) {
      if (copy_ms(used, 2) < far_ms / 1.25) ceilings.cache_bytes = 2.0 * used * row_bytes;
    }
  }

  void arithmetic(Ceilings& ceilings) const {
    const int items = context_.device().compute_units * (lanes_ == 1 ? 4096 : 256);
    const cv::UMat sums = allocate_on_device({items * lanes_, 1}, CV_32FC1);
    Kernel multiply(ceilings_source, "oclperf_multiply", options_);
    int passes = 1;
    const auto once = [&] {
      fill_bytes(sums, 0);
      return device_ms([&] { multiply({{items, 1}, {64, 1}}, writes(sums), 1.0F, passes); });
    };
    // Long enough to hide the launch, and short enough for floats to count exactly.
    while (once() < 2 && passes < 1 << 16) passes *= 4;
    ceilings.fp32_gflops = 2.0 * chains * unrolled * passes * sums.cols / least_of(3, once) / 1e6;
    cv::Mat counted(sums.size(), sums.type());
    download(sums, counted);
    require_all(counted, 1.0 * chains * unrolled * passes, "arithmetic");
  }

  void transfers(Ceilings& ceilings) const {
    const cv::Size size(row_bytes, 16 * mebibyte / row_bytes);
    const cv::UMat device = allocate_on_device(size, CV_8UC1);
    const auto rates = [&](cv::Mat host) {
      host = 1;
      const auto rate = [&](auto move) {
        return size.area() / least_of(3, [&] { return wall_ms(move); }) / 1e6;
      };
      const double up = rate([&] { upload(host, device); });
      return std::pair(up, rate([&] { download(device, host); }));
    };
    std::tie(ceilings.upload_gb_per_s, ceilings.download_gb_per_s) = rates(cv::Mat(size, CV_8UC1));
    const PinnedImage pinned(size, CV_8UC1);
    std::tie(ceilings.pinned_upload_gb_per_s, ceilings.pinned_download_gb_per_s) =
        rates(pinned.mat());
  }

 private:
  static void require_all(const cv::Mat& values, double expected, const char* kernel) {
    if (cv::countNonZero(values != expected) == 0) return;
    throw std::runtime_error(fmt::format("the {} kernel gave a wrong result", kernel));
  }

  template <class Work>
  [[nodiscard]] double wall_ms(Work work) const {
    const Stopwatch watch;
    work();
    context_.finish();
    return watch.elapsed_ms();
  }

  template <class Launch>
  [[nodiscard]] TwoClocks timed(Launch launch, double* waited_ms = nullptr) const {
    context_.finish();
    Recording recording(Detail::times);
    const Stopwatch watch;
    launch();
    const double wait_ms = wall_ms([] {});
    const double whole_ms = watch.elapsed_ms();
    if (waited_ms != nullptr) *waited_ms = std::min(*waited_ms, wait_ms);
    return {recording.stop().commands.at(0).device_ms, whole_ms};
  }

  template <class Launch>
  [[nodiscard]] double device_ms(Launch launch) const {
    return std::max(timed(launch).events_ms, 1e-6);
  }

  /// For a long kernel: only that shows a timer that runs slow, since the host does wait for it.
  template <class Launch>
  void require_true_times(Launch launch) const {
    double waited_ms = std::numeric_limits<double>::infinity();
    std::array<TwoClocks, 5> samples;
    for (TwoClocks& sample : samples) sample = timed(launch, &waited_ms);
    const double step_ms = static_cast<double>(context_.device().timer_resolution_ns) / 1e6;
    std::string cause = why_false(samples, step_ms);
    const double longest_ms = std::ranges::max(samples, {}, &TwoClocks::events_ms).events_ms;
    if (cause.empty() && 10 * (longest_ms + step_ms) < waited_ms) {
      cause =
          fmt::format("the device claims {:.3g} ms for a copy that the host waited {:.3g} ms for",
                      longest_ms, waited_ms);
    }
    if (cause.empty()) return;
    throw std::runtime_error("the driver's timestamps cannot be true: " + cause +
                             ". Doubt every kernel time, and go by the gpu phase");
  }

  const Context& context_;
  int lanes_;
  std::string options_;
};

}  // namespace

Ceilings measure_ceilings(const Context& context) {
  const CeilingProbes probes(context);
  Ceilings ceilings;
  probes.arithmetic(ceilings);  // first, since it also raises the clocks
  probes.memory(ceilings);
  probes.launches(ceilings);
  probes.transfers(ceilings);
  return ceilings;
}

}  // namespace oclperf

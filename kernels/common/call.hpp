// One call of a library function: it goes to a launcher, and from there to OpenCV if no kernel
// takes its arguments.
#pragma once

#include <functional>
#include <oclperf/kernels.hpp>
#include <span>

#include "kernels/common/device.hpp"
#include "kernels/common/launch.hpp"
#include "kernels/common/options.hpp"
#include "kernels/common/tuning.hpp"

namespace oclperf::kernels {

/// Thrown by a launcher that has no kernel for its arguments.
struct Declined {
  const char* reason;
};

inline void require(bool condition, const char* reason) {
  if (!condition) throw Declined{reason};
}

/// Constant, replicate, reflect, wrap or reflect101, without BORDER_ISOLATED.
inline bool is_plain_border(int border) {
  return border >= cv::BORDER_CONSTANT && border <= cv::BORDER_REFLECT_101;
}

/// OpenCV's filters refuse to wrap.
inline void require_filter_border(int border) {
  border &= ~cv::BORDER_ISOLATED;
  require(is_plain_border(border) && border != cv::BORDER_WRAP,
          "our filters do not have this border");
}

constexpr int divide_up(int value, int divisor) { return (value + divisor - 1) / divisor; }

/// The local memory of common/tile.clh, for a square window and 4 by `rows` results a work-item.
inline std::size_t tile_bytes(cv::Size group, int rows, int taps, int planes) {
  const std::size_t quads = group.width + 2 * divide_up(taps / 2, 4);
  return quads * (group.height * rows + taps - 1) * planes * 4 * sizeof(float);
}

/// `image`; or if `output` lies in the same buffer, the same region of a copy of that buffer.
cv::UMat apart_from(const cv::UMat& output, const cv::UMat& image);

/// How well an image fills a GPU. A small one leaves most of it idle, so that the latency of one
/// work-item is the kernel's time, and work-items should be short. On an H100, 640x480 is small and
/// 1080p medium. On a CPU every image is large.
enum class Load { small, medium, large };

class Call {
 public:
  Call(cv::UMat source, cv::OutputArray destination);

  /// Creates the output. From then on `src` does not share its memory.
  cv::UMat output(cv::Size size, int type);

  /// Looks for the call in the tuning file, by the benchmark's case and axes.
  void identify(const char* case_name, std::initializer_list<AxisValue> arguments = {});

  /// The same for a row whose size and type are not those of `src`.
  void identify(const char* case_name, cv::Size size, int type,
                std::initializer_list<AxisValue> arguments);

  /// `usual`, unless a search or the tuning file gives another of `candidates`.
  int tunable(const char* name, int usual, std::initializer_list<int> candidates);

  /// Whether a search or the tuning file gives one of these. A row that has two kernels keeps the
  /// one that it was tuned with.
  [[nodiscard]] bool is_tuned(std::initializer_list<const char*> names) const;

  /// Whether common/instructions.clh uses NVIDIA's instructions, or the portable ones beside them.
  bool uses_ptx();

  /// The GPU's generation if so, and else 0.
  int ptx_generation() { return uses_ptx() ? limits.nvidia_generation : 0; }

  [[nodiscard]] Load load(cv::Size size) const;
  [[nodiscard]] Load load() const { return load(src.size()); }

  /// The value for that load of the source.
  template <class Value>
  [[nodiscard]] Value by_load(Value small, Value medium, Value large) const {
    return load() == Load::small ? small : load() == Load::medium ? medium : large;
  }

  /// Halves the height of a work-group, and then its width, until the device takes it.
  [[nodiscard]] cv::Size fitted(cv::Size group) const;

  /// Builds the kernel on first use, and enqueues it. `options` is the kernel's struct of them.
  template <class Options, class... Args>
  void launch(std::string_view source, const char* name, const Options& options, Grid grid,
              const Args&... args) {
    Macros macros;
    options.define(macros);
    Launch launch(device_->kernel(source, name, macros.text()), limits, grid);
    (launch.add(args), ...);
    launch.enqueue();
  }

  /// An image of ints that stays this thread's until its next call. `slot` is 0 or 1.
  [[nodiscard]] Scratch scratch(std::size_t slot, cv::Size size) const {
    return {*device_, slot, size};
  }

  [[nodiscard]] Counters counters() const { return Counters(*device_); }

 private:
  std::shared_ptr<Device> device_ = Device::current();
  cv::OutputArray destination_;
  std::shared_ptr<const TuningTable> table_;
  const ParameterValues* tuned_ = nullptr;

 public:
  cv::UMat src;
  DeviceLimits limits = device_->limits();  ///< lowered if a built kernel cannot meet them
};

using Launcher = std::function<void(Call&)>;
using Fallback = std::function<void(cv::InputArray)>;

/// Runs `native`; or if that declines or fails, or the images are not on a device, `opencv` with
/// the source. Without a fallback it throws NoKernel.
void dispatch(cv::InputArray src, cv::OutputArray dst, const Launcher& native,
              const Fallback& opencv = {});

/// The same for a function whose result is no image on the device.
void dispatch(cv::InputArray src, const Launcher& native, const Fallback& opencv);

}  // namespace oclperf::kernels

#include "harness/device/busy_kernel.hpp"

#include <algorithm>
#include <opencv2/core/ocl.hpp>

#include "harness/device/cl.hpp"
#include "harness/device/launch.hpp"
#include "harness/support/stopwatch.hpp"

// The linker routes the plain name through the trace; this one goes straight to the loader.
extern "C" decltype(clEnqueueNDRangeKernel) __real_clEnqueueNDRangeKernel;

namespace oclperf {
namespace {

// A xorshift never reaches zero, which a compiler cannot tell: the store keeps the loop alive.
constexpr KernelSource busy_source = R"(
kernel void oclperf_busy(global uint* never, uint steps) {
  uint x = steps;
  for (uint i = 0; i < steps; ++i) {
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
  }
  if (x == 0) *never = x;
})";

cl_int enqueue_busy(cl_command_queue queue, cl_kernel kernel) {
  const std::size_t one = 1;
  return __real_clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, 0, nullptr, nullptr);
}

/// OpenCV keeps it with its context.
struct BusyKernel : cv::ocl::Context::UserContext {
  /// The host must enqueue the next command before this kernel ends, so it is lengthened until it
  /// takes four whole launches. The host's clock tells that, as a driver's timestamps may be false.
  BusyKernel() {
    kernel.setArg(0, sizeof(cl_mem), nullptr);
    const double launch_ms = least_wall_ms(1);
    for (;; usual_steps += usual_steps / 2) {
      usual_ms = least_wall_ms(usual_steps) - launch_ms;
      if (usual_ms >= 4 * launch_ms || usual_steps >= 1U << 16) break;
    }
  }

  void stretch(cl_uint times) {
    stretched = times;
    kernel.setArg(1, usual_steps * times);
  }

  double least_wall_ms(cl_uint steps) {
    const cl::CommandQueue queue = shared_queue();
    kernel.setArg(1, steps);
    std::array<double, 9> samples_ms{};
    for (double& ms : samples_ms) {
      const Stopwatch watch;
      if (const cl_int status = enqueue_busy(queue(), kernel()); status != CL_SUCCESS) {
        throw cl::Error(status, "clEnqueueNDRangeKernel for oclperf_busy");
      }
      queue.finish();
      ms = watch.elapsed_ms();
    }
    return std::ranges::min(samples_ms);
  }

  cl::Kernel kernel{static_cast<cl_kernel>(Kernel(busy_source, "oclperf_busy", "").handle()), true};
  cl_uint usual_steps = 64;
  double usual_ms = 0;
  cl_uint stretched = 1;
};

thread_local BusyKernel* active_busy_kernel = nullptr;

}  // namespace

KeepDeviceBusy::KeepDeviceBusy(bool wanted) {
  if (!wanted) return;
  cv::ocl::Context& context = cv::ocl::Context::getDefault();
  if (!context.getUserContext<BusyKernel>()) context.setUserContext(std::make_shared<BusyKernel>());
  context.getUserContext<BusyKernel>()->stretch(1);
  active_busy_kernel = context.getUserContext<BusyKernel>().get();
}

KeepDeviceBusy::~KeepDeviceBusy() { active_busy_kernel = nullptr; }

int KeepDeviceBusy::behind_it(void* queue, const std::function<int()>& enqueue) {
  BusyKernel* busy = active_busy_kernel;
  if (busy == nullptr) return enqueue();
  // A queue of another context refuses the kernel, and its command then meets an idle device.
  enqueue_busy(static_cast<cl_command_queue>(queue), busy->kernel());
  const Stopwatch watch;
  const int status = enqueue();
  // Some take far longer to enqueue, as when the driver must first upload a new table of weights.
  // They would miss the kernel on a slow host and not on a fast one.
  constexpr cl_uint most_stretch = 8;
  if (watch.elapsed_ms() > busy->usual_ms * busy->stretched / 2 && busy->stretched < most_stretch) {
    busy->stretch(2 * busy->stretched);
  }
  return status;
}

}  // namespace oclperf

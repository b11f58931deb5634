// Checks and times one way of doing a workload with NPP.
#pragma once

#include <cstdio>
#include <string>

#include "npp_check.hpp"
#include "npp_clock.hpp"
#include "npp_results.hpp"

namespace peer {

/// Of every workload; the program sets it once, from its arguments.
inline NppiSize size{};
inline constexpr NppiPoint origin{0, 0};
inline constexpr NppiBorderType border = NPP_BORDER_REPLICATE;

/// As oclperf names it.
template <class T>
std::string workload(const std::string& name, const Image<T>& src, const std::string& axes = "") {
  return name + "/size=" + std::to_string(size.width) + "x" + std::to_string(size.height) +
         "/type=" + (std::is_integral_v<T> ? "8UC" : "32FC") + std::to_string(src.channels) + axes;
}

/// NPP's function for an image of one, three or four channels.
#define BY_CHANNELS(image, name) \
  ((image).channels == 1 ? name##_C1R_Ctx : (image).channels == 3 ? name##_C3R_Ctx : name##_C4R_Ctx)

class Bench {
 public:
  Bench() {
    cudaDeviceProp device{};
    require(cudaGetDeviceProperties(&device, 0));
    context.hStream = clock.stream;
    context.nMultiProcessorCount = device.multiProcessorCount;
    context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
    context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
    context.nSharedMemPerBlock = device.sharedMemPerBlock;
    context.nCudaDevAttrComputeCapabilityMajor = device.major;
    context.nCudaDevAttrComputeCapabilityMinor = device.minor;
  }

  /// Adds a trial of `call`, which writes `result`. One that is refused, is wrong or waits has no
  /// times.
  template <class T>
  void time(const std::string& workload, const std::string& function, const Image<T>& result,
            const Expected& expected, const std::function<NppStatus()>& call) {
    Trial trial{workload, function, layout};
    result.poison();
    const NppStatus status = call();
    require(cudaDeviceSynchronize());
    std::string fault = status < NPP_SUCCESS ? "NPP's status is " + std::to_string(status)
                                             : fault_of(result, expected, trial);
    try {
      if (fault.empty()) trial.ms = {clock.median_ms(call, false), clock.median_ms(call, true)};
    } catch (const WaitsForDevice& reason) {
      fault = reason.what();
    }
    if (fault.empty()) {
      trial.check = expected.meaning == Meaning::same ? Check::same : Check::near;
    } else {
      std::fprintf(stderr, "npp: %s by %s, %s, gets no time: %s\n", workload.c_str(),
                   function.c_str(), name_of(layout), fault.c_str());
    }
    trials.push_back(trial);
  }

  Clock clock;
  NppStreamContext context{};
  Layout layout = Layout::pitched;  ///< of the images being timed
  std::vector<Trial> trials;

 private:
  /// Empty if the result is right. It records the error in `trial`.
  template <class T>
  static std::string fault_of(const Image<T>& result, const Expected& expected, Trial& trial) {
    trial.tolerance = expected.tolerance;
    trial.error = largest_error(result, expected.pixels);
    if (trial.error > trial.tolerance) {
      return "it is off by " + text_of(trial.error) + ", and the tolerance is " +
             text_of(trial.tolerance);
    }
    return can_fail(result, expected) ? "" : "its check also passes a wrong result";
  }
};

}  // namespace peer

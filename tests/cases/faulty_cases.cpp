// Cases that go wrong in each of the ways that the harness must notice.

#include <opencv2/imgproc.hpp>

#include "harness/case/perftest.hpp"
#include "harness/device/cl.hpp"
#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"

namespace oclperf {
namespace {

Axis small() { return sizes({"96x80"}); }

/// The whole buffer around a region of interest.
cv::UMat parent_of(cv::UMat region) { return region.adjustROI(9, 9, 9, 9); }

PERFTEST(Invert, small(), types(CV_8UC1)) {
  auto src = test.input(uniform(0, 256));
  auto dst = test.output(exact());
  auto scratch = test.temp(test.shape());
  auto calls = test.state([] { return 0; });
  const auto invert = [=](auto& m) { cv::bitwise_not(m[src], m[dst]); };
  test.opencv(invert);
  test.impl("idle", [](auto&) {});
  test.impl("stale", [=](auto& m) {
    if (m[calls]++ == 0) cv::bitwise_not(m[src], m[scratch]);
    m[scratch].copyTo(m[dst]);
  });
  test.impl("unwritten", [=](auto& m) {
    const cv::Range rows(0, m[src].rows - 1);
    cv::bitwise_not(m[src].rowRange(rows), m[dst].rowRange(rows));
  });
  test.impl("vandal", [=](auto& m) {
    invert(m);
    m[src](cv::Rect(5, 6, 8, 1)).setTo(0);
  });
  test.impl("spill", [=](auto& m) {
    parent_of(m[dst]).row(0).setTo(0);
    invert(m);
  });
  test.impl("realloc", [=](auto& m) {
    m[dst] = cv::UMat();
    invert(m);
  });
  test.impl("throws", [](auto&) { throw std::runtime_error("=out of ideas"); });
}

/// Every pixel may be an outlier, so only the poison can tell that one was not written.
PERFTEST(Lenient, small(), types(CV_8UC1)) {
  auto src = test.input(uniform(0, 256));
  auto dst = test.output(exact().outliers(1));
  test.cpu([=](auto& m) { m[src].copyTo(m[dst]); });
  test.impl("wrong", [=](auto& m) { cv::bitwise_xor(m[src], cv::Scalar(0x80), m[dst]); });
  test.impl("unwritten", [=](auto& m) { m[src].colRange(0, 95).copyTo(m[dst].colRange(0, 95)); });
}

/// Wrong in every impl, and marked as known where `mark` names this platform and status.
PERFTEST(Excused, small(), types(CV_8UC1), axis("mark", "fits", "platform", "status", "none")) {
  const auto mark = test.get<std::string>("mark");
  test.known({"A title",
              {mark == "platform" ? "NVIDIA" : "Portable"},
              {mark == "status" ? Status::crashed : Status::inaccurate}},
             mark != "none");
  auto src = test.input(uniform(0, 256));
  auto dst = test.output(exact());
  const auto copy = [=](auto& m) { m[src].copyTo(m[dst]); };
  test.reference([=](auto& m) { m[dst].setTo(0); });
  test.opencv(copy);
  test.native(copy);
}

/// Its fastest candidate does nothing, and its next fastest is right.
PERFTEST(Tunable, small(), types(CV_8UC1)) {
  auto src = test.input(uniform(0, 256));
  auto dst = test.output(exact());
  test.cpu([=](auto& m) { cv::bitwise_not(m[src], m[dst]); });
  test.native([=](auto& m) {
    const int repeats = tunable("repeats", 200, {0, 1});
    if (repeats == 0) m[src].copyTo(m[dst]);
    for (int i = 0; i < repeats; ++i) cv::bitwise_not(m[src], m[dst]);
  });
}

/// It writes only to the first output that it was ever given, which a stream has three more of.
PERFTEST(OneAtATime, small(), types(CV_8UC1)) {
  auto src = test.input(uniform(0, 256));
  auto dst = test.output(exact());
  test.cpu([=](auto& m) { m[src].copyTo(m[dst]); });
  test.native([=, first = std::make_shared<cv::UMat>()](auto& m) {
    if (first->empty()) *first = m[dst];
    m[src].copyTo(*first);
  });
}

/// Only for Oclgrind: it writes past the end of its buffer.
PERFTEST(Overrun, small(), types(CV_8UC1)) {
  static constexpr KernelSource source =
      "kernel void overrun(global uchar* p, int step, int offset, int cols, int rows) {"
      "  p[step * rows + 65536] = 0; }";
  auto dst = test.output(exact());
  test.cpu([=](auto& m) { m[dst].setTo(0); });
  test.native([=](auto& m) { Kernel(source, "overrun", "")({{1, 1}, {1, 1}}, writes(m[dst])); });
}

/// The device only copies; the host takes the sum.
PERFTEST(SumOnHost, small(), types(CV_8UC1)) {
  auto src = test.input(uniform(0, 256));
  auto copy = test.temp(test.shape());
  auto sum = test.result<cv::Scalar>(exact());
  test.cpu([=](auto& m) { m[sum] = cv::sum(m[src]); });
  test.native([=](auto& m) {
    m[src].copyTo(m[copy]);
    m[sum] = cv::sum(m[copy].getMat(cv::ACCESS_READ));
  });
  test.impl("by_kernel", [=](auto& m) {
    cv::bitwise_or(m[src], m[src], m[copy]);
    m[sum] = cv::sum(m[copy].getMat(cv::ACCESS_READ));
  });
}

/// Its work is on a queue of its own, for which only one impl waits.
PERFTEST(SideQueue, small(), types(CV_32FC1)) {
  static constexpr KernelSource source =
      "kernel void slow_copy(global float* from, global float* to) {"
      "  volatile int spin = 0; while (spin < 20000) ++spin;"
      "  to[get_global_id(0)] = from[get_global_id(0)]; }";
  auto src = test.input(uniform(0, 256));
  auto dst = test.output(exact());
  auto queue = test.state([] {
    return cl::CommandQueue(shared_queue().getInfo<CL_QUEUE_CONTEXT>(), CL_QUEUE_PROFILING_ENABLE);
  });
  const auto start = [=](DeviceSide& m) {
    cl::Kernel kernel(static_cast<cl_kernel>(Kernel(source, "slow_copy", "").handle()), true);
    kernel.setArg(0, cl::Buffer(static_cast<cl_mem>(m[src].handle(cv::ACCESS_READ)), true));
    kernel.setArg(1, cl::Buffer(static_cast<cl_mem>(m[dst].handle(cv::ACCESS_WRITE)), true));
    m[queue].enqueueNDRangeKernel(kernel, {}, m[src].total());
    m[queue].flush();
  };
  test.cpu([=](auto& m) { m[src].copyTo(m[dst]); });
  test.impl("leaves", start);
  test.impl("waits", [=](auto& m) {
    start(m);
    m[queue].finish();
  });
}

/// Right on its usual values. `uniform` says nothing of others, and `pixels` says that they count.
PERFTEST(Narrow, small(), types(CV_8UC1), axis("generator", "uniform", "pixels")) {
  auto src = test.input(test.get<std::string>("generator") == "uniform" ? uniform(0, 100)
                                                                        : pixels(0, 100));
  auto dst = test.output(exact());
  test.cpu([=](auto& m) { m[src].copyTo(m[dst]); });
  test.native([=](auto& m) { cv::min(m[src], 127, m[dst]); });
}

/// The conversion runs on the device, the filter on the host.
PERFTEST(FloatBilateral, small(), types(CV_8UC1)) {
  auto src = test.input(uniform(0, 256));
  auto floats = test.temp(test.shape().with_depth(CV_32F));
  auto dst = test.output(near(1e-3), test.shape().with_depth(CV_32F));
  test.opencv([=](auto& m) {
    m[src].convertTo(m[floats], CV_32F);
    cv::bilateralFilter(m[floats], m[dst], 5, 50, 50);
  });
}

}  // namespace
}  // namespace oclperf

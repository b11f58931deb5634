// What the harness adds to a `gpu` sample: one empty kernel, timed by the harness and by a bare
// enqueue-and-finish loop in turns. It uses the first device of OCL_ICD_VENDORS.

#include <fmt/core.h>

#include "harness/case/perftest.hpp"
#include "harness/device/cl.hpp"
#include "harness/device/launch.hpp"
#include "harness/measure/row_measurer.hpp"
#include "harness/stats/descriptive.hpp"

// The linker routes the plain name through the trace; this one goes straight to the loader.
extern "C" decltype(clEnqueueNDRangeKernel) __real_clEnqueueNDRangeKernel;

namespace oclperf {
namespace {

constexpr int turns = 25;
constexpr int samples = 400;
constexpr KernelSource source =
    "kernel void mark(global uchar* cell, int step, int offset, int cols, int rows) { *cell = 7; }";

/// It pays for the whole way of a native impl: the kernel's lookup, its arguments and the trace.
PERFTEST(Mark, sizes({"1x1"}), types(CV_8UC1)) {
  auto dst = test.output(exact());
  test.cpu([=](auto& m) { m[dst].setTo(7); });
  test.native([=](auto& m) { Kernel(source, "mark", "")({{1, 1}, {1, 1}}, writes(m[dst])); });
}

double bare_median_ms(const cl::CommandQueue& queue, const cl::Kernel& kernel) {
  const std::array<std::size_t, 2> one{1, 1};
  return stats::median(StoppingRule{samples}.collect([&] {
    const Stopwatch watch;
    __real_clEnqueueNDRangeKernel(queue(), kernel(), 2, nullptr, one.data(), one.data(), 0, nullptr,
                                  nullptr);
    clFinish(queue());
    return watch.elapsed_ms();
  }));
}

void compare() {
  const Context context(0);
  Settings settings;
  settings.iters = samples;
  RowMeasurer measurer(context, settings);
  const Workload workload{Registry::declared().find("Mark"), {"1x1", "8UC1", "0"}};

  // The bare loop has a queue of its own, without profiling.
  const auto bare_context = shared_queue().getInfo<CL_QUEUE_CONTEXT>();
  const cl::CommandQueue queue(bare_context);
  cl::Kernel kernel(cl::Program(bare_context, std::string(source), true), "mark");
  const cl::Buffer cell(bare_context, CL_MEM_READ_WRITE, 1);
  kernel.setArg(0, cell);
  for (cl_uint i = 1; i <= 4; ++i) kernel.setArg(i, 0);

  std::vector<double> bare_ms;
  std::vector<double> harness_ms;
  for (int turn = 0; turn < turns; ++turn) {
    bare_ms.push_back(bare_median_ms(queue, kernel));
    const Row row = measurer.measure(workload, "native");
    if (row.status != Status::ok) throw std::runtime_error(row.message);
    harness_ms.push_back(*row.median_ms(phase::gpu));
  }
  fmt::print("{}: bare {:.4f} ms, harness {:.4f} ms, added {:.4f} ms\n", context.device().name,
             stats::median(bare_ms), stats::median(harness_ms),
             stats::median(harness_ms) - stats::median(bare_ms));
}

}  // namespace
}  // namespace oclperf

int main() { oclperf::compare(); }

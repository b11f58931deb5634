// HarrisResponse and Unsharp with a further impl for each of Halide's schedules. The harness times
// and checks them as it does any other, on its own buffers and queue.

#include <HalideRuntimeOpenCL.h>
#include <dlfcn.h>

#include <oclperf/perftest.hpp>
#include <opencv2/core/ocl.hpp>

#include "harness/device/cl.hpp"
#include "schedules.hpp"

using Pipeline = int(halide_buffer_t*, halide_buffer_t*);

extern "C" {
#define DECLARE(w, h, a, d) Pipeline harris_##w##_##h##_##a##_##d, unsharp_##w##_##h##_##a##_##d;
HALIDE_TILES(DECLARE)

/// Halide asks without `create` only to clean up at exit, when OpenCV may be gone.
int halide_acquire_cl_context(void* /*user*/, cl_context* context, cl_command_queue* queue,
                              bool create) {
  *context = create ? static_cast<cl_context>(cv::ocl::Context::getDefault().ptr()) : nullptr;
  *queue = create ? static_cast<cl_command_queue>(cv::ocl::Queue::getDefault().ptr()) : nullptr;
  return 0;
}

int halide_release_cl_context(void* /*user*/) { return 0; }

/// The linker routes these names through the harness's trace.
void* halide_opencl_get_symbol(void* /*user*/, const char* name) {
#define TRACED(function) \
  if (std::string_view(name) == #function) return reinterpret_cast<void*>(function);
  TRACED(clEnqueueNDRangeKernel)
  TRACED(clBuildProgram)
  return dlsym(RTLD_DEFAULT, name);
}
}

namespace oclperf {
namespace {

/// A continuous image of `planes` planes, as Halide sees it.
class Wrapped {
 public:
  Wrapped(const cv::UMat& image, int planes, cv::AccessFlag access)
      : shape_{{{0, image.cols, 1},
                {0, image.rows / planes, image.cols},
                {0, planes, image.cols * (image.rows / planes)}}} {
    buffer_.type = halide_type_of<float>();
    buffer_.dimensions = 3;
    buffer_.dim = shape_.data();
    halide_opencl_wrap_cl_mem(nullptr, &buffer_,
                              reinterpret_cast<std::uintptr_t>(image.handle(access)));
  }
  Wrapped(const Wrapped&) = delete;
  Wrapped& operator=(const Wrapped&) = delete;
  ~Wrapped() { halide_opencl_detach_cl_mem(nullptr, &buffer_); }
  halide_buffer_t* get() { return &buffer_; }

 private:
  std::array<halide_dimension_t, 3> shape_;
  halide_buffer_t buffer_{};
};

void add_schedule(Test& test, const std::string& name, Pipeline* pipeline, int planes_out) {
  test.require(test.get<int>("roi") == 0 && std::min(test.size().width, test.size().height) >= 128,
               "Halide's schedules take whole images with sides of 128 or more");
  test.impl("halide_" + name, [=](DeviceSide& m) {
    Wrapped src(m[Image{0}], 3, cv::ACCESS_READ);
    Wrapped dst(m[Image{1}], planes_out, cv::ACCESS_WRITE);
    if (pipeline(src.get(), dst.get()) != 0) throw std::runtime_error("Halide's pipeline failed");
  });
}

PERFTEST(HarrisPeers, family::pipelines, sizes({"4000x4000"}), types(CV_32FC1)) {
  Registry::declared().at("HarrisResponse").body(test);
#define HARRIS(w, h, a, d) \
  add_schedule(test, #w "x" #h "_" #a "x" #d, harris_##w##_##h##_##a##_##d, 1);
  HALIDE_TILES(HARRIS)
}

PERFTEST(UnsharpPeers, family::pipelines, sizes({"4000x4000"}), types(CV_32FC1)) {
  Registry::declared().at("Unsharp").body(test);
#define UNSHARP(w, h, a, d) \
  add_schedule(test, #w "x" #h "_" #a "x" #d, unsharp_##w##_##h##_##a##_##d, 3);
  HALIDE_TILES(UNSHARP)
}

}  // namespace
}  // namespace oclperf

#include "harness/device/launch.hpp"

#include <climits>
#include <map>
#include <opencv2/core/ocl.hpp>
#include <tuple>

#include "harness/device/cl.hpp"
#include "harness/support/errors.hpp"

namespace oclperf {
namespace {

/// Intel's CPU runtime forgets a kernel's program once that is released, so both are kept.
struct Built {
  cl::Program program;
  cl::Kernel kernel;
};

/// The kernels built for one context; OpenCV keeps it with that context.
struct KernelCache : cv::ocl::Context::UserContext {
  using Key = std::tuple<const char*, std::string, std::string>;
  std::map<Key, Built> kernels;
  DeviceTraits traits{};
};

int nvidia_generation(const cv::ocl::Device& device) {
  if (!device.isExtensionSupported("cl_nv_device_attribute_query")) return 0;
  const cl::Device handle(static_cast<cl_device_id>(device.ptr()), true);
  return static_cast<int>(handle.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>());
}

KernelCache& cache() {
  cv::ocl::Context& context = cv::ocl::Context::getDefault();
  auto found = context.getUserContext<KernelCache>();
  if (!found) {
    found = std::make_shared<KernelCache>();
    const cv::ocl::Device& device = context.device(0);
    found->traits = {device.type() == cv::ocl::Device::TYPE_CPU,
                     device.isNVidia(),
                     device.doubleFPConfig() != 0,
                     device.maxComputeUnits(),
                     device.maxWorkGroupSize(),
                     device.localMemSize(),
                     nvidia_generation(device)};
    context.setUserContext(found);
  }
  return *found;
}

Built build(KernelSource source, const std::string& name, const std::string& options) {
  const cl::Program program(shared_queue().getInfo<CL_QUEUE_CONTEXT>(), std::string(source));
  program.build(options.c_str());
  return {program, {program, name.c_str()}};
}

void check(cl_int status, const char* call) {
  if (status != CL_SUCCESS) throw cl::Error(status, call);
}

}  // namespace

Kernel::Kernel(KernelSource source, std::string_view name, std::string_view options) {
  auto& kernels = cache().kernels;
  const KernelCache::Key key(source.data(), name, options);
  auto found = kernels.find(key);
  if (found == kernels.end()) {
    found = kernels.emplace(key, build(source, std::get<1>(key), std::get<2>(key))).first;
  }
  handle_ = found->second.kernel();
}

void Kernel::add(const ImageArg& argument) {
  const cv::UMat& image = argument.image;
  if (image.u->size > INT_MAX) throw Unsupported("our kernels address at most 2 GiB an image");
  const void* buffer = image.handle(argument.access);
  add_bytes(&buffer, sizeof buffer);
  for (const int value :
       {static_cast<int>(image.step[0]), static_cast<int>(image.offset), image.cols, image.rows}) {
    add(value);
  }
}

void Kernel::add_bytes(const void* value, std::size_t size) {
  check(clSetKernelArg(static_cast<cl_kernel>(handle_), next_argument_++, size, value),
        "clSetKernelArg");
}

void Kernel::enqueue(Grid grid) {
  using Extent = std::array<std::size_t, 2>;
  const auto extent = [](int x, int y) {
    return Extent{static_cast<std::size_t>(x), static_cast<std::size_t>(y)};
  };
  const auto [width, height] = grid.group;
  const Extent local = extent(width, height);
  const Extent global = extent(divide_up(grid.items.width, width) * width,
                               divide_up(grid.items.height, height) * height);
  check(clEnqueueNDRangeKernel(static_cast<cl_command_queue>(cv::ocl::Queue::getDefault().ptr()),
                               static_cast<cl_kernel>(handle_), 2, nullptr, global.data(),
                               local.data(), 0, nullptr, nullptr),
        "clEnqueueNDRangeKernel");
}

DeviceTraits device_traits() { return cache().traits; }

}  // namespace oclperf

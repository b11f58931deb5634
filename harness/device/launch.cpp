#include "harness/device/launch.hpp"

#include <climits>
#include <opencv2/core/ocl.hpp>

#include "harness/device/cl.hpp"
#include "harness/support/errors.hpp"
#include "kernels/common/device.hpp"

namespace oclperf {
namespace {

void check(cl_int status, const char* call) {
  if (status != CL_SUCCESS) throw cl::Error(status, call);
}

}  // namespace

Kernel::Kernel(KernelSource source, std::string_view name, std::string_view options)
    : handle_(kernels::Device::current()->kernel(source, name, options).handle.get()) {}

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

DeviceTraits device_traits() {
  const kernels::DeviceLimits limits = kernels::Device::current()->limits();
  return {limits.is_cpu,
          limits.is_nvidia,
          limits.has_doubles,
          limits.compute_units,
          static_cast<std::size_t>(limits.largest_group),
          limits.local_memory_bytes,
          limits.nvidia_generation};
}

}  // namespace oclperf

#include "kernels/common/device.hpp"

#include <CL/cl_ext.h>

#include <algorithm>
#include <opencv2/core/ocl.hpp>

#include "kernels/common/program_cache.hpp"

namespace oclperf::kernels {
namespace {

struct DevicesOfContext : cv::ocl::Context::UserContext {
  std::map<void*, std::shared_ptr<Device>> devices;
};

template <class Value>
Value device_value(cl_device_id device, cl_device_info name) {
  Value value{};
  clGetDeviceInfo(device, name, sizeof value, &value, nullptr);
  return value;
}

}  // namespace

void check_status(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  throw DriverError(
      cv::format("%s failed with %s (%d)", call, cv::ocl::getOpenCLErrorString(status), status));
}

std::shared_ptr<Device> Device::current() {
  static std::mutex mutex;
  const cv::ocl::OpenCLExecutionContext& bound = cv::ocl::OpenCLExecutionContext::getCurrent();
  cv::ocl::Context& context = bound.getContext();
  void* id = bound.getDevice().ptr();

  const std::lock_guard lock(mutex);
  auto all = context.getUserContext<DevicesOfContext>();
  if (!all) context.setUserContext(all = std::make_shared<DevicesOfContext>());
  std::shared_ptr<Device>& device = all->devices[id];
  if (!device)
    device = std::make_shared<Device>(static_cast<cl_context>(context.ptr()),
                                      static_cast<cl_device_id>(id));
  return device;
}

Device::Device(cl_context context, cl_device_id id) : context_(context), id_(id) {
  constexpr cl_uint nvidia = 0x10DE;
  limits_.is_cpu = device_value<cl_device_type>(id, CL_DEVICE_TYPE) == CL_DEVICE_TYPE_CPU;
  limits_.is_nvidia =
      device_value<cl_uint>(id, CL_DEVICE_VENDOR_ID) == nvidia &&
      info(CL_DEVICE_EXTENSIONS).find("cl_nv_device_attribute_query") != std::string::npos;
  limits_.is_intel_cpu_runtime =
      limits_.is_cpu &&
      info(CL_DEVICE_EXTENSIONS).find("cl_intel_vec_len_hint") != std::string::npos;
  limits_.has_doubles = device_value<cl_device_fp_config>(id, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
  limits_.compute_units =
      std::max(static_cast<int>(device_value<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS)), 1);
  // A work-group may be one long row, so the limit of its first side counts too.
  const auto sides = device_value<std::array<std::size_t, 16>>(id, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  limits_.largest_group =
      static_cast<int>(std::min({device_value<std::size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                                 sides[0], std::size_t{1} << 20}));
  limits_.local_memory_bytes = device_value<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE);
  if (limits_.is_nvidia)
    limits_.nvidia_generation =
        static_cast<int>(device_value<cl_uint>(id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV));
}

std::string Device::info(cl_device_info name) const {
  std::size_t size = 0;
  clGetDeviceInfo(id_, name, 0, nullptr, &size);
  std::string text(size, '\0');
  clGetDeviceInfo(id_, name, size, text.data(), nullptr);
  // Drivers pad their names with spaces.
  constexpr std::string_view padding(" \t\n\0", 4);
  text.erase(text.find_last_not_of(padding) + 1);
  return text.erase(0, text.find_first_not_of(padding));
}

BuiltKernel& Device::kernel(std::string_view source, std::string_view name,
                            std::string_view options) {
  std::unique_lock lock(mutex_);
  const auto found = kernels_.try_emplace(Key(source.data(), name, options)).first;
  lock.unlock();  // other threads go on while this one builds

  BuiltKernel& kernel = found->second;
  const std::lock_guard building(kernel.mutex);
  if (!kernel.build_failure.empty()) throw DriverError(kernel.build_failure);
  if (!kernel.handle) build(kernel, source, found->first);
  return kernel;
}

void Device::build(BuiltKernel& kernel, std::string_view source, const Key& key) const try {
  const std::string driver =
      info(CL_DEVICE_NAME) + '\n' + info(CL_DEVICE_VERSION) + '\n' + info(CL_DRIVER_VERSION);
  kernel.program = build_program({context_, id_, driver, source, std::get<2>(key)});
  cl_int status = CL_SUCCESS;
  cl_kernel handle = clCreateKernel(kernel.program.get(), std::get<1>(key).c_str(), &status);
  check_status(status, "clCreateKernel");
  kernel.handle.reset(handle, clReleaseKernel);

  auto group = static_cast<std::size_t>(limits_.largest_group);
  cl_ulong local_bytes = 0;
  // NVIDIA's figure is not known to bound what it launches, and the defaults were measured there.
  if (!limits_.is_nvidia)
    clGetKernelWorkGroupInfo(handle, id_, CL_KERNEL_WORK_GROUP_SIZE, sizeof group, &group, nullptr);
  clGetKernelWorkGroupInfo(handle, id_, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes,
                           nullptr);
  kernel.largest_group = std::min(static_cast<int>(group), limits_.largest_group);
  kernel.local_memory_bytes = local_bytes;
} catch (const DriverError& error) {
  kernel.build_failure = error.what();
  throw;
}

std::shared_ptr<const TuningTable> Device::tuning() const {
  const std::lock_guard lock(mutex_);
  return tuning_;
}

void Device::set_tuning(std::shared_ptr<const TuningTable> table) {
  const std::lock_guard lock(mutex_);
  tuning_ = std::move(table);
}

}  // namespace oclperf::kernels

#include "harness/device/context.hpp"

#include <fmt/format.h>

#include <oclperf/kernels.hpp>
#include <opencv2/core.hpp>
#include <opencv2/core/ocl.hpp>

#include "harness/device/cl.hpp"
#include "harness/device/cl_errors.hpp"
#include "harness/device/trace.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

std::vector<cl::Device> all_devices() {
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::vector<cl::Device> all;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    all.insert(all.end(), devices.begin(), devices.end());
  }
  return all;
}

/// A simulator such as Oclgrind claims every type at once; it is no GPU.
std::string type_name(cl_device_type type) {
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return "cpu";
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return "gpu";
  return (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? "accelerator" : "other";
}

template <class Value>
bool ask_extension(const cl::Device& device, const char* extension, cl_device_info what,
                   Value& value) {
  return device.getInfo<CL_DEVICE_EXTENSIONS>().find(extension) != std::string::npos &&
         clGetDeviceInfo(device(), what, sizeof value, &value, nullptr) == CL_SUCCESS;
}

/// By cl_khr_pci_bus_info, or a vendor's older query.
std::optional<unsigned> pci_bus_of(const cl::Device& device) {
  cl_device_pci_bus_info_khr pci{};
  if (ask_extension(device, "cl_khr_pci_bus_info", CL_DEVICE_PCI_BUS_INFO_KHR, pci))
    return pci.pci_bus;
  constexpr cl_device_info nvidia_bus = 0x4008;
  if (cl_uint bus = 0; ask_extension(device, "cl_nv_device_attribute_query", nvidia_bus, bus))
    return bus;
  // cl_device_topology_amd, which ends in bus, device, function
  std::array<cl_uchar, 24> topology{};
  if (ask_extension(device, "cl_amd_device_attribute_query", CL_DEVICE_TOPOLOGY_AMD, topology))
    return topology[21];
  return std::nullopt;
}

std::string card_id(const cl::Device& device) {
  std::array<cl_uchar, CL_UUID_SIZE_KHR> uuid{};
  if (ask_extension(device, "cl_khr_device_uuid", CL_DEVICE_UUID_KHR, uuid) &&
      uuid != decltype(uuid){}) {
    return fmt::format("uuid:{:02x}", fmt::join(uuid, ""));
  }
  const auto bus = pci_bus_of(device);
  return bus ? fmt::format("pci:{:02x}", *bus) : "";
}

DeviceInfo info_of(const cl::Device& device, int index) {
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  DeviceInfo info;
  info.name = trim(device.getInfo<CL_DEVICE_NAME>());
  info.type = type_name(device.getInfo<CL_DEVICE_TYPE>());
  info.vendor = trim(device.getInfo<CL_DEVICE_VENDOR>());
  info.version = trim(device.getInfo<CL_DEVICE_VERSION>());
  info.platform = trim(platform.getInfo<CL_PLATFORM_NAME>());
  info.platform_version = one_line(platform.getInfo<CL_PLATFORM_VERSION>());
  info.driver_version = trim(device.getInfo<CL_DRIVER_VERSION>());
  info.index_in_driver = index;
  info.compute_units = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
  info.clock_mhz = static_cast<int>(device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>());
  info.memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
  info.max_allocation_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
  info.local_memory_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
  info.cache_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>();
  info.timer_resolution_ns = device.getInfo<CL_DEVICE_PROFILING_TIMER_RESOLUTION>();
  info.unified_memory = device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_TRUE;
  info.fp64 = device.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos;
  if (info.type != "cpu") info.card_id = card_id(device);
  return info;
}

}  // namespace

cl::CommandQueue shared_queue() {
  return cl::CommandQueue(static_cast<cl_command_queue>(cv::ocl::Queue::getDefault().ptr()), true);
}

std::vector<DeviceInfo> visible_devices() {
  std::vector<DeviceInfo> infos;
  for (const cl::Device& device : all_devices()) {
    infos.push_back(info_of(device, static_cast<int>(infos.size())));
  }
  return infos;
}

Context::Context(int index) try {
  trace_opencv();
  // A program from a binary has no source to hash, and no names of its parameters.
  kernels::set_cache_folder({});
  const auto devices = all_devices();
  if (index >= std::ssize(devices)) throw DeviceError("its driver no longer lists it");
  const cl::Device& device = devices[index];
  device_ = info_of(device, index);
  pci_bus_ = pci_bus_of(device);
  has_images_ = device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_TRUE;
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  const cl::Context context(device);

  // `create` takes over one reference to each.
  clRetainContext(context());
  clRetainDevice(device());
  const auto plain = cv::ocl::OpenCLExecutionContext::create(platform.getInfo<CL_PLATFORM_NAME>(),
                                                             platform(), context(), device());
  // OpenCV gives a queue without a handle if the driver refuses one.
  const cv::ocl::Queue& profiling = plain.getQueue().getProfilingQueue();
  has_profiling_ = profiling.ptr() != nullptr;
  (has_profiling_ ? plain.cloneWithNewQueue(profiling) : plain).bind();
  cv::ocl::setUseOpenCL(true);
  if (!cv::ocl::useOpenCL()) throw DeviceError("OpenCV will not use it");
  queue_ = cv::ocl::Queue::getDefault().ptr();
} catch (const std::exception& error) {
  throw DeviceError("cannot open the device: " + describe(error));
}

void Context::finish() const {
  const cl_int status = clFinish(static_cast<cl_command_queue>(queue_));
  if (status != CL_SUCCESS) throw cl::Error(status, "clFinish");
}

void Context::probe() const {
  constexpr int mark = 20130501;
  const cv::ocl::ProgramSource source(
      "kernel void oclperf_probe(global int* cell, int mark) { *cell = mark; }");
  cv::UMat cell;
  cv::Mat(1, 1, CV_32SC1, cv::Scalar(0)).copyTo(cell);

  Recording recording(Detail::counts);
  cv::ocl::Kernel kernel("oclperf_probe", source);
  std::size_t one = 1;
  if (!kernel.empty()) {
    kernel.args(cv::ocl::KernelArg::PtrWriteOnly(cell), mark).run(1, &one, nullptr, true);
  }
  finish();
  const Activity activity = recording.stop();
  if (!activity.failure.empty()) throw std::runtime_error(activity.failure);

  cv::Mat written;
  cell.copyTo(written);
  if (written.at<int>(0) != mark) throw std::runtime_error("a one-line kernel gave a wrong result");
  if (activity.launches != 1) {
    throw DeviceError("OpenCV's OpenCL calls cannot be traced, so no row could prove its work");
  }
}

WithoutOpenCl::WithoutOpenCl() : was_on_(cv::ocl::useOpenCL()) { cv::ocl::setUseOpenCL(false); }

WithoutOpenCl::~WithoutOpenCl() { cv::ocl::setUseOpenCL(was_on_); }

}  // namespace oclperf

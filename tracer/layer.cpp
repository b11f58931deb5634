// The two ways into a program. As a layer of the OpenCL loader, the tracer sees every call. Where
// the loader has no layers, it stands in for the loader: in OPENCV_OPENCL_RUNTIME, or in
// LD_PRELOAD. It is linked with the loader, so whatever it does not export is found there.

#include <CL/cl_layer.h>
#include <dlfcn.h>

#include "harness/device/watch.hpp"
#include "tracer/further_hooks.hpp"
#include "tracer/process.hpp"

/// What the tracer calls, and does not follow.
// clang-format off
#define USED_CALLS(X) \
  X(clGetDeviceInfo) X(clGetEventInfo) X(clGetEventProfilingInfo) X(clGetImageInfo) \
  X(clGetKernelInfo) X(clGetMemObjectInfo) X(clGetProgramBuildInfo) X(clGetProgramInfo) \
  X(clReleaseEvent) X(clRetainEvent)
// clang-format on

namespace {

cl_icd_dispatch below_layer{};
cl_icd_dispatch layer{};

cl_icd_dispatch loaders_functions() {
  cl_icd_dispatch table{};
#define LOOK_UP(name) table.name = reinterpret_cast<decltype(table.name)>(dlsym(RTLD_NEXT, #name));
  TRACED_CALLS(LOOK_UP) FURTHER_CALLS(LOOK_UP) USED_CALLS(LOOK_UP) return table;
}

}  // namespace

/// A loader sets up its layers before there is any object to call a hook with. Once it has, a call
/// that came the other way goes past the layer, and so is counted once.
const cl_icd_dispatch& oclperf::watch::next() {
  static const cl_icd_dispatch table =
      below_layer.clFinish != nullptr ? below_layer : loaders_functions();
  return table;
}

cl_int clGetLayerInfo(cl_layer_info what, size_t room, void* value, size_t* size) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (what != CL_LAYER_API_VERSION || (value != nullptr && room < sizeof version))
    return CL_INVALID_VALUE;
  if (value != nullptr) std::memcpy(value, &version, sizeof version);
  if (size != nullptr) *size = sizeof version;
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* below, cl_uint* own_entries,
                   const cl_icd_dispatch** own) {
  *own_entries = std::min<cl_uint>(entries, sizeof layer / sizeof layer.clFinish);
  if (below_layer.clFinish == nullptr) {  // a process may hold two loaders
    std::memcpy(&below_layer, below, *own_entries * sizeof layer.clFinish);
    layer = below_layer;
#define INSTALL(name) layer.name = name;
    TRACED_CALLS(INSTALL) FURTHER_CALLS(INSTALL)
  }
  *own = &layer;
  oclperf::trace::Process::current();  // so that a program which only looks for a device is seen
  return CL_SUCCESS;
}

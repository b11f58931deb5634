#include "tracer/further_hooks.hpp"

#include "harness/device/watch.hpp"
#include "tracer/process.hpp"

namespace {

namespace trace = oclperf::trace;
using oclperf::watch::Call;
using oclperf::watch::next;

std::size_t bytes_of(cl_mem image, const size_t* region) {
  std::size_t element_bytes = 0;
  next().clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof element_bytes, &element_bytes,
                        nullptr);
  return element_bytes * region[0] * region[1] * region[2];
}

/// `create(true)` asks for profiling. Where the driver refuses that, the queue has no kernel times.
template <class Create>
cl_command_queue profiling_queue(cl_device_id device, Create create) {
  cl_command_queue queue = create(true);
  if (queue == nullptr) queue = create(false);
  if (queue == nullptr) return queue;
  std::array<char, 256> name{};
  next().clGetDeviceInfo(device, CL_DEVICE_NAME, name.size() - 1, name.data(), nullptr);
  trace::Process::current().write({.kind = trace::EventKind::queue}, name.data());
  return queue;
}

}  // namespace

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* status) {
  return profiling_queue(device, [&](bool profiling) {
    return next().clCreateCommandQueue(
        context, device, properties | (profiling ? CL_QUEUE_PROFILING_ENABLE : 0), status);
  });
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties* properties,
                                                    cl_int* status) {
  std::vector<cl_queue_properties> list{CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE};
  for (const auto* pair = properties; pair != nullptr && *pair != 0; pair += 2) {
    if (pair[0] == CL_QUEUE_PROPERTIES) {
      list[1] |= pair[1];
    } else {
      list.insert(list.end(), pair, pair + 2);
    }
  }
  list.push_back(0);
  return profiling_queue(device, [&](bool profiling) {
    return next().clCreateCommandQueueWithProperties(context, device,
                                                     profiling ? list.data() : properties, status);
  });
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                     const cl_image_desc* description, void* data, cl_int* status) {
  const Call call("clCreateImage");
  cl_mem image = next().clCreateImage(context, flags, format, description, data, status);
  if (image == nullptr || description->buffer != nullptr) return image;  // a view of a buffer
  std::size_t bytes = 0;
  next().clGetMemObjectInfo(image, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
  call.allocated(image, bytes, data != nullptr);
  return image;
}

cl_int clReleaseMemObject(cl_mem buffer) {
  // Before the call, after which another thread may be given the same handle.
  trace::Process::current().write(
      {.kind = trace::EventKind::release, .handle = reinterpret_cast<std::uintptr_t>(buffer)}, "");
  return next().clReleaseMemObject(buffer);
}

cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
  const Call call("clWaitForEvents");
  const cl_int status = next().clWaitForEvents(count, events);
  if (call.succeeded(status)) call.waited();
  return status;
}

cl_int clCompileProgram(cl_program program, cl_uint device_count, const cl_device_id* devices,
                        const char* options, cl_uint header_count, const cl_program* headers,
                        const char** header_names, void(CL_CALLBACK* notify)(cl_program, void*),
                        void* user_data) {
  const Call call("clCompileProgram");
  const cl_int status =
      next().clCompileProgram(program, device_count, devices, options, header_count, headers,
                              header_names, notify, user_data);
  call.built(program, status);
  return status;
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                     const cl_event* waits, cl_event* event) {
  return Call("clEnqueueTask").command(queue, kernel, "", event, [&](cl_event* out) {
    return next().clEnqueueTask(queue, kernel, wait_count, waits, out);
  });
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                          const size_t* to_origin, const size_t* region, cl_uint wait_count,
                          const cl_event* waits, cl_event* event) {
  return Call("clEnqueueCopyImage").command(queue, nullptr, "(copy)", event, [&](cl_event* out) {
    return next().clEnqueueCopyImage(queue, from, to, from_origin, to_origin, region, wait_count,
                                     waits, out);
  });
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                  const size_t* from_origin, const size_t* region, size_t to_offset,
                                  cl_uint wait_count, const cl_event* waits, cl_event* event) {
  return Call("clEnqueueCopyImageToBuffer")
      .command(queue, nullptr, "(copy)", event, [&](cl_event* out) {
        return next().clEnqueueCopyImageToBuffer(queue, from, to, from_origin, region, to_offset,
                                                 wait_count, waits, out);
      });
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          const size_t* origin, const size_t* region, size_t step, size_t slice,
                          void* data, cl_uint wait_count, const cl_event* waits, cl_event* event) {
  const Call call("clEnqueueReadImage");
  const cl_int status = next().clEnqueueReadImage(queue, image, blocking, origin, region, step,
                                                  slice, data, wait_count, waits, event);
  if (call.succeeded(status)) call.fetched(image, bytes_of(image, region), nullptr, blocking);
  return status;
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                           const size_t* origin, const size_t* region, size_t step, size_t slice,
                           const void* data, cl_uint wait_count, const cl_event* waits,
                           cl_event* event) {
  const Call call("clEnqueueWriteImage");
  const cl_int status = next().clEnqueueWriteImage(queue, image, blocking, origin, region, step,
                                                   slice, data, wait_count, waits, event);
  if (call.succeeded(status)) call.sent(image, bytes_of(image, region), nullptr, blocking);
  return status;
}

void* clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                        const size_t* origin, const size_t* region, size_t* step, size_t* slice,
                        cl_uint wait_count, const cl_event* waits, cl_event* event,
                        cl_int* status) {
  const Call call("clEnqueueMapImage");
  void* data = next().clEnqueueMapImage(queue, image, blocking, flags, origin, region, step, slice,
                                        wait_count, waits, event, status);
  if (data != nullptr) call.mapped(image, flags, bytes_of(image, region), data, blocking);
  return data;
}

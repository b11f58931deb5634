// An OpenCL driver (an ICD) that is PoCL but for the fault that OCLPERF_TEST_FAULT names:
//
//   delay    sleeps 100 ms on the host before each launch
//   hiccup   the same before every 25th launch
//   slow     runs it twice, and reports the time of both: a kernel that is twice as slow
//   stall    the same, with 20 ms between the two
//   skip     reports a launch as done without running it
//   corrupt  runs it, then damages some of the bytes that it wrote
//   refuse   fails it with CL_OUT_OF_RESOURCES
//   lose     the same; and from then on, while the file OCLPERF_TEST_GONE lasts, every launch fails
//   poison   runs it; the next launch of another kernel in this process then crashes
//   crash    aborts in it
//   hang     never returns from it
//   babble   the same, printing without end, beside a child process
//   build    fails every build
//   nomem    fails to allocate 100 kB or more
//   mismap   shows one wrong byte in a buffer that is mapped for reading
//   unprofiled   refuses a queue with profiling
//   reverse, inflate, shrink   gives timestamps that run backwards, far too fast or far too slowly
//
// OCLPERF_TEST_PAD, as `KERNEL=STEPS KERNEL=STEPS`, does nothing else than to build those kernels
// with that many steps of idle arithmetic at their start. OCLPERF_TEST_DRIVER names another library
// than PoCL's to wrap. With OCLPERF_TEST_GPU the device calls itself a GPU, and
// OCLPERF_TEST_LOCAL_BYTES is the local memory that it claims. With OCLPERF_TEST_BARE it has
// neither doubles nor images.
//
// OCLPERF_TEST_NVML makes it an NVIDIA card, whose NVML is fake_nvml.cpp.
// OCLPERF_TEST_SQRT_FACTOR does nothing else than to multiply the results of native_sqrt.
//
// OCLPERF_TEST_KERNEL limits a launch's fault to kernels with that text in their name.
// OCLPERF_TEST_AT moves a crash or a hang from the launch to that kernel's `build`, to the `read`
// after it, to the `start` of a context, or to the `exit` of a process that had one.
// OCLPERF_TEST_NTH gives the fault only at that opportunity, counted over all processes in the file
// OCLPERF_TEST_COUNTER.

#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "fake_nvml.hpp"

namespace {

cl_icd_dispatch wrapped;
bool launched_aim = false;
std::set<cl_mem> buffers;
std::map<cl_kernel, std::map<cl_uint, cl_mem>> buffer_arguments;
std::map<cl_event, cl_event> first_halves;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void* value,
                   size_t* size) {
  const auto answer = [&](const std::string& bytes) {
    if (size != nullptr) *size = bytes.size();
    if (value != nullptr) std::memcpy(value, bytes.data(), std::min(room, bytes.size()));
    return CL_SUCCESS;
  };
  if (!variable("OCLPERF_TEST_NVML").empty()) {
    if (name == CL_DEVICE_VENDOR) return answer(std::string("NVIDIA") + '\0');
    if (name == CL_DEVICE_EXTENSIONS) return answer(std::string("cl_khr_device_uuid") + '\0');
    if (name == CL_DEVICE_UUID_KHR) return answer("0123456789:;<=>?");
  }
  if (!variable("OCLPERF_TEST_BARE").empty()) {
    if (name == CL_DEVICE_EXTENSIONS) return answer(std::string(1, 0));
    if (name == CL_DEVICE_DOUBLE_FP_CONFIG) return answer(std::string(8, 0));
    if (name == CL_DEVICE_IMAGE_SUPPORT) return answer(std::string(4, 0));
  }
  const cl_int status = wrapped.clGetDeviceInfo(device, name, room, value, size);
  if (name == CL_DEVICE_TYPE && value != nullptr && !variable("OCLPERF_TEST_GPU").empty())
    *static_cast<cl_device_type*>(value) = CL_DEVICE_TYPE_GPU;
  if (const std::string bytes = variable("OCLPERF_TEST_LOCAL_BYTES");
      name == CL_DEVICE_LOCAL_MEM_SIZE && value != nullptr && !bytes.empty())
    *static_cast<cl_ulong*>(value) = std::stoul(bytes);
  return status;
}

cl_command_queue create_queue(cl_context context, cl_device_id device,
                              cl_command_queue_properties properties, cl_int* status) {
  if ((properties & CL_QUEUE_PROFILING_ENABLE) == 0 ||
      variable("OCLPERF_TEST_FAULT") != "unprofiled")
    return wrapped.clCreateCommandQueue(context, device, properties, status);
  if (status != nullptr) *status = CL_INVALID_QUEUE_PROPERTIES;
  return nullptr;
}

void* map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                 size_t offset, size_t bytes, cl_uint wait_count, const cl_event* waits,
                 cl_event* event, cl_int* status) {
  void* data = wrapped.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, bytes, wait_count,
                                          waits, event, status);
  if (data != nullptr && flags == CL_MAP_READ && variable("OCLPERF_TEST_FAULT") == "mismap")
    *static_cast<char*>(data) ^= 1;
  return data;
}

bool is_aimed_at(const std::string& text) {
  return text.find(variable("OCLPERF_TEST_KERNEL")) != std::string::npos;
}

bool is_its_turn() {
  const std::string nth = variable("OCLPERF_TEST_NTH");
  if (nth.empty()) return true;
  const int file =
      open(variable("OCLPERF_TEST_COUNTER").c_str(), O_WRONLY | O_CREAT | O_APPEND, 0666);
  const bool turn = write(file, ".", 1) == 1 && lseek(file, 0, SEEK_CUR) == std::stol(nth);
  close(file);
  return turn;
}

/// Crashes or hangs if that is due at this place; else returns the fault that is, if any.
std::string fault_at(const std::string& place, bool aimed = true) {
  const std::string at = variable("OCLPERF_TEST_AT");
  if (!aimed || place != (at.empty() ? "launch" : at) || !is_its_turn()) return "";
  std::string fault = variable("OCLPERF_TEST_FAULT");
  if (fault == "crash") {
    std::fputs("the faulty driver gives up\n", stderr);
    std::abort();
  }
  if (fault == "babble" && fork() > 0) {
    for (;;) std::fputs("the faulty driver babbles on and on\n", stderr);
  }
  while (fault == "hang" || fault == "babble") pause();
  return fault;
}

std::string fault_for(cl_kernel kernel) {
  static bool poisoned = false;
  std::array<char, 256> name{};
  wrapped.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
  launched_aim = is_aimed_at(name.data());
  if (poisoned && !launched_aim) std::abort();
  const std::string gone = variable("OCLPERF_TEST_GONE");
  if (access(gone.c_str(), F_OK) == 0) return "refuse";
  std::string fault = fault_at("launch", launched_aim);
  poisoned = poisoned || fault == "poison";
  if (fault == "lose" && !gone.empty()) close(creat(gone.c_str(), 0666));
  return fault == "lose" ? "refuse" : fault;
}

std::vector<unsigned char> contents(cl_command_queue queue, cl_mem buffer) {
  std::size_t size = 0;
  wrapped.clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, nullptr);
  std::vector<unsigned char> bytes(size);
  wrapped.clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, bytes.data(), 0, nullptr, nullptr);
  return bytes;
}

/// Flips a high bit in the first 64 bytes that differ from `before`.
void damage(cl_command_queue queue, cl_mem buffer, const std::vector<unsigned char>& before) {
  std::vector<unsigned char> bytes = contents(queue, buffer);
  for (std::size_t i = 0, flipped = 0; i < bytes.size() && flipped < 64; ++i) {
    if (bytes[i] == before[i]) continue;
    bytes[i] ^= 0x40;
    ++flipped;
  }
  wrapped.clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr,
                               nullptr);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host,
                     cl_int* status) {
  if (variable("OCLPERF_TEST_FAULT") == "nomem" && size >= 100000) {
    if (status != nullptr) *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return nullptr;
  }
  return *buffers.insert(wrapped.clCreateBuffer(context, flags, size, host, status)).first;
}

cl_int set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  cl_mem buffer = nullptr;
  if (size == sizeof(cl_mem) && value != nullptr) std::memcpy(&buffer, value, size);
  // The first argument starts a new list: a released kernel's address may be used again.
  if (index == 0) buffer_arguments[kernel].clear();
  if (buffer != nullptr && buffers.contains(buffer)) buffer_arguments[kernel][index] = buffer;
  return wrapped.clSetKernelArg(kernel, index, size, value);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
              const std::size_t* offset, const std::size_t* global, const std::size_t* local,
              cl_uint waits, const cl_event* wait_list, cl_event* event) {
  const std::string fault = fault_for(kernel);
  ++launches_so_far;
  if (fault == "refuse") return CL_OUT_OF_RESOURCES;
  if (fault == "skip") return wrapped.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  static int hiccups = 0;
  if (fault == "delay" || (fault == "hiccup" && ++hiccups % 25 == 0)) usleep(100000);
  cl_event first_half = nullptr;
  if (fault == "slow" || fault == "stall") {
    wrapped.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits,
                                   wait_list, event == nullptr ? nullptr : &first_half);
  }
  if (fault == "stall") {
    wrapped.clFinish(queue);
    usleep(20000);
  }
  std::map<cl_mem, std::vector<unsigned char>> before;
  if (fault == "corrupt") {
    for (const auto& [index, buffer] : buffer_arguments[kernel]) {
      before[buffer] = contents(queue, buffer);
    }
  }
  const cl_int status = wrapped.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                       local, waits, wait_list, event);
  for (const auto& [buffer, bytes] : before) damage(queue, buffer, bytes);
  if (first_half != nullptr) {
    wrapped.clRetainEvent(*event);  // so that no other event gets its address
    first_halves[*event] = first_half;
  }
  return status;
}

cl_int profile(cl_event event, cl_profiling_info what, std::size_t size, void* value,
               std::size_t* size_used) {
  if (what != CL_PROFILING_COMMAND_END && first_halves.contains(event)) event = first_halves[event];
  const cl_int status = wrapped.clGetEventProfilingInfo(event, what, size, value, size_used);
  if (value == nullptr) return status;
  auto& time = *static_cast<cl_ulong*>(value);
  const std::string fault = variable("OCLPERF_TEST_FAULT");
  if (fault == "reverse") time = ~time;
  if (fault == "inflate") time *= 10000;
  if (fault == "shrink") time /= 1000;
  return status;
}

cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, std::size_t offset,
                   std::size_t size, void* data, cl_uint waits, const cl_event* wait_list,
                   cl_event* event) {
  fault_at("read", launched_aim);
  return wrapped.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, data, waits, wait_list,
                                     event);
}

cl_context create_context(const cl_context_properties* properties, cl_uint count,
                          const cl_device_id* devices,
                          void (*notify)(const char*, const void*, std::size_t, void*), void* data,
                          cl_int* status) {
  fault_at("start");
  std::atexit([] { fault_at("exit"); });
  return wrapped.clCreateContext(properties, count, devices, notify, data, status);
}

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             void (*notify)(cl_program, void*), void* data) {
  if (variable("OCLPERF_TEST_FAULT") == "build") return CL_BUILD_PROGRAM_FAILURE;
  std::size_t size = 0;
  wrapped.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, nullptr, &size);
  std::string source(size, ' ');
  wrapped.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source.data(), nullptr);
  fault_at("build", is_aimed_at(source));
  return wrapped.clBuildProgram(program, count, devices, options, notify, data);
}

/// Each work-group's first item runs a xorshift, which never reaches zero.
std::string padded(std::string source) {
  std::istringstream wanted(variable("OCLPERF_TEST_PAD"));
  for (std::string name, steps; std::getline(wanted >> std::ws, name, '=') >> steps;) {
    for (std::size_t at = 0; (at = source.find("void " + name + "(", at)) != std::string::npos;) {
      at = source.find('{', at) + 1;
      source.insert(at,
                    "if (get_local_id(0) + get_local_id(1) == 0) { uint pad = get_group_id(0) + 1;"
                    " _Pragma(\"unroll 1\") for (int i = 0; i < " +
                        steps +
                        "; ++i) { pad ^= pad << 13; pad ^= pad >> 17; }"
                        " if (pad == 0) return; }");
    }
  }
  return source;
}

cl_program create_padded(cl_context context, cl_uint count, const char** texts,
                         const std::size_t* lengths, cl_int* status) {
  std::string source;
  for (cl_uint i = 0; i < count; ++i) {
    source.append(texts[i],
                  lengths != nullptr && lengths[i] > 0 ? lengths[i] : std::strlen(texts[i]));
  }
  source = padded(source);
  if (const std::string factor = variable("OCLPERF_TEST_SQRT_FACTOR"); !factor.empty())
    source.insert(0, "#undef native_sqrt\n#define native_sqrt " + factor + " * sqrt\n");
  const char* text = source.c_str();
  return wrapped.clCreateProgramWithSource(context, 1, &text, nullptr, status);
}

/// Every object of a driver starts with a pointer to the driver's one table of functions.
void patch(cl_platform_id platform) {
  cl_icd_dispatch* table = *reinterpret_cast<cl_icd_dispatch**>(platform);
  if (table->clEnqueueNDRangeKernel == launch || table->clCreateProgramWithSource == create_padded)
    return;
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(table) % getpagesize();
  mprotect(reinterpret_cast<char*>(table) - into_page, into_page + sizeof *table,
           PROT_READ | PROT_WRITE);
  wrapped = *table;
  if (!(variable("OCLPERF_TEST_PAD") + variable("OCLPERF_TEST_SQRT_FACTOR")).empty()) {
    table->clCreateProgramWithSource = create_padded;
    return;
  }
  table->clCreateBuffer = create_buffer;
  table->clSetKernelArg = set_argument;
  table->clGetDeviceInfo = device_info;
  table->clEnqueueMapBuffer = map_buffer;
  table->clCreateCommandQueue = create_queue;
  table->clEnqueueNDRangeKernel = launch;
  table->clBuildProgram = build;
  table->clEnqueueReadBuffer = read_buffer;
  table->clCreateContext = create_context;
  table->clGetEventProfilingInfo = profile;
}

void* from_wrapped(const char* name) {
  const std::string other = variable("OCLPERF_TEST_DRIVER");
  static void* const library =
      dlopen(other.empty() ? "libpocl.so.2" : other.c_str(), RTLD_NOW | RTLD_LOCAL);
  using Lookup = void* (*)(const char*);
  void* found = reinterpret_cast<Lookup>(dlsym(library, "clGetExtensionFunctionAddress"))(name);
  return found != nullptr ? found : dlsym(library, name);  // as loaders do, and NVIDIA's needs
}

cl_int platforms(cl_uint room, cl_platform_id* found, cl_uint* count) {
  const cl_int status = reinterpret_cast<decltype(&platforms)>(
      from_wrapped("clIcdGetPlatformIDsKHR"))(room, found, count);
  if (status == CL_SUCCESS && found != nullptr) patch(found[0]);
  return status;
}

}  // namespace

extern "C" void* clGetExtensionFunctionAddress(const char* name) {
  if (std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0) return reinterpret_cast<void*>(platforms);
  return from_wrapped(name);
}

// A program that uses OpenCL without OpenCV, for `oclperf trace` and for measuring what it costs:
//   oclperf_plain THREADS LAUNCHES [STEPS [crash|hang]]
// Each thread has a queue of its own. It prints the host's microseconds for a launch.

#include <unistd.h>

#include <CL/opencl.hpp>
#include <chrono>
#include <csignal>
#include <iostream>
#include <thread>

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv, argv + argc);
  const int launches = std::stoi(arguments.at(2));
  const int steps = argc > 3 ? std::stoi(arguments[3]) : 1;
  const cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  const cl::Program program(context, R"(kernel void step_on(global uint* x, int steps) {
      uint value = *x + 1;
      for (int i = 0; i < steps; ++i) value ^= (value << 13) + (value >> 7);
      *x = value;
    })",
                            true);
  const auto work = [&](bool prints) {
    const cl::CommandQueue queue(context);
    const cl::Buffer buffer(context, CL_MEM_READ_WRITE, 4096);
    cl::Kernel kernel(program, "step_on");
    kernel.setArg(0, buffer);
    kernel.setArg(1, steps);
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < launches; ++i) {
      queue.enqueueNDRangeKernel(kernel, cl::NullRange, 1);
      if (i % 100 == 0) queue.finish();
      if (i == 0) start = std::chrono::steady_clock::now();
    }
    std::array<char, 4096> result{};
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, result.size(), result.data());
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    if (prints) std::cout << time.count() / launches << std::endl;
  };
  std::vector<std::jthread> others;
  for (int i = 1; i < std::stoi(arguments.at(1)); ++i) others.emplace_back(work, false);
  others.clear();
  work(true);
  if (arguments.back() == "crash") std::raise(SIGKILL);
  if (arguments.back() == "hang") pause();
}

// A program that uses only the kernel library, as one that ships it would.
//
//   draws FIRST COUNT   so many random calls, from that seed on
//   threads CALLS       four threads share them: one with its own queue, one with its own context
//   cost                the host's time for a call on a small image, ours and OpenCV's
//   blur [TUNING]       one call, which tells its path
//
// It exits with 1 if a result is wrong.

#include <CL/cl.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <functional>
#include <oclperf/kernels.hpp>
#include <opencv2/core/ocl.hpp>
#include <thread>

#include "tests/library/draws.hpp"

namespace oclperf::test {
namespace {

int try_draws(int first, int count) {
  int native = 0;
  int wrong = 0;
  for (int seed = first; seed < first + count; ++seed) {
    const DrawOutcome outcome = try_draw(seed);
    native += outcome.native ? 1 : 0;
    if (outcome.failure.empty()) continue;
    ++wrong;
    std::printf("%d %s%s: %s\n", seed, outcome.function.c_str(), outcome.arguments.c_str(),
                outcome.failure.c_str());
  }
  std::printf("%d draws, %d native, %d wrong\n", count, native, wrong);
  return wrong;
}

struct Operation {
  const char* name;
  std::function<void(cv::InputArray, cv::OutputArray)> opencv;
  std::function<void(cv::InputArray, cv::OutputArray)> ours;
};

#define OPERATION(name, ...)                                            \
  Operation {                                                           \
#name, [](auto& src, auto& dst) { cv::name(src, dst, __VA_ARGS__); }, \
        [](auto& src, auto& dst) { kernels::name(src, dst, __VA_ARGS__); } \
  }

std::vector<Operation> operations() {
  return {OPERATION(GaussianBlur, cv::Size(5, 5), 0),
          OPERATION(integral, -1),
          OPERATION(erode, cv::Mat()),
          Operation{"equalizeHist", cv::equalizeHist, kernels::equalizeHist},
          OPERATION(warpAffine, cv::Matx23d(0.9, 0.2, 3, -0.2, 0.9, 1), cv::Size()),
          OPERATION(pyrDown, cv::Size())};
}

void bind_new_context() {
  auto* device = static_cast<cl_device_id>(cv::ocl::Device::getDefault().ptr());
  cl_platform_id platform = nullptr;
  clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, nullptr);
  std::array<char, 256> name{};
  clGetPlatformInfo(platform, CL_PLATFORM_NAME, name.size() - 1, name.data(), nullptr);
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cv::ocl::OpenCLExecutionContext::create(name.data(), platform, context, device).bind();
}

/// Each call's images are gone before the next, whose images may get their memory.
int call_from_thread(int number, int calls) {
  if (number == 3) bind_new_context();
  if (number == 2) cv::ocl::OpenCLExecutionContext::getCurrent().cloneWithNewQueue().bind();
  cv::RNG random(number + 1);
  const std::vector<Operation> all = operations();
  const kernels::NativeOnly ours;
  int wrong = 0;
  for (int i = 0; i < calls; ++i) {
    const Operation& operation = all[i % all.size()];
    cv::Mat image(40 + 8 * number, 64, CV_8UC1);
    random.fill(image, cv::RNG::UNIFORM, 0, 256);
    cv::UMat result;
    {
      cv::UMat src;
      image.copyTo(src);
      operation.ours(src, result);
    }
    cv::Mat expected;
    operation.opencv(image, expected);
    wrong += cv::norm(result.getMat(cv::ACCESS_READ), expected, cv::NORM_INF) > 1 ? 1 : 0;
  }
  return wrong;
}

int try_threads(int calls) {
  cv::setNumThreads(0);
  cv::ocl::Context::getDefault();
  std::atomic<int> wrong = 0;
  std::vector<std::thread> threads;
  for (int number = 0; number < 4; ++number)
    threads.emplace_back([&, number] { wrong += call_from_thread(number, calls / 4); });
  for (std::thread& thread : threads) thread.join();
  std::printf("%d calls, %d wrong\n", calls, wrong.load());
  return wrong;
}

/// The median time until a call returns, with an empty queue before it.
double host_microseconds(const std::function<void()>& call) {
  std::vector<double> times(501);
  for (double& time : times) {
    cv::ocl::finish();
    const auto start = std::chrono::steady_clock::now();
    call();
    time =
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
  }
  std::nth_element(times.begin(), times.begin() + 250, times.end());
  return times[250];
}

int time_calls() {
  const cv::UMat src(64, 64, CV_8UC1, cv::Scalar(9));
  for (const Operation& operation : operations()) {
    cv::UMat dst;
    std::printf("%-14s OpenCV %6.1f us", operation.name,
                host_microseconds([&] { operation.opencv(src, dst); }));
    std::printf(", ours %6.1f us\n", host_microseconds([&] { operation.ours(src, dst); }));
  }
  return 0;
}

int blur_once(const char* tuning) {
  if (tuning != nullptr) std::printf("%zu tuned rows\n", kernels::load_tuning(tuning));
  cv::Mat image(48, 64, CV_8UC1);
  cv::randu(image, 0, 256);
  cv::UMat blurred;
  kernels::blur(image.getUMat(cv::ACCESS_READ), blurred, {3, 3});
  std::printf("%s\n", kernels::last_path() == kernels::Path::native
                          ? "native"
                          : kernels::last_reason().c_str());
  cv::blur(image, image, {3, 3});
  return cv::norm(blurred.getMat(cv::ACCESS_READ), image, cv::NORM_INF) > 1 ? 1 : 0;
}

int run_trial(const std::vector<std::string>& words) {
  if (words.at(1) == "draws") return try_draws(std::stoi(words.at(2)), std::stoi(words.at(3)));
  if (words[1] == "threads") return try_threads(std::stoi(words.at(2)));
  if (words[1] == "cost") return time_calls();
  if (words[1] == "blur") return blur_once(words.size() > 2 ? words[2].c_str() : nullptr);
  throw std::invalid_argument("expected draws, threads, cost or blur");
}

}  // namespace
}  // namespace oclperf::test

int main(int argc, char** argv) try {
  return oclperf::test::run_trial({argv, argv + argc}) == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}

// Random calls of the kernel library, each held against OpenCV's result on the CPU.
#pragma once

#include <cstdint>
#include <string>

namespace oclperf::test {

struct DrawOutcome {
  std::string function;
  std::string arguments;
  bool native = false;
  std::string failure;  ///< empty if the result, or the exception, is OpenCV's
};

/// The seed fixes the function, type, size, region, border, parameters and contents.
DrawOutcome try_draw(std::uint64_t seed);

}  // namespace oclperf::test

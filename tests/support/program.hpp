// Runs a program from a shell, as a user would, in a folder of its own.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "harness/results/results.hpp"

namespace oclperf {

/// For googletest's messages.
void PrintTo(Status status, std::ostream* stream);

namespace test {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

/// Tests always run on PoCL, whatever else is installed.
inline constexpr const char* pocl = "libpocl.so.2";

/// Not every release has these. A test that needs one begins with NEEDS(oclgrind).
bool has_oclgrind();
bool has_chromium();
#define NEEDS(program) \
  if (!has_##program()) GTEST_SKIP() << #program " is not installed"

#ifdef __SANITIZE_ADDRESS__
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

/// A temporary folder, removed with its contents.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();
  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

struct Finished {
  int exit_code = 0;
  std::string out;
  std::string err;
  Results results;  ///< of the folder `out`, if the command left any there

  /// The one row whose id holds `part`. Throws if there is not exactly one.
  [[nodiscard]] const Row& row(const std::string& part = {}) const;

  /// Those of the results, one a line.
  [[nodiscard]] std::string warnings() const;
};

/// In `command`, $OCLPERF is the program $FAULTY its twin with the faulty cases, $DRIVER the test
/// driver, and $SOURCE the project.
Finished shell(const std::string& command, const Folder& folder = {});

/// `oclperf ARGUMENTS --out out`, after the variables in `prefix`.
Finished run(const std::string& arguments, const std::string& prefix = {});

/// `run` on the test driver. `fault` is its OCLPERF_TEST_FAULT, and then any further variables.
Finished with_fault(const std::string& fault, const std::string& arguments);

}  // namespace test
}  // namespace oclperf

#include "tests/support/program.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace oclperf {

void PrintTo(Status status, std::ostream* stream) { *stream << to_string(status); }

namespace test {

Folder::Folder() {
  std::string pattern = std::filesystem::temp_directory_path() / "oclperf-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
  path_ = pattern;
}

Folder::~Folder() { std::filesystem::remove_all(path_); }

const Row& Finished::row(const std::string& part) const {
  const auto holds = [&](const Row& each) { return each.id.find(part) != std::string::npos; };
  const auto count = std::ranges::count_if(results.rows, holds);
  if (count != 1) {
    throw std::runtime_error(fmt::format("{} rows hold '{}':\n{}{}", count, part, out, err));
  }
  return *std::ranges::find_if(results.rows, holds);
}

std::string Finished::warnings() const { return join(results.warnings, "\n"); }

Finished shell(const std::string& command, const Folder& folder) {
  const std::string script = fmt::format(
      "cd {} && export OCL_ICD_VENDORS={} OCLPERF={} FAULTY={} DRIVER={} SOURCE={} && ({}\n) >.out "
      "2>.err",
      shell_word(folder / ""), pocl, shell_word(OCLPERF_PROGRAM),
      shell_word(OCLPERF_FAULTY_PROGRAM), shell_word(OCLPERF_FAULTY_DRIVER),
      shell_word(OCLPERF_SOURCE_DIR), command);
  const int status = std::system(script.c_str());
  Finished finished{
      WEXITSTATUS(status), read_file(folder / ".out"), read_file(folder / ".err"), {}};
  if (const std::string path = folder / "out/results.json"; std::filesystem::exists(path)) {
    finished.results = parse_results(read_file(path));
  }
  return finished;
}

bool has_oclgrind() { return std::filesystem::exists(OCLPERF_OCLGRIND_DRIVER); }

bool has_chromium() { return shell("command -v chromium").exit_code == 0; }

Finished run(const std::string& arguments, const std::string& prefix) {
  return shell(fmt::format("{} \"$OCLPERF\" {} --out out", prefix, arguments));
}

Finished with_fault(const std::string& fault, const std::string& arguments) {
  return run(arguments + " --driver \"$DRIVER\"",
             "OCLPERF_TEST_COUNTER=counter OCLPERF_TEST_FAULT=" + fault);
}

}  // namespace test
}  // namespace oclperf

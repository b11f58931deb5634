// What a traced program did on the device, by call site; and its file, trace.json.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "harness/results/json.hpp"

namespace oclperf {

namespace trace_findings {
inline constexpr const char* fallback = "fallback";
inline constexpr const char* hidden_transfer = "hidden_transfer";
inline constexpr const char* stall = "stall";
inline constexpr const char* failed_build = "failed_build";
inline constexpr const char* allocates = "allocates";
inline constexpr std::array all{fallback, hidden_transfer, stall, failed_build, allocates};
}  // namespace trace_findings

struct SiteCosts {
  double calls = 0;
  double launches = 0;
  double kernel_ms = 0;  ///< with the copies and fills within the device
  double upload_bytes = 0;
  double download_bytes = 0;
  double wait_ms = 0;
  double allocations = 0;
  double compiles = 0;
  double compile_ms = 0;
  double untimed = 0;  ///< commands whose part of `kernel_ms` is estimated from a sample

  /// Each with its key in JSON and its column in the CSV.
  static constexpr std::array<std::pair<const char*, double SiteCosts::*>, 10> members{
      {{"calls", &SiteCosts::calls},
       {"launches", &SiteCosts::launches},
       {"kernel_ms", &SiteCosts::kernel_ms},
       {"upload_bytes", &SiteCosts::upload_bytes},
       {"download_bytes", &SiteCosts::download_bytes},
       {"wait_ms", &SiteCosts::wait_ms},
       {"allocations", &SiteCosts::allocations},
       {"compiles", &SiteCosts::compiles},
       {"compile_ms", &SiteCosts::compile_ms},
       {"untimed", &SiteCosts::untimed}}};

  SiteCosts& operator+=(const SiteCosts& other);
  [[nodiscard]] double moved_bytes() const { return upload_bytes + download_bytes; }
};

struct SiteFinding {
  double times = 0;
  double cost_ms = 0;
};

struct CallSite {
  std::string function;  ///< the outermost of OpenCV, or else the OpenCL function
  std::string file;      ///< empty without debug information
  int line = 0;
  std::string caller;  ///< its function, or `MODULE+0xADDRESS`
  SiteCosts startup;   ///< the site's first call, and all its compiles
  SiteCosts steady;
  std::set<std::string> kernels;
  std::map<std::string, SiteFinding> findings;
  std::string error;    ///< of the first build or call that failed
  std::string command;  ///< that measures this operation, if there is one

  [[nodiscard]] SiteCosts total() const { return SiteCosts(startup) += steady; }
  /// `app.cpp:12`, or the caller.
  [[nodiscard]] std::string place() const;
  /// Of its dearest finding.
  [[nodiscard]] double cost_ms() const;
};

struct ProgramTrace {
  std::string command;
  std::string label;
  std::string date;
  bool complete = false;  ///< the program has ended, and by no signal
  int exit_code = 0;      ///< as a shell gives it
  double wall_ms = 0;
  double notable_bytes = 0;  ///< a transfer of less is a table, or a reduction's result
  std::set<std::string> devices;
  std::vector<std::string> warnings;
  std::vector<CallSite> sites;  ///< the dearest first
};

void to_json(Json& json, const ProgramTrace& trace);

/// By the start of a file.
bool is_program_trace(std::string_view head);

/// Throws UsageError.
ProgramTrace parse_program_trace(const std::string& text);

}  // namespace oclperf

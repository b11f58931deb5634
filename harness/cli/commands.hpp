// The subcommands, each given its flags as plain values.
#pragma once

#include <string>

#include "harness/case/registry.hpp"
#include "harness/results/settings.hpp"
#include "harness/results/soak.hpp"
#include "harness/support/errors.hpp"

namespace oclperf::cli {

/// What sets one side of `ab` apart.
struct SideFlags {
  std::string driver;
  std::vector<std::string> variables;  ///< each NAME=VALUE
  std::string program;
};

struct Flags {
  std::string program;  ///< as it was called
  Settings settings;
  std::string out;
  std::string label;
  bool resume = false;
  bool partial = false;
  bool json = false;
  std::string case_name;
  bool manifest = false;
  bool cases = false;
  bool missing_samples = false;

  std::vector<std::string> inputs;  ///< stored results
  std::string format;               ///< empty: by the ending of `output`
  std::string output;               ///< empty: standard output
  bool decimal_comma = false;

  double threshold_percent = 5;
  std::vector<std::string> phases;
  bool allow_mismatch = false;
  std::string json_file;
  SideFlags old_side;
  SideFlags new_side;

  double seconds_a_row = 30;

  double must_detect_percent = 0;
  double extra_seconds = -1;  ///< negative: twice as long as the screening took
  bool bisect = false;
  Pace pace = {};
  std::vector<std::string> requirements = {};
  std::vector<std::string> traced_command = {};
  std::vector<std::string> fail_on = {};
  bool preload = false;
  bool time_all = false;
  bool details = false;
  std::vector<std::string> prices = {};  ///< each LABEL=N
};

ExitCode run_command(const Registry& registry, const Flags& flags);
ExitCode list_command(const Registry& registry, const Flags& flags);
ExitCode describe_command(const Registry& registry, const Flags& flags);
ExitCode devices_command(const Flags& flags);
ExitCode report_command(const Registry& registry, const Flags& flags);
ExitCode compare_command(const Registry& registry, const Flags& flags);
ExitCode history_command(const Registry& registry, const Flags& flags);
ExitCode rank_command(const Registry& registry, const Flags& flags);
ExitCode merge_command(const Registry& registry, const Flags& flags);
ExitCode tune_command(const Registry& registry, const Flags& flags);
ExitCode soak_command(const Registry& registry, const Flags& flags);
ExitCode trace_command(const Registry& registry, const Flags& flags);
ExitCode ab_command(const Registry& registry, const Flags& flags);

/// Writes valid UTF-8 to standard output. Throws OutputError.
void print(const std::string& text);
/// The same for what is not text.
void print_bytes(const std::string& text);

}  // namespace oclperf::cli

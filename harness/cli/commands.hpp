// The subcommands, each given its flags as plain values.
#pragma once

#include <string>

#include "harness/case/registry.hpp"
#include "harness/results/settings.hpp"
#include "harness/support/errors.hpp"

namespace oclperf::cli {

struct Flags {
  std::string program;  ///< as it was called
  Settings settings;
  std::string out;
  std::string label;
  bool json = false;
  bool cases = false;
  bool missing_samples = false;
};

ExitCode run_command(const Registry& registry, const Flags& flags);
ExitCode list_command(const Registry& registry, const Flags& flags);
ExitCode devices_command(const Flags& flags);

/// Writes to standard output. Throws OutputError.
void print(const std::string& text);

}  // namespace oclperf::cli

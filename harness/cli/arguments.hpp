// Reads the command line.
#pragma once

#include <string>
#include <vector>

#include "harness/cli/commands.hpp"

namespace oclperf::cli {

struct Invocation {
  std::string command;  ///< a subcommand; empty if `text` is all there is to do
  Flags flags;
  std::string text;  ///< the help or the version
};

/// `arguments` starts with the program's name. A run that is resumed keeps the settings that no
/// flag gives again. Throws UsageError.
Invocation parse_arguments(std::vector<std::string> arguments);

}  // namespace oclperf::cli

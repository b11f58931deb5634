// The table of commands. A new command is a file of its own, and an entry in command_table.cpp.
#pragma once

#include <span>

#include "harness/cli/flags.hpp"

namespace oclperf::cli {

struct CommandInfo {
  const char* name;
  const char* help;
  void (*add_flags)(CLI::App&, Flags&);
  ExitCode (*run)(const Registry&, const Flags&);
};

/// In the order of the help.
std::span<const CommandInfo> command_table();

}  // namespace oclperf::cli

// `oclperf compare`, when it is given traces of a program.
#pragma once

#include "harness/cli/commands.hpp"

namespace oclperf::cli {

/// The trace.json that `path` is or holds; or those in the folders directly within it.
std::vector<std::string> trace_files(const std::string& path);

ExitCode compare_traces_command(const Flags& flags);

}  // namespace oclperf::cli

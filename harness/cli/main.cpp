// The entry point of oclperf, and of any program that links it with cases of its own.

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "harness/cli/arguments.hpp"
#include "harness/cli/command_table.hpp"
#include "harness/device/cl_errors.hpp"
#include "harness/run/worker.hpp"
#include "harness/support/text.hpp"

namespace oclperf::cli {
namespace {

ExitCode dispatch(const std::vector<std::string>& arguments) {
  const Registry& registry = Registry::declared();
  if (arguments.size() == 2 && arguments[1] == "worker") {
    serve_as_worker(registry);
    return ExitCode::clean;
  }
  const Invocation invocation = parse_arguments(arguments);
  for (const CommandInfo& command : command_table()) {
    if (invocation.command == command.name) return command.run(registry, invocation.flags);
  }
  print(invocation.text);
  return ExitCode::clean;
}

}  // namespace

void print(const std::string& text) { print_bytes(valid_utf8(text)); }

void print_bytes(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) < text.size() || std::fflush(stdout) != 0) {
    throw OutputError(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
  }
}

}  // namespace oclperf::cli

int main(int argc, char** argv) {
  using oclperf::ExitCode;
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file sizes is a full disk like any other
  const std::vector<std::string> arguments(argv, argv + argc);
  const auto fail = [&](ExitCode code, const std::string& message) {
    std::fprintf(stderr, "oclperf: %s\n", oclperf::valid_utf8(message).c_str());
    // git bisect would take any other code under 128 for a bad commit.
    const bool bisecting = std::ranges::count(arguments, "--bisect") > 0;
    return static_cast<int>(bisecting && code != ExitCode::interrupted ? ExitCode::cannot_tell
                                                                       : code);
  };
  try {
    return static_cast<int>(oclperf::cli::dispatch(arguments));
  } catch (const oclperf::Failure& failure) {
    return fail(failure.code(), failure.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::usage, "the input needs more memory than this process may have");
  } catch (const std::exception& error) {
    // What is left is a mistake in a case's declaration.
    return fail(ExitCode::usage, oclperf::describe(error));
  }
}

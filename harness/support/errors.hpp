// The program's exit codes, and the exceptions that carry them.
#pragma once

#include <stdexcept>
#include <string>

namespace oclperf {

enum class ExitCode {
  clean = 0,
  findings = 1,
  usage = 2,
  environment = 3,
  cannot_tell = 125,
  interrupted = 130
};

/// Ends the program with a message and an exit code.
class Failure : public std::runtime_error {
 public:
  Failure(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

/// A bad flag or input file.
struct UsageError : Failure {
  explicit UsageError(const std::string& message) : Failure(ExitCode::usage, message) {}
};

/// No usable device.
struct DeviceError : Failure {
  explicit DeviceError(const std::string& message) : Failure(ExitCode::environment, message) {}
};

/// Results cannot be written.
struct OutputError : Failure {
  explicit OutputError(const std::string& message) : Failure(ExitCode::environment, message) {}
};

/// Ctrl-C or SIGTERM arrived.
struct Interrupted : Failure {
  Interrupted() : Failure(ExitCode::interrupted, "interrupted") {}
};

/// Thrown by an impl, a generator or the harness when a row cannot run here: it is `skipped`.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace oclperf

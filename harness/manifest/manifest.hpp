// A manifest: how to call a user's kernel as an impl of a case.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/results/row.hpp"
#include "harness/support/errors.hpp"

namespace oclperf {

/// An image that a manifest declares. What it leaves out is that of `like`, or of the row.
struct ImageForm {
  std::string like;
  std::optional<int> type;
  std::vector<std::string> size;  ///< two expressions
  std::string file;               ///< that holds its contents, relative to the manifest
  std::vector<double> range;      ///< of an input: the least and the largest value that it may hold
};

/// The last step of a reduction, which the host takes over a buffer of partial results.
struct HostStep {
  std::string from;
  std::string type;
  std::string reduce = "sum";  ///< or `min` or `max`
  std::string index;           ///< a buffer with the place of each partial extreme, as an int
  std::string to;              ///< an output; empty for the case's value on the host
};

struct Manifest {
  std::filesystem::path file;
  std::string case_name;
  std::string impl;
  std::map<std::string, std::vector<std::string>> set;  ///< axis -> values, as typed
  std::string source;                                   ///< relative to `file`
  std::string kernel;
  std::string options;
  std::vector<std::string> args;
  std::vector<std::string> global;
  std::vector<std::string> local;  ///< empty leaves it to the driver
  Knobs tune;
  std::optional<double> tolerance;
  std::vector<std::string> conditions;  ///< `requires`
  /// Several kernels in a row. Each is this manifest, with its own kernel, args and sizes.
  std::vector<Manifest> passes = {};
  std::string pass_name = {};  ///< in one of those: `passes[1]`
  std::map<std::string, std::string> buffers =
      {};                       ///< scratch: a name, and its bytes as an expression
  std::string ignore_rim = {};  ///< an expression, or empty
  std::map<std::string, ImageForm> scratch_images = {};  ///< the `buffers` that have a shape
  std::map<std::string, std::vector<std::string>> layouts = {};
  std::map<std::string, std::vector<std::string>> params = {};  ///< lists of expressions
  std::vector<std::string> clear = {};
  std::vector<HostStep> results = {};

  /// Set if `case_name` is an operation of the manifest's own: the keys that define it, as text.
  std::string definition = {};
  std::vector<ImageForm> inputs = {};
  std::vector<ImageForm> outputs = {};
  std::vector<Manifest> reference = {};  ///< one, or none

  /// Its passes, or itself if it has none.
  [[nodiscard]] std::span<const Manifest> launches() const {
    return passes.empty() ? std::span(this, 1) : passes;
  }

  /// Each throws UsageError, with the file and the key.
  static Manifest read(const std::filesystem::path& path);
  static Manifest parse(std::string_view text, const std::filesystem::path& path);

  [[nodiscard]] UsageError mistake(const std::string& key, const std::string& cause) const;

  /// Of a file that it names, as that may have been typed on Windows.
  [[nodiscard]] std::filesystem::path path_to(std::string typed) const;

  /// Calls `action`, and adds the file and `key` to a UsageError that it throws.
  template <class Action>
  auto at(const std::string& key, Action action) const try {
    return action();
  } catch (const UsageError& error) {
    throw mistake(key, error.what());
  }
};

}  // namespace oclperf

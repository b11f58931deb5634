// The folder that a run writes to. It never holds two runs.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "harness/results/journal.hpp"

namespace oclperf {

class ResultFolder {
 public:
  /// Throws UsageError if `path` already holds results. An empty path stands for a new folder.
  static void require_unused(const std::filesystem::path& path);

  /// The same, unless the run is to `resume`, which needs a path.
  static void require_usable(const std::filesystem::path& path, bool resume);

  /// Those of the run in `path`, if one has begun there.
  static std::optional<Settings> stored_settings(const std::filesystem::path& path);
  /// The same with its rows, none of them measured.
  static std::optional<Results> stored_plan(const std::filesystem::path& path);

  /// Makes a new, empty folder under `results/`. Throws OutputError.
  static std::filesystem::path fresh_path();

  /// Makes the folder, or for an empty path a new one under `results/`, and claims it by locking
  /// its journal, for as long as any copy lives. Throws OutputError; or UsageError if another run
  /// has it, or if it holds results and is not to `resume`.
  explicit ResultFolder(const std::filesystem::path& path, bool resume = false);

  /// What its journal holds so far. Throws UsageError.
  [[nodiscard]] Replay replay() const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path journal() const;
  [[nodiscard]] std::filesystem::path json() const;
  [[nodiscard]] std::filesystem::path csv() const;
  [[nodiscard]] std::filesystem::path driver_log() const;

 private:
  std::filesystem::path path_;
  std::shared_ptr<Descriptor> lock_;
};

}  // namespace oclperf

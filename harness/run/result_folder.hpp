// The folder that a run writes to. It never holds two runs.
#pragma once

#include <filesystem>

namespace oclperf {

class ResultFolder {
 public:
  /// Throws UsageError if `path` already holds results. An empty path stands for a new folder.
  static void require_unused(const std::filesystem::path& path);

  /// Makes a new, empty folder under `results/`. Throws OutputError.
  static std::filesystem::path fresh_path();

  /// Makes the folder, or for an empty path a new one under `results/`, and claims it by creating
  /// its journal. Throws OutputError, or UsageError if another run has claimed it.
  explicit ResultFolder(const std::filesystem::path& path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path journal() const;
  [[nodiscard]] std::filesystem::path json() const;
  [[nodiscard]] std::filesystem::path csv() const;
  [[nodiscard]] std::filesystem::path driver_log() const;

 private:
  bool claim();

  std::filesystem::path path_;
};

}  // namespace oclperf

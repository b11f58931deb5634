// Known defects: failures that are on record, and so do not fail a run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/results/environment.hpp"
#include "harness/results/row.hpp"
#include "harness/support/pattern.hpp"

namespace oclperf {

struct Defect {
  std::string title;                   ///< its heading in docs/findings.md
  std::vector<std::string> platforms;  ///< each a part of "PLATFORM DRIVER_VERSION"; empty for all
  std::vector<Status> statuses;        ///< empty for every failure
  /// It needs a pattern or --image. A row with its usual inputs is right, and only gets a warning
  /// where the check's own patterns meet it.
  bool needs_other_inputs = false;
  std::string symptom = {};  ///< a part of the failure's message, if that tells it from others
  std::function<bool(const DeviceInfo&)> on_device = {};  ///< empty for all of those platforms'
  std::optional<double> largest_error = {};  ///< that it explains, in the comparator's measure

  [[nodiscard]] bool covers(Status status, const DeviceInfo& device) const;
  [[nodiscard]] bool explains(Status status, const std::string& message,
                              const DeviceInfo& device) const;

  /// ` (docs/findings.md: TITLE)`
  [[nodiscard]] std::string citation() const;
};

/// The defects that a user lists in the file of --known.
class KnownList {
 public:
  KnownList() = default;

  /// An empty path gives an empty list. Throws UsageError, with the file, the line and the cause.
  static KnownList read(const std::filesystem::path& path);

  /// Lines of `PATTERN [STATUS..] [platform=TEXT] [device=TEXT] [# comment]`, or a table with an
  /// `id` column.
  static KnownList parse(std::string_view text);

  [[nodiscard]] bool covers(const std::string& row_id, Status status,
                            const DeviceInfo& device) const;

 private:
  struct Entry {
    Pattern pattern;
    Defect defect;
  };

  void add(int line, const std::vector<std::string>& words);

  std::vector<Entry> entries_;
};

}  // namespace oclperf

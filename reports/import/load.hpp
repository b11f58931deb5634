// Opens stored results of any kind: a result folder, a journal, two JSONs, two CSVs or perf XML.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "harness/results/results.hpp"

namespace oclperf::reports {

struct LoadOptions {
  std::span<const Row> catalogue;  ///< the rows whose ids classic rows may take
  Samples samples = Samples::keep;
};

/// The runs in a file: one, unless a CSV holds several pasted under each other. The contents tell
/// the kind, not the name. Throws UsageError, with the file and the cause.
std::vector<Results> load_results(const std::filesystem::path& path,
                                  const LoadOptions& options = {});

/// The same for a file's text.
std::vector<Results> parse_any_results(std::string text, const LoadOptions& options = {});

/// The file that stands for `path`: itself, or a folder's results.json, journal or CSV.
std::filesystem::path results_file(const std::filesystem::path& path);

}  // namespace oclperf::reports

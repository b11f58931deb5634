// `oclperf merge`: the shards of a run, as one result folder. It needs no device.

#include "reports/merge.hpp"

#include "harness/cli/documents.hpp"
#include "harness/run/result_folder.hpp"
#include "harness/support/files.hpp"

namespace oclperf::cli {

ExitCode merge_command(const Registry& registry, const Flags& flags) {
  ResultFolder::require_unused(flags.out);
  std::vector<reports::NamedRun> parts;
  for (const std::string& path : flags.inputs) {
    for (reports::NamedRun& run : load_runs(registry, path, Samples::keep))
      parts.push_back(std::move(run));
  }
  Results whole = reports::merge(std::move(parts), flags.partial);
  if (!flags.label.empty()) whole.label = flags.label;

  const ResultFolder folder(flags.out);
  write_file(folder.json(), format_results(whole));
  std::filesystem::remove(folder.journal());  // it only claimed the folder
  present(folder, whole, flags);
  return whole.has_findings() ? ExitCode::findings : ExitCode::clean;
}

}  // namespace oclperf::cli

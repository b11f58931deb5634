#include "harness/cli/compare_traces.hpp"

#include <fmt/core.h>

#include "harness/cli/documents.hpp"
#include "harness/support/files.hpp"
#include "reports/trace/compare.hpp"

namespace oclperf::cli {
namespace {

constexpr std::size_t max_trace_bytes = 64U << 20;

std::vector<ProgramTrace> load_traces(std::span<const std::string> paths, bool allow_mismatch) {
  std::set<std::filesystem::path> files;  // one that is named twice is no more evidence than once
  for (const std::string& path : paths) {
    const std::vector<std::string> found = trace_files(path);
    if (found.empty())
      throw UsageError(path + " holds no trace, and a trace compares only with traces");
    for (const std::string& file : found) files.insert(std::filesystem::canonical(file));
  }
  std::vector<ProgramTrace> traces;
  for (const std::filesystem::path& file : files) {
    const std::string text = read_text(file, max_trace_bytes);
    try {
      const ProgramTrace& trace = traces.emplace_back(parse_program_trace(text));
      if (!trace.complete && !allow_mismatch)
        throw UsageError("its program did not run to the end; --allow-mismatch compares it anyway");
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}", file.string(), error.what()));
    }
  }
  return traces;
}

}  // namespace

std::vector<std::string> trace_files(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code missing;
  if (!fs::is_directory(path, missing))
    return is_program_trace(read_head(path)) ? std::vector{path} : std::vector<std::string>{};
  for (const char* of_a_run : {"results.json", "journal.jsonl", "results.csv"}) {
    if (fs::exists(fs::path(path) / of_a_run, missing)) return {};
  }
  if (const fs::path own = fs::path(path) / "trace.json"; fs::exists(own, missing)) return {own};
  std::vector<std::string> files;
  for (const auto& entry : fs::directory_iterator(path, missing)) {
    if (fs::exists(entry.path() / "trace.json", missing))
      files.push_back(entry.path() / "trace.json");
  }
  return files;
}

ExitCode compare_traces_command(const Flags& flags) {
  const std::string format = chosen_format(flags, {"console", "md", "csv", "json"});
  const std::span<const std::string> paths(flags.inputs);
  const auto old_traces = load_traces(paths.first(paths.size() - 1), flags.allow_mismatch);
  const auto new_traces = load_traces(paths.last(1), flags.allow_mismatch);
  const auto& old_devices = old_traces.front().devices;
  const auto& new_devices = new_traces.front().devices;
  if (!old_devices.empty() && !new_devices.empty() && old_devices != new_devices &&
      !flags.allow_mismatch)
    throw UsageError("the traces are of different devices; --allow-mismatch compares them anyway");
  if (flags.must_detect_percent > 0 || !flags.phases.empty() || !flags.settings.known.empty() ||
      flags.settings.selection != Selection())
    throw UsageError(
        "--must-detect, --phase, --known, -f and --exclude are for runs, and not for traces");

  const auto comparison = reports::compare_traces(old_traces, new_traces, flags.threshold_percent);
  const auto as = [&](const std::string& kind) {
    return format_trace_comparison(comparison, kind, decimal_of(flags));
  };
  if (!flags.json_file.empty()) emit(flags.json_file, as("json"));
  if (flags.json_file != "-" || !flags.output.empty()) emit(flags.output, as(format));
  return comparison.passes() ? ExitCode::clean : ExitCode::findings;
}

}  // namespace oclperf::cli

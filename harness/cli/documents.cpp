#include "harness/cli/documents.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "harness/cli/compare_traces.hpp"
#include "harness/run/plan.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "reports/console.hpp"
#include "reports/csv.hpp"
#include "reports/exports.hpp"
#include "reports/import/load.hpp"

namespace oclperf::cli {
namespace {

namespace fs = std::filesystem;

void require_no_results(const std::string& output, const Flags& flags) {
  std::error_code missing;
  const auto is_read = [&](const std::string& input) {
    const auto is_it = [&](const fs::path& file) { return fs::equivalent(file, output, missing); };
    const std::vector<std::string> traces = trace_files(input);
    return traces.empty() ? is_it(reports::results_file(input))
                          : std::ranges::any_of(traces, is_it);
  };
  const fs::path journal = fs::path(output).replace_filename("journal.jsonl");
  const bool of_a_run = fs::exists(journal, missing) &&
                        (output == journal || fs::path(output).filename() == "results.json");
  if (!output.empty() && (of_a_run || std::ranges::any_of(flags.inputs, is_read))) {
    throw UsageError(fmt::format("{} holds results: write to another file", output));
  }
}

}  // namespace

std::vector<reports::NamedRun> load_runs(const Registry& registry, const std::string& path,
                                         Samples samples) {
  std::vector<reports::NamedRun> runs;
  for_each_run(registry, {&path, 1}, samples,
               [&](reports::NamedRun run) { runs.push_back(std::move(run)); });
  return runs;
}

void for_each_run(const Registry& registry, std::span<const std::string> paths, Samples samples,
                  const std::function<void(reports::NamedRun)>& take) {
  const std::vector<Row> catalogue = rows_of(make_plan(registry, {"full", {}, {}, {}}));
  for (const std::string& path : paths) {
    for (Results& results : reports::load_results(path, {catalogue, samples})) {
      take({path, std::move(results)});
    }
  }
}

std::string chosen_format(const Flags& flags, const std::vector<std::string>& formats) {
  require_no_results(flags.output, flags);
  require_no_results(flags.json_file, flags);
  if (!flags.output.empty() && flags.output != "-" && flags.output == flags.json_file) {
    throw UsageError("-o and --json name the same file");
  }
  if (flags.format.empty()) {
    const auto ends_it = [&](const std::string& each) {
      return lower(flags.output)
          .ends_with(each == "junit"    ? ".xml"
                     : each == "gbench" ? ".json"
                                        : "." + each);
    };
    const auto found = std::ranges::find_if(formats, ends_it);
    return found == formats.end() ? formats.front() : *found;
  }
  if (std::ranges::count(formats, lower(flags.format)) == 0) {
    throw UsageError(
        fmt::format("--format: '{}' is none of {}", flags.format, join(formats, ", ")));
  }
  return lower(flags.format);
}

reports::Decimal decimal_of(const Flags& flags) {
  return flags.decimal_comma ? reports::Decimal::comma : reports::Decimal::point;
}

reports::Paint paint_for(const std::string& path) {
  const auto variable = [](const char* name) {
    return std::string(std::getenv(name) == nullptr ? "" : std::getenv(name));
  };
  return {(path.empty() || path == "-") && isatty(STDOUT_FILENO) == 1 &&
          variable("NO_COLOR").empty() && variable("TERM") != "dumb"};
}

void emit(const std::string& path, const std::string& text) {
  if (path.empty() || path == "-") {
    print(text);
  } else {
    write_file(path, text);
  }
}

fs::path output_folder(const fs::path& named, const char* file) {
  if (named.empty()) return ResultFolder::fresh_path();
  std::error_code error;
  if (fs::exists(named / file, error))
    throw UsageError(fmt::format("{} already holds a {}: give --out another folder", named.string(),
                                 fs::path(file).stem().string()));
  fs::create_directories(named, error);
  if (error)
    throw OutputError(fmt::format("cannot write to {}: {}", named.string(), error.message()));
  return named;
}

void write_reports(const fs::path& folder, const Results& results, const Flags& flags) {
  write_file(folder / "results.csv", reports::format_csv(results, decimal_of(flags)));
  write_file(folder / "report.html", reports::format_html(std::span(&results, 1)));
}

void present(const ResultFolder& folder, const Results& results, const Flags& flags) {
  write_reports(folder.path(), results, flags);
  print(reports::format_console(results, flags.program, {false, paint_for("")}) +
        fmt::format("Results: {}\n         {}\n         {}\n",
                    (folder.path() / "report.html").string(), folder.csv().string(),
                    folder.json().string()));
}

}  // namespace oclperf::cli

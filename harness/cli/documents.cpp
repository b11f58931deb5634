#include "harness/cli/documents.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "harness/cli/compare_traces.hpp"
#include "harness/run/plan.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "harness/support/warning.hpp"
#include "reports/console.hpp"
#include "reports/csv.hpp"
#include "reports/exports.hpp"
#include "reports/import/load.hpp"
#include "reports/summary/groups.hpp"

namespace oclperf::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t screen_lines = 40;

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

/// Older files and other tools' name none.
void fill_in_families(const Registry& registry, Results& results) {
  std::map<std::string, const Case*> cases;
  for (Row& row : results.rows) {
    if (!row.family.empty()) continue;
    const auto [found, is_new] = cases.try_emplace(row.case_name);
    if (is_new) found->second = registry.find(row.case_name);
    if (found->second != nullptr) row.family = found->second->family;
  }
}

bool is_terminal(const std::string& path) {
  return (path.empty() || path == "-") && isatty(STDOUT_FILENO) == 1;
}

void warn_of_unknown_ending(const std::string& output, const std::vector<std::string>& formats) {
  const std::string ending = lower(fs::path(output).extension().string());
  if (output.empty() || output == "-" || output.starts_with("/dev/") || ending == ".txt" ||
      ending == ".log")
    return;
  print_warning(
      fmt::format("the name {} gives no format, so it gets console text; --format takes {}", output,
                  join(formats, ", ")));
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
  std::vector<Row> catalogue;  // only the classic CSV needs it
  for (const std::string& path : paths) {
    if (catalogue.empty() && !read_head(reports::results_file(path)).starts_with('{'))
      catalogue = rows_of(make_plan(registry, {"full", {}, {}, {}}));
    for (Results& results : reports::load_results(path, {catalogue, samples})) {
      fill_in_families(registry, results);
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
    if (found != formats.end()) return *found;
    warn_of_unknown_ending(flags.output, formats);
    return formats.front();
  }
  if (std::ranges::count(formats, lower(flags.format)) == 0) {
    throw UsageError(
        fmt::format("--format: '{}' is none of {}", flags.format, join(formats, ", ")));
  }
  if (lower(flags.format) == "xlsx" && is_terminal(flags.output))
    throw UsageError("a workbook needs a file: give -o FILE.xlsx");
  return lower(flags.format);
}

void keep_families(const Registry& registry, const Flags& flags, Results& results) {
  if (flags.settings.selection.families.empty()) return;
  const std::set<std::string> families = registry.families(flags.settings.selection.families);
  std::erase_if(results.rows,
                [&](const Row& row) { return !families.contains(reports::family_of(row)); });
}

reports::Decimal decimal_of(const Flags& flags) {
  return flags.decimal_comma ? reports::Decimal::comma : reports::Decimal::point;
}

reports::Paint paint_for(const std::string& path) {
  const auto variable = [](const char* name) {
    return std::string(std::getenv(name) == nullptr ? "" : std::getenv(name));
  };
  return {is_terminal(path) && variable("NO_COLOR").empty() && variable("TERM") != "dumb"};
}

void emit(const std::string& path, const std::string& text) { emit(path, text, "console"); }

void emit(const std::string& path, const std::string& document, const std::string& format) {
  const std::string bytes = format == "xlsx" ? document : valid_utf8(document);
  if (path.empty() || path == "-") {
    print_bytes(bytes);
  } else {
    write_file(path, bytes);
  }
}

std::string console_text(const Results& results, const Flags& flags, bool summary_first,
                         const std::string& stored_at, const std::string& footer) {
  const reports::Paint paint = paint_for(flags.output);
  std::string whole = reports::format_console(results, flags.program, {summary_first, paint});
  const auto lines = [](const std::string& text) {
    return static_cast<std::size_t>(std::ranges::count(text, '\n'));
  };
  if (flags.details || !is_terminal(flags.output) || lines(whole + footer) <= screen_lines)
    return whole + footer;
  const std::string last = footer.substr(0, footer.find('\n') + 1) +
                           fmt::format("Details: {} report --details {}\n",
                                       shell_word(flags.program), shell_word(stored_at));
  return reports::format_brief(results, screen_lines - 4, paint) +
         last;  // a path may take two lines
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
  print(console_text(results, flags, false, folder.path().string(),
                     fmt::format("Results: {}\n         {}\n         {}\n",
                                 (folder.path() / "report.html").string(), folder.csv().string(),
                                 folder.json().string())));
}

}  // namespace oclperf::cli

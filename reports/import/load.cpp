#include "reports/import/load.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "harness/results/journal.hpp"
#include "harness/results/program_trace.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "reports/import/formats.hpp"

namespace oclperf::reports {
namespace {

std::vector<Results> one(Results results) {
  std::vector<Results> runs;
  runs.push_back(std::move(results));
  return runs;
}

std::vector<Results> parse_by_kind(std::string text, const LoadOptions& options) {
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string::npos) throw UsageError("the file is empty");
  if (text[start] == '{' && is_program_trace(text.substr(0, 64)))
    throw UsageError("it is a trace, which only `compare` reads");
  if (is_journal(text)) return one(replay_journal(text));
  if (text[start] == '{' && is_gbench_json(text)) return one(read_gbench_json(std::move(text)));
  if (text[start] == '{') return one(parse_results(std::move(text), options.samples));
  if (text[start] == '<') return one(read_perf_xml(text));

  const auto is_header = [](const Record& record) {
    return is_own_header(record) || is_classic_header(record);
  };
  const auto table = find_table(text, is_header);
  if (!table) {
    throw UsageError(
        "not results: expected oclperf's JSON or CSV (with the columns id and status), the classic "
        "CSV (NAME, DESCRIPTION, GPU (ms) or CPU (ms)), OpenCV's perf XML or Google Benchmark's "
        "JSON");
  }
  if (is_own_header(table->header)) return read_own_csv(*table);
  return one(read_classic_csv(*table, options.catalogue));
}

/// Parsed, a table or XML takes many times its size.
std::size_t most_bytes(std::string_view head) {
  const std::size_t start = head.find_first_not_of(" \t\r\n\uFEFF");
  if (start == std::string::npos || head[start] == '{') return max_file_bytes;
  return (head[start] == '<' ? 32U : 64U) << 20;
}

void require_sound_rows(const Results& results) {
  if (results.rows.empty() && results.complete) throw UsageError("it holds no rows");
  std::unordered_set<std::string> ids;
  for (const Row& row : results.rows) {
    if (row.id.empty()) throw UsageError("a row has no id");
    if (!ids.insert(lower(row.id)).second) {
      throw UsageError(fmt::format("one run holds the row {} twice", row.id));
    }
  }
}

std::vector<Results> sound(std::vector<Results> runs) {
  if (runs.empty()) throw UsageError("it holds no rows");
  for (const Results& run : runs) require_sound_rows(run);
  return runs;
}

}  // namespace

std::vector<Results> parse_any_results(std::string text, const LoadOptions& options) {
  return sound(parse_by_kind(std::move(text), options));
}

std::filesystem::path results_file(const std::filesystem::path& path) {
  std::error_code unreadable;  // reported when the file is read
  if (!std::filesystem::is_directory(path, unreadable)) return path;
  // A run that was stopped may have been resumed since, and then killed.
  if (read_head(path / "results.json").find(R"("complete": false)") != std::string::npos &&
      is_journal(read_head(path / "journal.jsonl"))) {
    return path / "journal.jsonl";
  }
  for (const char* name : {"results.json", "journal.jsonl", "results.csv"}) {
    if (std::filesystem::exists(path / name, unreadable)) return path / name;
  }
  throw UsageError(fmt::format("{}: the folder holds no results.json", path.string()));
}

std::vector<Results> load_results(const std::filesystem::path& path, const LoadOptions& options) {
  const std::filesystem::path file = results_file(path);
  const std::string head = read_head(file);
  // A power cut may leave a journal empty, or with NUL bytes for its last line.
  const bool journal = file.filename() == "journal.jsonl" || is_journal(head);
  std::string text =
      journal ? read_file(file) : checked_utf8(read_text(file, most_bytes(head)), file.string());
  try {
    if (journal) return sound(one(replay_journal(text)));
    return parse_any_results(std::move(text), options);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", file.string(), error.what()));
  }
}

}  // namespace oclperf::reports

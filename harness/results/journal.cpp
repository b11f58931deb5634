#include "harness/results/journal.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "harness/results/json.hpp"
#include "harness/results/json_reader.hpp"
#include "harness/support/errors.hpp"

namespace oclperf {
namespace {

constexpr std::string_view journal_format = "oclperf-journal";
constexpr int journal_version = 1;

/// Takes the next whole line off `text`.
std::optional<std::string> next_line(std::string_view& text) {
  const auto end = text.find('\n');
  if (end == std::string_view::npos) return std::nullopt;
  std::string line(text.substr(0, end));
  text.remove_prefix(end + 1);
  return line;
}

std::string opening() { return R"({"format":")" + std::string(journal_format); }

}  // namespace

Journal::Journal(const std::filesystem::path& path, const Results& plan) : file_(path) {
  file_.cut(0);
  Json header = format_header(journal_format, journal_version);
  header.update(Json(plan));
  file_.append(dump(header) + '\n');
}

Journal::Journal(const std::filesystem::path& path, std::size_t whole_bytes) : file_(path) {
  file_.cut(whole_bytes);
}

void Journal::warn(const std::string& warning) {
  file_.append(dump({{"warning", warning}}) + '\n');
}

void Journal::add(int round, const Row& outcome) {
  file_.append(dump({{"round", round}, {"row", outcome}}) + '\n');
}

void Journal::add(const Controls& controls) { file_.append(dump({{"controls", controls}}) + '\n'); }

void Journal::finish() { file_.append(dump({{"complete", true}}) + '\n'); }

bool is_journal(std::string_view text) { return text.starts_with(opening()); }

Replay read_journal(std::string_view text) {
  // After a power cut, blocks of the last line may read as NUL bytes.
  const std::size_t hole = text.find('\0');
  if (hole != std::string_view::npos && text.find('\n', hole) >= text.size() - 1)
    text = text.substr(0, hole);
  const std::size_t size = text.size();
  auto header = next_line(text);
  if (!header && (is_journal(text) || opening().starts_with(text))) return {};
  if (!header) throw UsageError(fmt::format("not an {} file", journal_format));
  auto results = read_stored<Results>(std::move(*header), journal_format, journal_version);
  std::unordered_map<std::string, Row*> rows;
  for (Row& row : results.rows) {
    if (row.rounds_run > 0) throw UsageError("damaged journal: its plan holds an outcome");
    rows[row.id] = &row;
  }

  while (auto line = next_line(text)) {
    JournalEntry entry;
    read_json(std::move(*line), entry);
    results.complete = entry.complete;
    if (!entry.warning.empty()) results.warnings.push_back(entry.warning);
    append(results.controls, entry.controls);
    if (!entry.row) continue;
    const auto planned = rows.find(entry.row->id);
    if (planned == rows.end()) throw UsageError("damaged journal: no plan for " + entry.row->id);
    if (entry.round != planned->second->rounds_run + 1) {
      throw UsageError(fmt::format("damaged journal: round {} of {} follows round {}", entry.round,
                                   entry.row->id, planned->second->rounds_run));
    }
    planned->second->add_round(*entry.row);
  }
  return {std::move(results), size - text.size()};
}

Results replay_journal(std::string_view text) {
  Results results = read_journal(text).results;
  std::erase_if(results.rows, [](const Row& row) { return row.rounds_run == 0; });
  return results;
}

}  // namespace oclperf

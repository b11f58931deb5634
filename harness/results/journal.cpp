#include "harness/results/journal.hpp"

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "harness/results/json.hpp"
#include "harness/results/json_reader.hpp"
#include "harness/support/errors.hpp"

namespace oclperf {
namespace {

constexpr std::string_view format = "oclperf-journal";
constexpr int version = 1;

/// Takes the next whole line off `text`.
std::optional<std::string> next_line(std::string_view& text) {
  const auto end = text.find('\n');
  if (end == std::string_view::npos) return std::nullopt;
  std::string line(text.substr(0, end));
  text.remove_prefix(end + 1);
  return line;
}

}  // namespace

Journal::Journal(const std::filesystem::path& path, const Results& plan) : file_(path) {
  Json header = format_header(format, version);
  header.update(Json(plan));
  file_.append(dump(header) + '\n');
}

void Journal::add(int round, const Row& outcome) {
  file_.append(dump({{"round", round}, {"row", outcome}}) + '\n');
}

void Journal::finish() { file_.append(dump({{"complete", true}}) + '\n'); }

bool is_journal(std::string_view text) {
  return text.starts_with(R"({"format":")" + std::string(format));
}

Results replay_journal(std::string_view text) {
  auto header = next_line(text);
  if (!header) return {};
  auto results = read_stored<Results>(std::move(*header), format, version);
  std::unordered_map<std::string, Row*> rows;
  for (Row& row : results.rows) rows[row.id] = &row;

  while (auto line = next_line(text)) {
    JournalEntry entry;
    read_json(std::move(*line), entry);
    results.complete = entry.complete;
    if (!entry.row) continue;
    const auto planned = rows.find(entry.row->id);
    if (planned == rows.end()) throw UsageError("damaged journal: no plan for " + entry.row->id);
    planned->second->add_round(*entry.row);
  }
  std::erase_if(results.rows, [](const Row& row) { return row.rounds_run == 0; });
  return results;
}

}  // namespace oclperf

#include "harness/results/journal.hpp"

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "harness/results/json.hpp"
#include "harness/support/errors.hpp"

namespace oclperf {
namespace {

constexpr std::string_view format = "oclperf-journal";
constexpr int version = 1;

/// Takes the next whole line off `text`.
std::optional<Json> next_record(std::string_view& text) {
  const auto end = text.find('\n');
  if (end == std::string_view::npos) return std::nullopt;
  Json record = Json::parse(text.substr(0, end));
  text.remove_prefix(end + 1);
  return record;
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

Results replay_journal(std::string_view text) try {
  const auto header = next_record(text);
  if (!header) return {};
  require_format(*header, format, version);
  auto results = header->get<Results>();
  std::unordered_map<std::string, Row*> rows;
  for (Row& row : results.rows) rows[row.id] = &row;

  while (const auto record = next_record(text)) {
    results.complete = record->value("complete", false);
    if (!record->contains("row")) continue;
    const auto outcome = record->at("row").get<Row>();
    const auto planned = rows.find(outcome.id);
    if (planned == rows.end()) throw UsageError("damaged journal: no plan for " + outcome.id);
    planned->second->add_round(outcome);
  }
  std::erase_if(results.rows, [](const Row& row) { return row.rounds_run == 0; });
  return results;
} catch (const Json::exception& error) {
  throw UsageError(std::string("damaged journal: ") + error.what());
}

}  // namespace oclperf

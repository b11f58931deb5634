// What must hold for any results, journal or number of shards. CMake fixes RapidCheck's seed.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "harness/results/journal.hpp"
#include "harness/run/plan.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

int below(int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); }

std::string any_text() {
  constexpr std::array pieces{"a", " ",  "\"", "\\", "\n", "\t", "\x01",
                              "é", "日", "]",  "}",  ",",  "=",  "\"samples_ms\":["};
  std::string text;
  for (int i = below(8); i > 0; --i) text += pieces.at(below(pieces.size()));
  return text;
}

double any_ms() { return std::ldexp(1 + below(1000000), below(40) - 35); }

Row any_outcome(const std::string& id) {
  Row row;
  row.id = id;
  row.status = below(2) == 0 ? Status::ok : static_cast<Status>(below(7));
  row.message = any_text();
  row.known = below(2) == 0;
  row.rounds_retried = below(2);
  if (below(2) == 0) row.accuracy = {any_text(), below(4) == 0 ? HUGE_VAL : any_ms(), any_ms()};
  if (below(2) == 0) row.incident = {any_text(), any_text(), any_text(), any_text(), any_text()};
  if (below(2) == 0)
    row.device_work = {below(9), below(9), {any_text()}, {{any_text(), any_text()}}, ~0ULL};
  for (const char* key : phase::all) {
    if (below(2) == 0) row.phases[key].add(RoundTimes::of(std::vector{any_ms(), any_ms()}));
  }
  return row;
}

Results any_plan() {
  Results plan;
  plan.label = any_text();
  plan.warnings = {any_text()};
  plan.environment.device.name = any_text();
  plan.environment.os.variables[any_text()] = any_text();
  plan.settings.seed = *rc::gen::arbitrary<std::uint64_t>();
  plan.settings.selection.filters = {any_text()};
  plan.rows.resize(1 + below(3));
  for (std::size_t i = 0; i < plan.rows.size(); ++i) {
    plan.rows[i].id = std::to_string(i) + any_text();
    plan.rows[i].params = {{"z", any_text()}, {"a", any_text()}};
  }
  return plan;
}

RC_GTEST_PROP(Property, ResultsComeBackAsTheyWereWritten, ()) {
  Results results = any_plan();
  for (Row& row : results.rows) {
    for (int round = below(4); round > 0; --round) row.add_round(any_outcome(row.id));
  }
  RC_ASSERT(parse_results(format_results(results)) == results);
}

RC_GTEST_PROP(Property, AJournalCutAtAnyByteHoldsItsWholeLines, ()) {
  const Folder folder;
  const std::string path = folder / "journal";
  Results results = any_plan();
  Journal journal(path, results);
  std::map<std::size_t, Results> by_size{{0, {}}, {std::filesystem::file_size(path), results}};
  for (int entry = below(5); entry > 0; --entry) {
    Row& row = results.rows[below(static_cast<int>(results.rows.size()))];
    const Row outcome = any_outcome(row.id);
    journal.add(row.rounds_run + 1, outcome);
    row.add_round(outcome);
    by_size[std::filesystem::file_size(path)] = results;
  }
  const std::string text = read_file(path);
  std::vector<std::size_t> cuts(20);
  for (std::size_t& cut : cuts) cut = below(static_cast<int>(text.size()));
  for (const auto& entry : by_size)
    cuts.insert(cuts.end(), {entry.first - 1, entry.first, entry.first + 1});
  for (const std::size_t cut : cuts) {
    const auto& [size, expected] = *std::prev(by_size.upper_bound(cut));
    const std::string hole = below(2) == 0 ? "" : std::string(9, '\0') + "}\n";  // of a power cut
    const Replay replay = read_journal(text.substr(0, cut) + hole);
    RC_ASSERT(replay.results == expected);
    RC_ASSERT(replay.whole_bytes == size);
  }
}

RC_GTEST_PROP(Property, ShardsPartitionThePlanEvenly, ()) {
  static const Plan full = make_plan(Registry::declared(), {"full", {}, {}, {}});
  const auto first = full.begin() + below(static_cast<int>(full.size()) - 60);
  const Plan plan(first, first + 1 + below(60));
  const std::size_t count = 1 + below(static_cast<int>(plan.size()));
  std::vector<Row> rows;
  for (std::size_t number = 1; number <= count; ++number) {
    const Plan shard = shard_of(plan, {number, count});
    RC_ASSERT(shard.size() - plan.size() / count <= 1U);
    std::ranges::move(rows_of(shard), std::back_inserter(rows));
  }
  std::ranges::sort(rows, {}, &Row::position);
  RC_ASSERT(std::ranges::equal(rows, rows_of(plan), {}, &Row::id, &Row::id));
}

}  // namespace
}  // namespace oclperf::test

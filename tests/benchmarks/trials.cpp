// How often is the gate wrong, on the rounds of real runs? scripts/gate_trials.sh drives it.
//
//   oclperf_trials draw RESULTS..        compares disjoint sets of ten rounds from long runs
//   oclperf_trials grow ROWS RESULTS     prints RESULTS with its rows repeated up to that number

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "reports/compare/compare.hpp"
#include "reports/import/load.hpp"

namespace oclperf {
namespace {

constexpr std::size_t rounds = 10;
using Picks = std::span<const std::size_t>;

/// The `ok` rows of the first run, with the rounds of all.
Results joined(std::span<char*> paths) {
  Results all = reports::load_results(paths[0]).at(0);
  for (const char* path : paths.subspan(1)) {
    const Results more = reports::load_results(path).at(0);
    for (std::size_t i = 0; i < all.rows.size(); ++i) all.rows[i].add_round(more.rows.at(i));
  }
  std::erase_if(all.rows, [](const Row& row) { return row.status != Status::ok; });
  return all;
}

reports::NamedRun with_rounds(const Results& all, Picks picks) {
  reports::NamedRun run{"drawn", all};
  for (Row& row : run.results.rows) {
    row.kernel_times.clear();
    for (auto& entry : row.phases) {
      Phase drawn;
      for (const std::size_t i : picks) drawn.add(entry.second.rounds.at(i));
      entry.second = drawn;
    }
  }
  return run;
}

/// Adds a tenth of each round's kernel time to every phase that holds it.
void slow_down(Row& row) {
  const std::vector<double> kernel_ms = row.phases.at(phase::kernel).round_medians_ms();
  for (const char* key : {phase::kernel, phase::gpu, phase::gpu_total}) {
    for (std::size_t i = 0; i < rounds; ++i)
      row.phases.at(key).rounds[i].median_ms += kernel_ms[i] / 10;
  }
}

struct Tally {
  int comparisons = 0;
  int false_alarms = 0;
  int slowdowns = 0;
  int caught = 0;
  int others_accused = 0;

  /// One comparison as it is, and one for each of `slowed` with that row's kernel 10% slower.
  void add(const Results& all, Picks old_picks, Picks new_picks, Picks slowed) {
    const std::array old{with_rounds(all, old_picks)};
    reports::NamedRun fresh = with_rounds(all, new_picks);
    ++comparisons;
    false_alarms += reports::compare(old, fresh, {}).passes() ? 0 : 1;
    for (const std::size_t i : slowed) {
      Row& row = fresh.results.rows[i];
      const Row before = row;
      slow_down(row);
      const reports::Comparison comparison = reports::compare(old, fresh, {});
      const auto accused = std::ranges::count_if(comparison.rows, &reports::RowChange::fails_gate);
      const int own =
          std::ranges::find(comparison.rows, row.id, &reports::RowChange::id)->fails_gate() ? 1 : 0;
      ++slowdowns;
      caught += own;
      others_accused += accused > own ? 1 : 0;
      row = before;
    }
  }

  void print(const char* title) const {
    fmt::print(
        "{}: {} false alarms in {} comparisons; one kernel 10% slower was caught in {} of {} "
        "trials, with another row accused in {}\n",
        title, false_alarms, comparisons, caught, slowdowns, others_accused);
  }
};

std::vector<std::size_t> numbers(std::size_t count) {
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

void draw(const Results& all) {
  std::vector<std::size_t> order = numbers(all.rows.at(0).phases.at(phase::gpu).rounds.size());
  if (order.size() < 2 * rounds) throw std::runtime_error("the runs hold fewer than 20 rounds");
  std::vector<std::size_t> rows = numbers(all.rows.size());
  fmt::print("{} rows, {} rounds\n", rows.size(), order.size());
  const auto block = [&](std::size_t i) { return Picks(order).subspan(i * rounds, rounds); };

  // Rounds in a row keep the drift that shuffling would hide.
  Tally blocks;
  for (std::size_t a = 0; a < order.size() / rounds; ++a) {
    for (std::size_t b = 0; b < order.size() / rounds; ++b) {
      if (a != b) blocks.add(all, block(a), block(b), rows);
    }
  }
  blocks.print("consecutive rounds");

  Tally shuffled;
  std::mt19937 random(1);
  for (std::size_t trial = 0; trial < 1000; ++trial) {
    std::ranges::shuffle(order, random);
    shuffled.add(all, block(0), block(1), Picks(rows).subspan(trial % rows.size(), 1));
  }
  shuffled.print("random rounds");
}

void grow(std::size_t count, Results results) {
  const std::vector<Row> seeds = std::exchange(results.rows, {});
  for (std::size_t i = 0; i < count; ++i) {
    Row& row = results.rows.emplace_back(seeds.at(i % seeds.size()));
    row.id = fmt::format("{}/copy={}/{}", row.workload_id(), i, row.impl);
  }
  fmt::print("{}", format_results(results));
}

}  // namespace
}  // namespace oclperf

int main(int argc, char** argv) try {
  const std::span<char*> words(argv, argc);
  if (argc > 2 && std::string_view(words[1]) == "draw") {
    oclperf::draw(oclperf::joined(words.subspan(2)));
  } else if (argc == 4 && std::string_view(words[1]) == "grow") {
    oclperf::grow(std::stoul(words[2]), oclperf::joined(words.subspan(3)));
  } else {
    throw std::runtime_error("usage: oclperf_trials draw RESULTS.. | grow ROWS RESULTS");
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}

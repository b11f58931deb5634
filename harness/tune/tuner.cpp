#include "harness/tune/tuner.hpp"

#include <fmt/core.h>

#include "harness/device/selection.hpp"
#include "harness/run/discovery.hpp"
#include "harness/stats/change.hpp"
#include "harness/support/stopwatch.hpp"
#include "harness/support/text.hpp"
#include "harness/tune/search.hpp"

namespace oclperf {
namespace {

Settings for_tuning(Settings settings) {
  settings.tuning = true;
  return settings;
}

DeviceInfo device_of(const Settings& settings) {
  const Discovery found = discover_devices(settings.target.driver, settings.timeout_s);
  return found.devices[select_device(found.devices, settings.target)];
}

bool is_faster(const Row& usual, const Row& tuned) {
  if (usual.status != Status::ok || tuned.status != Status::ok) return false;
  const auto series = [](const Row& row) {
    return stats::Series{row.phases.at(phase::kernel).round_medians_ms(), 1e-6};
  };
  return stats::welch(std::array{series(usual)}, series(tuned)).p_below(1) < 0.05;
}

}  // namespace

Tuner::Tuner(const Settings& settings, double seconds_a_row, std::FILE* log)
    : settings_(for_tuning(settings)),
      seconds_a_row_(seconds_a_row),
      log_(log),
      device_(device_of(settings)),
      supervisor_(settings_, device_, {}) {}

Row Tuner::measure(Row row, const Tuning& values) {
  row.tuning = values;
  return supervisor_.run_row(row, {});
}

Row Tuner::search_row(const Row& row) {
  const Stopwatch watch;
  const auto told = [&](const Tuning& values) {
    Row outcome = measure(row, values);
    fmt::print(log_, "  {}: {}\n", values.empty() ? "defaults" : describe(values),
               outcome.status == Status::ok
                   ? fmt::format("{:.4g} ms", outcome.median_ms(phase::kernel).value_or(0))
                   : fmt::format("{}: {}", to_string(outcome.status), one_line(outcome.message)));
    return outcome;
  };
  fmt::print(log_, "{}\n", row.id);
  Row usual = told({});
  if (usual.status != Status::ok || usual.knobs.empty()) return usual;
  const auto trial = [&](const Tuning& values) {
    const Row outcome = told(values);
    return outcome.status == Status::ok ? outcome.median_ms(phase::kernel) : std::nullopt;
  };
  Finalist finalist{row, usual.median_ms(phase::kernel).value_or(0)};
  finalist.row.tuning = search(usual.knobs, finalist.default_ms, trial,
                               [&] { return watch.elapsed_s() < seconds_a_row_; });
  finalists_.push_back(std::move(finalist));
  return usual;
}

std::vector<TunedRow> Tuner::confirm() {
  std::vector<std::array<Row, 2>> rounds(finalists_.size());  // the defaults, and the winner
  for (int round = 0; round < settings_.rounds && !finalists_.empty(); ++round) {
    supervisor_.retire_worker();
    fmt::print(log_, "confirming: round {}/{}\n", round + 1, settings_.rounds);
    for (std::size_t i = 0; i < finalists_.size(); ++i) {
      const Row& row = finalists_[i].row;
      if (row.tuning.empty()) continue;
      for (const int side : {round % 2, 1 - round % 2}) {
        rounds[i].at(side).add_round(measure(row, side == 0 ? Tuning() : row.tuning));
      }
    }
  }
  supervisor_.retire_worker();

  std::vector<TunedRow> found;
  for (std::size_t i = 0; i < finalists_.size(); ++i) {
    const auto& [usual, winner] = rounds[i];
    const double default_ms = usual.median_ms(phase::kernel).value_or(finalists_[i].default_ms);
    const Row& row = finalists_[i].row;
    TunedRow tuned{device_.name, device_.driver_version, row.id, {}, default_ms, default_ms};
    if (is_faster(usual, winner)) {
      tuned.values = row.tuning;
      tuned.tuned_ms = winner.phases.at(phase::kernel).median_ms;
    }
    found.push_back(std::move(tuned));
  }
  return found;
}

}  // namespace oclperf

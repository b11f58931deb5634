// How good a chain's chosen plan is: it is timed in turns with every plan that has at most one cut.
// The arguments are filters of `quick`. It uses the first device of OCL_ICD_VENDORS.

#include <fmt/core.h>

#include "harness/case/test.hpp"
#include "harness/measure/chain_runner.hpp"
#include "harness/measure/row_measurer.hpp"
#include "harness/run/plan.hpp"
#include "harness/stats/descriptive.hpp"

namespace oclperf {
namespace {

constexpr int turns = 5;
constexpr int calls_a_turn = 3;

/// In three rounds with the default settings.
Sides chosen_plan(const Context& context, const Workload& workload) {
  const Settings settings;
  RowMeasurer measurer(context, settings);
  Row row;
  for (int round = 0; round < 3; ++round) row.add_round(measurer.measure(workload, "opencv"));
  if (!row.best_plan) throw std::runtime_error(workload.id() + " has no plan: " + row.message);
  Sides sides = 0;
  for (std::size_t i = 0; i < row.best_plan->sides.size(); ++i)
    sides |= row.best_plan->sides[i] == "gpu" ? Sides{1} << i : 0;
  return sides;
}

void compare_cuts(const Context& context, const Workload& workload) {
  const Assets assets;
  WorkloadData data(workload, Test::declare(workload), assets, 1);
  if (data.declaration().steps.empty()) return;
  const Sides chosen = chosen_plan(context, workload);
  ChainRunner runner(context, data,
                     *std::ranges::find(data.declaration().impls, "opencv", &Impl::name));
  const DataFlow& flow = runner.flow();
  std::map<Sides, std::vector<double>> samples_ms{{chosen, {}}};
  for (std::size_t cut = 0; cut < flow.steps.size(); ++cut) {
    const Sides before = (Sides{1} << cut) - 1;
    samples_ms.insert({{before, {}}, {flow.all_on_device() ^ before, {}}});
  }
  runner.start_with(Contents::timed);
  for (int turn = 0; turn < turns; ++turn) {
    for (auto& [sides, times_ms] : samples_ms) {
      const std::vector<Action> actions = actions_of(flow, sides);
      runner.run(actions);
      for (int call = 0; call < calls_a_turn; ++call)
        times_ms.push_back(runner.run(actions).time_ms);
    }
  }
  const double chosen_ms = stats::median(samples_ms[chosen]);
  double best_ms = chosen_ms;
  for (const auto& [sides, times_ms] : samples_ms)
    best_ms = std::min(best_ms, stats::median(times_ms));
  fmt::print("{}: the chosen plan takes {:.3f} ms, {:.2f} times the best of {}\n", workload.id(),
             chosen_ms, chosen_ms / best_ms, samples_ms.size());
}

}  // namespace
}  // namespace oclperf

int main(int argc, char** argv) try {
  using namespace oclperf;
  const Context context(0);
  const Selection selection{"quick", {argv + 1, argv + argc}, {}, {}};
  for (const PlannedWorkload& planned : make_plan(Registry::declared(), selection))
    compare_cuts(context, planned.workload);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}

#include "harness/measure/chain_plans.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace oclperf {

std::set<std::size_t> DataFlow::crossing(std::size_t step) const {
  std::set<std::size_t> needed;
  for (std::size_t i = steps.size(); i-- > step;) {
    for (const std::size_t image : steps[i].writes) needed.erase(image);
    needed.insert(steps[i].reads.begin(), steps[i].reads.end());
  }
  return needed;
}

std::vector<Action> actions_of(const DataFlow& flow, Sides sides) {
  std::vector<Action> actions;
  std::vector<std::array<bool, 2>> is_fresh(flow.images, {true, false});  // on the host, the device
  const auto bring = [&](std::size_t image, bool to_device) {
    if (!std::exchange(is_fresh[image][to_device ? 1 : 0], true))
      actions.push_back({false, image, to_device});
  };
  for (std::size_t step = 0; step < flow.steps.size(); ++step) {
    const bool on_device = (sides >> step & 1) != 0;
    for (const std::size_t image : flow.steps[step].reads) bring(image, on_device);
    actions.push_back({true, step, on_device});
    for (const std::size_t image : flow.steps[step].writes)
      is_fresh[image] = {!on_device, on_device};
  }
  for (const std::size_t image : flow.outputs) bring(image, false);
  return actions;
}

std::vector<Sides> cheapest_plans(const DataFlow& flow,
                                  const std::function<double(const Action&)>& ms_of,
                                  std::size_t most, double slack) {
  std::vector<std::pair<double, Sides>> costs;
  for (Sides sides = 0; sides <= flow.all_on_device(); ++sides) {
    double ms = 0;
    for (const Action& action : actions_of(flow, sides)) ms += ms_of(action);
    costs.emplace_back(ms, sides);
  }
  std::ranges::sort(costs);
  std::vector<Sides> plans;
  for (const auto& [ms, sides] : costs) {
    if (plans.size() < most && ms <= slack * costs.front().first) plans.push_back(sides);
  }
  return plans;
}

}  // namespace oclperf

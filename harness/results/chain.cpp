#include "harness/results/chain.hpp"

#include <algorithm>

#include "harness/stats/descriptive.hpp"
#include "harness/support/text.hpp"

namespace oclperf {

void StepResult::add(const std::string& key, double ms) {
  const std::map<std::string, std::optional<double>*> medians{{"cpu", &cpu_ms},
                                                              {"gpu", &gpu_ms},
                                                              {"kernel", &kernel_ms},
                                                              {"upload", &upload_ms},
                                                              {"download", &download_ms}};
  rounds_ms[key].push_back(ms);
  if (const auto found = medians.find(key); found != medians.end())
    *found->second = stats::median(rounds_ms[key]);
}

void BestPlan::add(const std::string& key, double ms) {
  rounds_ms[key].push_back(ms);
  std::size_t most_rounds = 0;
  for (const auto& [name, times_ms] : rounds_ms) {
    if (times_ms.empty()) continue;
    const double median_ms = stats::median(times_ms);
    if (name == "all_cpu" || name == "all_device") {
      (name == "all_cpu" ? all_cpu_ms : all_device_ms) = median_ms;
    } else if (std::pair(times_ms.size(), total_ms) > std::pair(most_rounds, median_ms)) {
      most_rounds = times_ms.size();
      sides = split(name, ' ');
      total_ms = median_ms;
    }
  }
}

void add_chain_round(Row& row, const Row& round) {
  const auto add_times = [](auto& to, const RoundMedians& from) {
    for (const auto& [key, times_ms] : from) {
      for (const double ms : times_ms) to.add(key, ms);
    }
  };
  for (std::size_t i = 0; i < round.steps.size(); ++i) {
    if (i == row.steps.size()) row.steps.push_back({round.steps[i].name});
    row.steps[i].status = std::max(row.steps[i].status, round.steps[i].status);
    add_times(row.steps[i], round.steps[i].rounds_ms);
  }
  if (round.best_plan) {
    if (!row.best_plan) row.best_plan = BestPlan();
    add_times(*row.best_plan, round.best_plan->rounds_ms);
  }
  if (row.status == Status::ok) return;
  row.best_plan.reset();
  for (StepResult& step : row.steps) step = {step.name, step.status};
}

}  // namespace oclperf

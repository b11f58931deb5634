#include "reports/chain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/support/text.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

bool has_plan(const Row& row) {
  return row.best_plan && !row.steps.empty() && row.best_plan->sides.size() == row.steps.size();
}

/// On the side that the plan gives it.
double planned_ms(const Row& row, std::size_t step) {
  return (row.best_plan->sides[step] == "gpu" ? row.steps[step].gpu_ms : row.steps[step].cpu_ms)
      .value_or(0);
}

}  // namespace

std::string describe_plan(const Row& row) {
  if (!has_plan(row)) return {};
  const BestPlan& plan = *row.best_plan;
  std::vector<std::string> parts;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < row.steps.size(); ++i) {
    names.push_back(row.steps[i].name);
    if (i + 1 < row.steps.size() && plan.sides[i + 1] == plan.sides[i]) continue;
    parts.push_back(fmt::format("{} on the {}",
                                names.size() == row.steps.size() ? "every step" : join(names, ", "),
                                plan.sides[i] == "gpu" ? "device" : "CPU"));
    names.clear();
  }
  return fmt::format("{}: {} ms from host to host; all on the CPU {}, all on the device {}",
                     join(parts, ", then "), three_digits(plan.total_ms),
                     three_digits(plan.all_cpu_ms), three_digits(plan.all_device_ms));
}

std::string draw_steps(const Row& row, const std::string& indent) {
  if (row.steps.empty()) return {};
  constexpr double bar_length = 10;
  const bool timed = row.steps.front().cpu_ms.has_value();
  double longest_ms = 1e-9;
  for (std::size_t i = 0; has_plan(row) && i < row.steps.size(); ++i)
    longest_ms = std::max(longest_ms, planned_ms(row, i));
  std::string text =
      indent + (timed ? fmt::format("{:<18}{:<11}{:>9}{:>9}{:>9}{:>9}{:>9}  best plan\n", "step",
                                    "status", "cpu", "gpu", "kernel", "cut: up", "down")
                      : fmt::format("{:<18}status\n", "step"));
  for (std::size_t i = 0; i < row.steps.size(); ++i) {
    const StepResult& step = row.steps[i];
    std::string line = fmt::format("{:<17} {:<11}", one_line(step.name), to_string(step.status));
    for (const auto& ms :
         {step.cpu_ms, step.gpu_ms, step.kernel_ms, step.upload_ms, step.download_ms}) {
      if (timed) line += fmt::format("{:>9}", ms ? three_digits(*ms) : "-");
    }
    if (has_plan(row)) {
      const double length =
          std::clamp(std::ceil(bar_length * planned_ms(row, i) / longest_ms), 1.0, bar_length);
      line += fmt::format("  {} {}", one_line(row.best_plan->sides[i]),
                          std::string(static_cast<std::size_t>(length),
                                      row.best_plan->sides[i] == "gpu" ? '#' : '='));
    }
    text += indent + trim(line) + '\n';
  }
  return has_plan(row) ? text + wrapped(indent, "best plan: " + describe_plan(row)) : text;
}

}  // namespace oclperf::reports

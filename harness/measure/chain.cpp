#include "harness/measure/chain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/device/busy_kernel.hpp"
#include "harness/device/cl_errors.hpp"
#include "harness/measure/chain_runner.hpp"
#include "harness/measure/proof.hpp"
#include "harness/stats/descriptive.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

/// Sums of parts miss what caches and queues do between them, so the best few plans are run.
constexpr std::size_t plans_tried = 4;
constexpr double plans_slack = 1.3;
/// A busy moment of the host may have slowed a close rival, so those take further turns.
constexpr double rivals_slack = 1.6;
constexpr int rivals_turns = 2;

class Chain {
 public:
  Chain(const TimingSetup& setup, WorkloadData& data, const Impl& impl, Row& row)
      : setup_(setup),
        data_(data),
        row_(row),
        runner_(setup.context, data, impl),
        flow_(runner_.flow()) {
    for (const Step& step : data.declaration().steps) row.steps.push_back({step.name});
  }

  void prove_steps() {
    runner_.start_with(Contents::checked);
    std::vector<std::string> on_cpu;
    for (const Action& action : actions_of(flow_, flow_.all_on_device())) {
      if (!action.is_step) {
        runner_.run({&action, 1});
        continue;
      }
      StepResult& step = row_.steps[action.index];
      step.status = status_of(action);
      if (step.status == Status::fallback) on_cpu.push_back("'" + step.name + "'");
      if (step.status != Status::error) continue;
      row_.message = fmt::format("in the step '{}': {}", step.name, row_.message);
      row_.steps.resize(action.index + 1);  // the later ones were not reached
      return;
    }
    if (row_.status != Status::ok || on_cpu.empty()) return;
    row_.host_work = true;
    warn(fmt::format("the step{} {} fell back to the CPU", on_cpu.size() > 1 ? "s" : "",
                     join(on_cpu, ", ")));
  }

  /// A temporary has no tolerance, so the CPU finishes the chain and the outputs are judged.
  void find_wrong_steps() {
    for (const InputPattern pattern :
         {InputPattern::usual, InputPattern::full, InputPattern::steps}) {
      const bool usual = pattern == InputPattern::usual;
      if (!usual && !data_.declaration().takes_patterns()) break;
      data_.probe_with(usual ? InputPattern::full : pattern);
      if (marks_wrong_steps(usual ? Contents::checked : Contents::probe)) break;
    }
    data_.probe_with(InputPattern::full);
  }

  void time_steps() {
    runner_.start_with(Contents::timed);
    for (const Sides sides : {Sides{0}, flow_.all_on_device()}) {
      for (const Action& action : actions_of(flow_, sides)) {
        if (action.is_step) time_step(action);
        runner_.run({&action, 1});
      }
    }
    for (std::size_t step = 0; step < flow_.steps.size(); ++step) {
      for (const bool up : {true, false}) {
        double ms = 0;
        for (const std::size_t image : flow_.crossing(step)) ms += ms_of({false, image, up});
        row_.steps[step].add(up ? "upload" : "download", ms);
      }
    }
  }

  void find_best_plan() {
    std::vector<Sides> plans = cheapest_plans(
        flow_, [&](const Action& action) { return ms_of(action); }, plans_tried, plans_slack);
    plans.insert(plans.end(), {0, flow_.all_on_device()});
    std::map<Sides, double> totals_ms;
    runner_.start_with(Contents::timed);
    for (const Sides sides : plans) {
      if (!totals_ms.contains(sides)) totals_ms[sides] = time_of(actions_of(flow_, sides));
    }
    time_rivals(totals_ms);
    std::ranges::stable_sort(plans, {}, [&](Sides sides) { return totals_ms[sides]; });
    const auto best = std::ranges::find_if(plans, [&](Sides sides) { return is_right(sides); });
    if (best == plans.end()) return;
    // The least of several times is too low, so the winner is timed anew.
    runner_.start_with(Contents::timed);
    totals_ms[*best] = time_of(actions_of(flow_, *best));
    row_.best_plan = BestPlan();
    row_.best_plan->add("all_cpu", totals_ms[0]);
    row_.best_plan->add("all_device", totals_ms[flow_.all_on_device()]);
    row_.best_plan->add(sides_text(*best), totals_ms[*best]);
  }

 private:
  void time_rivals(std::map<Sides, double>& totals_ms) {
    const double least_ms =
        std::ranges::min_element(totals_ms, {}, [](auto& each) { return each.second; })->second;
    std::map<Sides, std::vector<double>> rivals_ms;
    for (const auto& [sides, ms] : totals_ms) {
      if (ms <= rivals_slack * least_ms) rivals_ms[sides] = {ms};
    }
    for (int turn = 0; turn < rivals_turns && rivals_ms.size() > 1; ++turn) {
      for (auto& [sides, times_ms] : rivals_ms) {
        times_ms.push_back(time_of(actions_of(flow_, sides)));
        totals_ms[sides] = stats::median(times_ms);
      }
    }
  }

  Status status_of(const Action& step) {
    Activity activity;
    try {
      activity = runner_.run({&step, 1}, Detail::contents).activity;
    } catch (const std::exception&) {
      if (row_.status != Status::error) throw;
      return Status::error;
    }
    const auto is_image = [&](const Transfer& transfer) {
      return runner_.moves_an_image(transfer);
    };
    const bool on_cpu = activity.used_device() ? did_host_work(activity, is_image)
                                               : std::ranges::any_of(activity.transfers, is_image);
    return on_cpu ? Status::fallback : Status::ok;
  }

  /// The device takes ever more steps, but for those that are already found to be wrong.
  bool marks_wrong_steps(Contents contents) {
    Sides right = 0;
    if (!runner_.check(right, contents).passed()) return false;  // no step is to blame
    bool found = false;
    for (std::size_t i = 0; i < row_.steps.size(); ++i) {
      const Sides with_it = right | Sides{1} << i;
      if (runner_.check(with_it, contents).passed()) {
        right = with_it;
        continue;
      }
      row_.steps[i].status = Status::inaccurate;
      if (!std::exchange(found, true))
        row_.message =
            fmt::format("it begins at the step '{}': {}", row_.steps[i].name, row_.message);
    }
    return found;
  }

  bool is_right(Sides sides) {
    const Verdict verdict = runner_.check(sides, Contents::checked);
    if (!verdict.passed())
      warn(fmt::format("the plan {} is left out, since it is wrong: {}", sides_text(sides),
                       verdict.failure));
    return verdict.passed();
  }

  [[nodiscard]] std::string sides_text(Sides sides) const {
    std::vector<std::string> words(flow_.steps.size());
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = (sides >> i & 1) != 0 ? "gpu" : "cpu";
    return join(words, " ");
  }

  void warn(const std::string& text) { row_.warning += (row_.warning.empty() ? "" : "; ") + text; }

  double time_of(std::span<const Action> actions, Detail detail = Detail::counts) {
    runner_.run(actions);
    const StoppingRule rule = actions.size() == 1 ? setup_.brief_rule() : setup_.stopping_rule();
    return stats::median(rule.collect([&] {
      if (setup_.evictor != nullptr) {
        setup_.evictor->evict_host();
        setup_.evictor->evict_device();
      }
      const Call call = runner_.run(actions, detail);
      double kernel_ms = 0;
      for (const Command& command : call.activity.commands) kernel_ms += command.device_ms;
      return detail == Detail::times ? kernel_ms : call.time_ms;
    }));
  }

  void time_step(const Action& action) {
    StepResult& step = row_.steps[action.index];
    step.add(action.on_device ? "gpu" : "cpu", ms_of(action));
    if (!action.on_device || !row_.phases.contains(phase::kernel)) return;
    const KeepDeviceBusy busy(setup_.settings.kernel_clock == kernel_clocks::busy);
    step.add("kernel", time_of({&action, 1}, Detail::times));
  }

  /// Each is timed once.
  double ms_of(const Action& action) {
    const auto [found, is_new] =
        times_ms_.try_emplace({action.is_step, action.index, action.on_device});
    if (is_new) found->second = time_of({&action, 1});
    return found->second;
  }

  const TimingSetup& setup_;
  WorkloadData& data_;
  Row& row_;
  ChainRunner runner_;
  const DataFlow& flow_;
  std::map<std::tuple<bool, std::size_t, bool>, double> times_ms_;
};

}  // namespace

void measure_chain(const TimingSetup& setup, WorkloadData& data, const Impl& impl, bool timed,
                   Row& row) try {
  setup.entering("steps");
  Chain chain(setup, data, impl, row);
  chain.prove_steps();
  if (row.status == Status::inaccurate) chain.find_wrong_steps();
  if (row.status != Status::ok || setup.settings.verify || !timed) return;
  chain.time_steps();
  chain.find_best_plan();
} catch (const std::exception& error) {
  row.steps.clear();
  if (row.status != Status::ok) return;  // the row's own failure says more
  row.status = Status::error;
  row.message = "with its steps apart: " + describe(error);
}

}  // namespace oclperf

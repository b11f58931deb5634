#include "reports/compare/machines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/stats/change.hpp"
#include "harness/stats/descriptive.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// A control that moves by more than this shows another machine. A smaller move is allowed for.
constexpr double control_bar = 1.1;

/// New time over old, by what was timed. It is 1 where the move is within the noise.
using Moves = std::vector<std::pair<std::string, double>>;

void identify(const Environment& old, const Environment& fresh, MachineChange& change) {
  const auto both = [](const std::string& a, const std::string& b) {
    return !a.empty() && !b.empty();
  };
  const std::string& card = fresh.device.card_id;
  const bool cards_known = both(old.device.card_id, card) && old.device.card_id[0] == card[0];
  const bool hosts_known = both(old.os.host_id, fresh.os.host_id);
  const bool same_host = hosts_known && old.os.host_id == fresh.os.host_id;
  // A container may get a new id at each start. The card's UUID is then the better witness.
  const bool same_uuid = card.starts_with("uuid:") && old.device.card_id == card;
  if (hosts_known && !same_host && !same_uuid) change.signs.emplace_back("another host");
  if (cards_known && old.device.card_id != card) change.signs.emplace_back("another card");
  if ((both(old.cpu.name, fresh.cpu.name) && old.cpu.name != fresh.cpu.name) ||
      (old.cpu.cores > 0 && fresh.cpu.cores > 0 && old.cpu.cores != fresh.cpu.cores)) {
    change.signs.emplace_back("another processor");
  }
  using enum MachineChange::Identity;
  change.identity = !change.signs.empty() ? other : same_host || same_uuid ? same : unknown;
}

Moves control_moves(const Controls& old, const Controls& fresh) {
  Moves moves;
  const auto usable = [](const std::vector<double>& values) {
    return values.size() >= 2 &&
           std::ranges::all_of(values, [](double x) { return x > 1e-9 && x < 1e12; });
  };
  for (const auto& [name, now] : fresh) {
    const auto before = old.find(name);
    if (before == old.end() || !usable(before->second) || !usable(now)) continue;
    const stats::Change test = stats::welch(std::array{stats::Series{before->second}}, {now});
    const bool clear = std::min(test.p_above(1), test.p_below(1)) < 0.01;
    moves.emplace_back("the control " + name,
                       clear ? stats::median(now) / stats::median(before->second) : 1);
  }
  return moves;
}

Moves cpu_phase_move(const Results& old_run, const Results& new_run, std::span<const Pair> pairs) {
  const Environment& old = old_run.environment;
  const Environment& fresh = new_run.environment;
  const auto differ = [](const auto& a, const auto& b) {
    return a != b && a != std::decay_t<decltype(a)>{} && b != std::decay_t<decltype(b)>{};
  };
  if (differ(old.opencv.version, fresh.opencv.version) ||
      differ(old.cpu.threads, fresh.cpu.threads)) {
    return {};
  }
  const auto cpu_ms = [](const Row* row) {  // in a row that has no other time, it gates
    const bool is_control = row != nullptr && row->phases.size() > 1;
    return is_control ? row->median_ms(phase::cpu).value_or(0) : 0;
  };
  std::vector<double> logs;
  for (const Pair& pair : pairs) {
    const auto found = std::ranges::find(pair.olds, &old_run, &Found::run);
    if (found == pair.olds.end()) continue;
    const double log_ratio = std::log(cpu_ms(pair.fresh.row) / cpu_ms(found->row));
    if (std::isfinite(log_ratio)) logs.push_back(log_ratio);
  }
  if (logs.empty()) return {};
  const double middle = stats::median(logs);
  const bool clear = std::abs(middle) > 3 * stats::median_standard_error(logs);
  return {{"the cpu phase", clear ? std::exp(middle) : 1}};
}

}  // namespace

MachineChange machine_change(const Results& old_run, const Results& new_run,
                             std::span<const Pair> pairs, const CompareOptions& options) {
  MachineChange change;
  identify(old_run.environment, new_run.environment, change);
  Moves moves = control_moves(old_run.controls, new_run.controls);
  if (moves.empty() && std::ranges::count(options.phases, phase::cpu) == 0) {
    moves = cpu_phase_move(old_run, new_run, pairs);
  }
  std::vector<double> ratios;
  for (const auto& [name, ratio] : moves) {
    ratios.push_back(ratio);
    change.controls = {std::min(change.controls.low, ratio), std::max(change.controls.high, ratio)};
    if (std::max(ratio, 1 / ratio) > control_bar) {
      change.signs.push_back(fmt::format("{} at {}x", name, ratio_digits(ratio)));
    }
  }
  if (!ratios.empty()) change.usual = stats::median(ratios);
  return change;
}

}  // namespace oclperf::reports

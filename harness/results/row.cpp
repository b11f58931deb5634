#include "harness/results/row.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "harness/results/chain.hpp"
#include "harness/results/columns.hpp"
#include "harness/stats/descriptive.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

constexpr std::array<std::string_view, 7> status_names{"ok",    "skipped", "fallback", "inaccurate",
                                                       "error", "timeout", "crashed"};

/// No clock here resolves less than a nanosecond; more digits would only lengthen the files.
double whole_nanoseconds(double ms) { return std::round(ms * 1e6) / 1e6; }

double share_used(const Accuracy& accuracy) {
  if (accuracy.tolerance > 0) return accuracy.error / accuracy.tolerance;
  return accuracy.error > 0 ? std::numeric_limits<double>::infinity() : 0;
}

void append_rounds(Phases& phases, const Phases& more) {
  for (const auto& [key, times] : more) {
    for (const RoundTimes& round : times.rounds) phases[key].add(round);
  }
}

}  // namespace

std::string_view to_string(Status status) { return status_names.at(static_cast<size_t>(status)); }

std::optional<Status> parse_status(std::string_view name) {
  const auto* found = std::ranges::find(status_names, lower(name));
  if (found == status_names.end()) return std::nullopt;
  return static_cast<Status>(found - status_names.begin());
}

std::string describe(const Tuning& values) {
  std::string text;
  for (const auto& [name, value] : values) {
    text += (text.empty() ? "" : " ") + name + "=" + std::to_string(value);
  }
  return text;
}

RoundTimes RoundTimes::of(std::span<const double> samples_ms) {
  const std::size_t kept = std::min<std::size_t>(samples_ms.size(), 16);
  RoundTimes round;
  round.median_ms = whole_nanoseconds(stats::median(samples_ms));
  round.count = static_cast<int>(samples_ms.size());
  round.min_ms = whole_nanoseconds(std::ranges::min(samples_ms));
  round.max_ms = whole_nanoseconds(std::ranges::max(samples_ms));
  round.stddev_ms = whole_nanoseconds(stats::standard_deviation(samples_ms));
  for (std::size_t i = 0; i < kept; ++i) {
    round.samples_ms.push_back(whole_nanoseconds(samples_ms[i * samples_ms.size() / kept]));
  }
  return round;
}

void Phase::add(RoundTimes round) {
  rounds.push_back(std::move(round));
  median_ms = stats::median(round_medians_ms());
}

std::vector<double> Phase::round_medians_ms() const {
  std::vector<double> medians;
  medians.reserve(rounds.size());
  for (const RoundTimes& round : rounds) medians.push_back(round.median_ms);
  return medians;
}

bool Accuracy::worse_than(const Accuracy& other) const {
  return share_used(*this) > share_used(other);
}

std::string Row::workload_id() const { return id.substr(0, id.rfind('/')); }

std::string Row::param(std::string_view name) const {
  for (const auto& [axis, value] : params) {
    if (axis == name) return value;
  }
  return {};
}

std::optional<double> Row::median_ms(const std::string& phase_key) const {
  const auto found = phases.find(phase_key);
  if (found == phases.end()) return std::nullopt;
  return found->second.median_ms;
}

std::optional<double> Row::speedup(const std::string& phase_key) const {
  const double cpu_ms = median_ms(phase::cpu).value_or(0);
  const double device_ms = median_ms(phase_key).value_or(0);
  if (status != Status::ok || cpu_ms <= 0 || device_ms <= 0) return std::nullopt;
  return cpu_ms / device_ms;
}

std::optional<double> Row::frames_per_second(const std::string& phase_key) const {
  const double ms = median_ms(phase_key).value_or(0);
  if (!per_frame || status != Status::ok || ms <= 0) return std::nullopt;
  return 1000 / ms;
}

std::optional<double> Row::gigabytes_per_second() const {
  const double ms = median_ms(phase::kernel).value_or(0);
  if (!limit || !counts_in_summary() || ms <= 0) return std::nullopt;
  return limit->bytes / ms / 1e6;
}

std::optional<double> Row::share_of_limit() const {
  const double ms = median_ms(phase::kernel).value_or(0);
  if (!limit || limit->ms <= 0 || !counts_in_summary() || ms <= 0) return std::nullopt;
  return limit->ms / ms;
}

std::string Row::failure_message() const {
  if (rounds_failed == 0 || rounds_failed == rounds_run) return message;
  return fmt::format("in {} of {} rounds: {}", rounds_failed, rounds_run, message);
}

bool Row::is_finding(bool strict) const {
  if (strict) return status != Status::ok || rounds_retried > 0;
  return status >= Status::inaccurate && !known;
}

void Row::add_round(const Row& round) {
  // One failure that is not a known defect makes the row a finding, and is the one to report.
  const bool new_failure = known && round.is_finding(false);
  if (round.status >= Status::inaccurate) known = round.known && !is_finding(false);
  if (rounds_run++ == 0 || round.status > status || new_failure) {
    status = round.status;
    message = round.message;
    incident = round.incident;
  }
  if (round.rounds_retried > 0) ++rounds_retried;
  if (false_timestamps.empty()) false_timestamps = round.false_timestamps;
  if (round.status != Status::ok) ++rounds_failed;
  if (fingerprint.empty()) fingerprint = round.fingerprint;
  if (!device_work) device_work = round.device_work;
  for (const Column* column : stored_columns()) {
    const auto keep_first = [&]<class T>(T Row::*member) {
      if (this->*member == T{}) this->*member = round.*member;
    };
    std::visit(keep_first, *column->stored);
  }
  if (round.accuracy && (!accuracy || round.accuracy->worse_than(*accuracy))) {
    accuracy = round.accuracy;
  }
  host_work = status == Status::ok && (host_work || round.host_work);
  add_chain_round(*this, round);
  append_rounds(phases, round.phases);
  append_rounds(kernel_times, round.kernel_times);
  if (status != Status::ok) {
    std::erase_if(phases, [](const auto& entry) { return entry.first != phase::cpu; });
    kernel_times.clear();
    gpu_joules = gpu_host_joules = std::nullopt;
  }
  if (!false_timestamps.empty()) {
    phases.erase(phase::kernel);
    kernel_times.clear();
  }
}

}  // namespace oclperf

#include "harness/stats/baselines.hpp"

#include <algorithm>
#include <cmath>

#include "harness/stats/descriptive.hpp"

namespace oclperf::stats {
namespace {

/// With fewer rows, what they share cannot be told from what is each one's own.
constexpr std::size_t rows_that_share = 8;
/// One machine may drift by 15% from run to run. More is a step.
const double most_drift = std::log(1.15);
/// Rows are not independent, so all the others count for no more degrees of freedom than this.
constexpr double most_borrowed_freedom = 20;

double student(double probability, std::size_t degrees_of_freedom) {
  return std::log(Change{0, 1, static_cast<double>(degrees_of_freedom)}.quantile(probability));
}

double root_mean_square(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += value * value;
  return std::sqrt(sum / static_cast<double>(values.size()));
}

/// The least of one series' moves from run to run that is a step: the smaller ones tell the drift.
double step_bar(std::vector<double> moves, double least_step) {
  std::ranges::sort(moves, {}, [](double move) { return std::abs(move); });
  if (!moves.empty()) moves.pop_back();
  std::erase_if(moves, [](double move) { return std::abs(move) > most_drift; });
  if (moves.empty()) return std::max(least_step, most_drift);
  const double by_drift = least_step + student(0.995, moves.size()) * root_mean_square(moves);
  return std::max(least_step, std::min(by_drift, most_drift));
}

/// What many rows tell together.
struct SharedMoves {
  std::vector<double> offsets;  ///< each run's drift since the first, in the median row
  std::vector<double> drifts;   ///< from run to run, without the steps
  std::optional<double> own;    ///< the deviation of a row's move from that of the median row
};

SharedMoves shared_moves(std::span<const RunMeans> rows) {
  const std::size_t runs = rows.front().old_runs.size();
  std::vector<double> moves(runs);
  std::vector<double> known;
  std::vector<double> deviations;
  for (std::size_t run = 1; run < runs; ++run) {
    std::vector<double> each;
    for (const RunMeans& row : rows) {
      const auto& before = row.old_runs[run - 1];
      const auto& after = row.old_runs[run];
      if (before && after) each.push_back(after->mean - before->mean);
    }
    if (each.size() < rows_that_share) continue;
    known.push_back(moves[run] = median(each));
    for (const double move : each) deviations.push_back(std::abs(move - moves[run]));
  }
  SharedMoves shared{std::vector<double>(runs), {}, {}};
  if (known.empty()) return shared;
  shared.own = 1.4826 * median(deviations);
  const double bar = step_bar(known, rows.front().least_step);
  for (std::size_t run = 1; run < runs; ++run)
    shared.offsets[run] = shared.offsets[run - 1] + (std::abs(moves[run]) > bar ? 0 : moves[run]);
  shared.drifts = std::move(known);
  std::erase_if(shared.drifts, [=](double move) { return std::abs(move) > bar; });
  return shared;
}

/// A row's level, and the mean of its log means there.
std::pair<Baseline, double> level_of(const RunMeans& row, const SharedMoves& shared) {
  std::vector<std::pair<std::size_t, LogMean>> runs;
  std::vector<double> moves;
  for (std::size_t run = 0; run < row.old_runs.size(); ++run) {
    std::optional<LogMean> own = row.old_runs[run];
    if (!own) continue;
    own->mean -= shared.offsets[run];
    if (!runs.empty()) moves.push_back(own->mean - runs.back().second.mean);
    runs.emplace_back(run, *own);
  }
  const double by_drift =
      shared.own ? row.least_step + 4 * *shared.own : step_bar(moves, row.least_step);

  Baseline baseline;
  std::vector<LogMean> level;
  double sum = 0;
  double variances = 0;
  for (const auto& [run, own] : runs) {
    if (const auto count = static_cast<double>(level.size()); count > 0) {
      const double error = std::sqrt(own.variance + variances / count / count);
      const double bar = std::max(by_drift, row.least_step + 4 * error);
      const double move = own.mean - sum / count;
      if (move > bar) {
        baseline.slow_since = baseline.slow_since.value_or(run);
        continue;
      }
      if (move < -bar) {
        level.clear();
        baseline.runs.clear();
        sum = variances = 0;
      }
    }
    baseline.slow_since.reset();
    baseline.runs.push_back(run);
    level.push_back(own);
    sum += own.mean;
    variances += own.variance;
  }
  baseline.drift = drift_of(level);
  for (const std::size_t run : baseline.runs) sum += shared.offsets[run];
  return {baseline, sum / static_cast<double>(level.size())};
}

/// Moves each row's drift towards that of all, which gives it more degrees of freedom.
void moderate(std::vector<Baseline>& rows) {
  Drift all;
  for (const Baseline& row : rows) {
    all.variance += row.drift.variance * row.drift.degrees_of_freedom;
    all.degrees_of_freedom += row.drift.degrees_of_freedom;
  }
  if (all.degrees_of_freedom == 0) return;
  const double usual = all.variance / all.degrees_of_freedom;
  for (Baseline& row : rows) {
    auto& [variance, freedom] = row.drift;
    const double borrowed = std::min(all.degrees_of_freedom - freedom, most_borrowed_freedom);
    // A row that drifts more than the others is believed.
    variance = std::max(variance, (variance * freedom + usual * borrowed) / (freedom + borrowed));
    freedom += borrowed;
  }
}

}  // namespace

Baselines fit_baselines(std::span<const RunMeans> rows) {
  Baselines fit;
  if (rows.empty()) return fit;
  const SharedMoves shared = shared_moves(rows);
  std::vector<double> log_ratios;
  for (const RunMeans& row : rows) {
    auto [baseline, level] = level_of(row, shared);
    fit.rows.push_back(std::move(baseline));
    log_ratios.push_back(row.new_run.mean - level);
  }
  if (shared.own) moderate(fit.rows);
  if (!shared.drifts.empty()) {
    const double margin = student(0.975, shared.drifts.size()) * root_mean_square(shared.drifts);
    const double most = std::min(margin, most_drift);
    fit.shared_drift = std::clamp(median(log_ratios), -most, most);
  }
  return fit;
}

}  // namespace oclperf::stats

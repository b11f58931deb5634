#include "harness/stats/steps.hpp"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>
#include <numeric>

#include "harness/stats/descriptive.hpp"
#include "harness/stats/segments.hpp"

namespace oclperf::stats {
namespace {

/// Times that repeat exactly come from a coarse timer, not from a perfect machine.
constexpr double least_noise = 0.002;
/// With fewer series, their median on one night is mostly their own noise.
constexpr std::size_t series_for_a_night_effect = 8;

/// The logarithms of a series' times, without its gaps.
struct LogSeries {
  std::vector<std::size_t> nights;
  std::vector<double> logs;
  double noise = 0;

  void estimate_noise() { noise = std::max(noise_between_neighbours(logs), least_noise); }
  [[nodiscard]] std::size_t size() const { return logs.size(); }
  [[nodiscard]] std::span<const double> part(std::size_t begin, std::size_t end) const {
    return std::span(logs).subspan(begin, end - begin);
  }
  [[nodiscard]] double level(std::size_t begin, std::size_t end) const {
    return median(part(begin, end));
  }
};

LogSeries log_series(const NightlyTimes& times) {
  LogSeries series;
  for (std::size_t night = 0; night < times.size(); ++night) {
    if (!std::isfinite(times[night]) || times[night] <= 0) continue;
    series.nights.push_back(night);
    series.logs.push_back(std::log(times[night]));
  }
  series.estimate_noise();
  return series;
}

/// The nights that lie far from both their neighbours, on the same side.
std::vector<std::size_t> outlier_nights(const LogSeries& series) {
  std::vector<std::size_t> nights;
  for (std::size_t i = 1; i + 1 < series.size(); ++i) {
    const double left = series.logs[i] - series.logs[i - 1];
    const double right = series.logs[i] - series.logs[i + 1];
    if (left * right > 0 && std::min(std::abs(left), std::abs(right)) > 5 * series.noise) {
      nights.push_back(series.nights[i]);
    }
  }
  return nights;
}

/// What the series of a family tell about each other.
struct FamilyNoise {
  double usual = least_noise;
  double weight = 0;  ///< of `usual`, in nights of a series' own
  double outlier_rate = 0;
};

FamilyNoise family_noise(std::span<const LogSeries> family, std::size_t nights) {
  std::vector<double> noises;
  std::vector<double> outliers(nights);
  double times = 0;
  for (const LogSeries& series : family) {
    if (series.size() < nights_for_a_step) continue;
    noises.push_back(series.noise);
    times += static_cast<double>(series.size());
    for (const std::size_t night : outlier_nights(series)) ++outliers[night];
  }
  if (noises.empty()) return {};
  // One bad night does not make a rate, however many series it hits.
  const double recurring =
      std::accumulate(outliers.begin(), outliers.end(), 0.0) - std::ranges::max(outliers);
  return {median(noises), std::min(static_cast<double>(noises.size() - 1), 10.0),
          recurring / times};
}

/// Costs under which any of `tests` cuts pays by chance with a probability of `alpha`: Bonferroni.
SegmentCosts costs_for(const LogSeries& series, const FamilyNoise& family, double alpha,
                       double tests) {
  // Trimmed differences hold about this much of what the nights could tell of their noise.
  const double own_weight = 0.6 * static_cast<double>(series.size() - 1);
  const double weight = own_weight + family.weight;
  // A series that looks quieter than the others may only have been lucky.
  const double noise =
      series.noise * std::pow(std::max(family.usual / series.noise, 1.0), family.weight / weight);
  const double tail = alpha / tests / 2;
  const double z = quantile(complement(boost::math::normal(), tail));
  const double t = quantile(complement(boost::math::students_t(weight), tail));

  // Where outliers are common, some fall on neighbouring nights, and a level needs more of them.
  const double own_outliers = static_cast<double>(outlier_nights(series).size()) - 1;
  const double rate =
      std::max(family.outlier_rate, own_outliers / static_cast<double>(series.size()));
  return {noise * t / z, z * z,
          rate > 0 ? -2 * std::log(rate) : std::numeric_limits<double>::infinity()};
}

/// A ramp or a wandering level is cut into segments too. At a true step, two levels fit better
/// than the line through them does, and the nights next to it make at least half of the move.
bool is_sudden(const LogSeries& series, std::size_t begin, std::size_t cut, std::size_t end,
               const SegmentCosts& costs) {
  const double before = series.level(begin, cut);
  const double after = series.level(cut, end);
  const double slope = (after - before) / (static_cast<double>(end - begin) / 2);
  const double centre_before = static_cast<double>(begin + cut - 1) / 2;
  double gain = 0;
  for (std::size_t i = begin; i < end; ++i) {
    gain += costs.of(series.logs[i] - before - slope * (static_cast<double>(i) - centre_before)) -
            costs.of(series.logs[i] - (i < cut ? before : after));
  }
  constexpr std::size_t near = 3;
  const double jump = series.level(cut, std::min(cut + near, end)) -
                      series.level(cut - std::min(near, cut - begin), cut);
  return gain > 0 && jump / (after - before) > 0.5;
}

/// Searches the series of one family, each by itself.
class StepSearch {
 public:
  StepSearch(std::span<const LogSeries> family, std::size_t nights, const StepOptions& options)
      : nights_(nights),
        family_(family_noise(family, nights)),
        least_(std::log(options.threshold)),
        alpha_(options.alpha),
        comparisons_(static_cast<double>(std::max(options.comparisons, family.size()))) {}

  /// `measured` is `series` before any night effect was taken out. It must show the step too, or
  /// a step in most series that was taken for their night effect would turn up in the others.
  [[nodiscard]] StepFit fit(const LogSeries& series, const LogSeries& measured) const {
    StepFit fit;
    fit.levels.resize(nights_);
    std::vector<std::size_t> cuts{0};
    if (series.size() >= nights_for_a_step) {
      const auto count = static_cast<double>(series.size());
      const SegmentCosts costs = costs_for(series, family_, alpha_, comparisons_ * (count - 1));
      const std::vector<std::size_t> bounds = segment_bounds(series.logs, costs);
      for (std::size_t i = 1; i + 1 < bounds.size(); ++i) {
        const auto [begin, cut, end] = std::tuple(bounds[i - 1], bounds[i], bounds[i + 1]);
        const double move = series.level(cut, end) - series.level(begin, cut);
        const double seen = measured.level(cut, end) - measured.level(begin, cut);
        if (std::abs(move) <= least_ || seen / move < 0.25) continue;
        if (!is_sudden(series, begin, cut, end, costs)) continue;
        cuts.push_back(cut);
        fit.steps.push_back({series.nights[cut - 1], series.nights[cut],
                             std::exp(series.level(begin, cut)), std::exp(series.level(cut, end))});
      }
      fit.unconfirmed = last_night(series, measured, bounds[bounds.size() - 2]);
      fit.noise = measured.noise;
      constexpr double z_of_four_in_five = 0.84;
      const double error = 2 * costs.noise / std::sqrt(count);
      fit.detectable =
          std::exp(std::max(std::sqrt(costs.cut) * error, least_) + z_of_four_in_five * error);
    }
    cuts.push_back(series.size());
    for (std::size_t i = 0; i + 1 < cuts.size() && cuts[i] < cuts[i + 1]; ++i) {
      const double level = std::exp(series.level(cuts[i], cuts[i + 1]));
      for (std::size_t j = cuts[i]; j < cuts[i + 1]; ++j) fit.levels[series.nights[j]] = level;
      if (const auto found = drift(measured, cuts[i], cuts[i + 1])) fit.drifts.push_back(*found);
    }
    return fit;
  }

 private:
  /// The least move that counts, for one test a series with this error in units of its noise.
  [[nodiscard]] double bar(const LogSeries& series, double error) const {
    const SegmentCosts costs = costs_for(series, family_, alpha_, comparisons_);
    return std::max(least_, std::sqrt(costs.cut) * costs.noise * error);
  }

  [[nodiscard]] std::optional<Shift> last_night(const LogSeries& series, const LogSeries& measured,
                                                std::size_t begin) const {
    const std::size_t last = series.size() - 1;
    if (series.nights[last] + 1 < nights_) return std::nullopt;
    const double error = std::sqrt(1 + 1 / static_cast<double>(last - begin));
    const double level = measured.level(begin, last);
    if (std::abs(series.logs[last] - series.level(begin, last)) <= bar(series, error) ||
        std::abs(measured.logs[last] - level) <= least_) {
      return std::nullopt;
    }
    return Shift{series.nights[last - 1], series.nights[last], std::exp(level),
                 std::exp(measured.logs[last])};
  }

  /// Compares the first quarter of a level with its last.
  [[nodiscard]] std::optional<Shift> drift(const LogSeries& series, std::size_t begin,
                                           std::size_t end) const {
    const std::size_t quarter = (end - begin) / 4;
    if (quarter < 5) return std::nullopt;  // fewer have a median that two outliers move
    const double before = series.level(begin, begin + quarter);
    const double after = series.level(end - quarter, end);
    constexpr double median_error_per_mean_error = 1.2533;
    const double error = median_error_per_mean_error * std::sqrt(2 / static_cast<double>(quarter));
    if (std::abs(after - before) <= bar(series, error)) return std::nullopt;
    return Shift{series.nights[begin], series.nights[end - 1], std::exp(before), std::exp(after)};
  }

  std::size_t nights_;
  FamilyNoise family_;
  double least_;
  double alpha_;
  double comparisons_;
};

/// What each night added to the median series, beyond its level. So a step that all series take
/// together, and that their fits hold, is no part of it.
std::vector<double> night_effects(std::span<const LogSeries> family, std::span<const StepFit> fits,
                                  std::size_t nights) {
  std::vector<std::vector<double>> residuals(nights);
  for (std::size_t i = 0; i < family.size(); ++i) {
    if (family[i].size() < nights_for_a_step) continue;
    for (std::size_t j = 0; j < family[i].size(); ++j) {
      const std::size_t night = family[i].nights[j];
      residuals[night].push_back(family[i].logs[j] - std::log(fits[i].levels[night]));
    }
  }
  std::vector<double> effects;
  for (const std::vector<double>& night : residuals) {
    effects.push_back(night.size() < series_for_a_night_effect ? 0 : median(night));
  }
  return effects;
}

/// A series that does not follow the others would only gain their noise, and stays as it is.
LogSeries without_effects(const LogSeries& measured, std::span<const double> effects) {
  LogSeries series = measured;
  for (std::size_t i = 0; i < series.size(); ++i) series.logs[i] -= effects[series.nights[i]];
  series.estimate_noise();
  return series.noise > 1.5 * measured.noise ? measured : series;
}

}  // namespace

std::vector<StepFit> find_steps(std::span<const NightlyTimes> family, const StepOptions& options) {
  if (family.empty()) return {};
  const std::size_t nights = family.front().size();
  std::vector<LogSeries> measured;
  for (const NightlyTimes& times : family) measured.push_back(log_series(times));
  const StepSearch first(measured, nights, options);
  std::vector<StepFit> fits;
  for (const LogSeries& series : measured) fits.push_back(first.fit(series, series));
  if (family.size() < series_for_a_night_effect) return fits;

  const std::vector<double> effects = night_effects(measured, fits, nights);
  std::vector<LogSeries> adjusted;
  for (const LogSeries& series : measured) adjusted.push_back(without_effects(series, effects));
  const StepSearch second(adjusted, nights, options);
  for (std::size_t i = 0; i < fits.size(); ++i) {
    StepFit fit = second.fit(adjusted[i], measured[i]);
    // A last night that is off in every series has become their night effect.
    if (!fit.unconfirmed && fit.steps.size() == fits[i].steps.size()) {
      fit.unconfirmed = fits[i].unconfirmed;
    }
    fits[i] = std::move(fit);
  }
  return fits;
}

}  // namespace oclperf::stats

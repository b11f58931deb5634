#include "reports/soak/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "harness/stats/descriptive.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf::reports {
namespace {

/// The medians of the first and the last `count` values, or of the two halves.
std::optional<std::pair<double, double>> medians_at_the_ends(std::span<const double> values,
                                                             double count) {
  const std::size_t each = std::min(static_cast<std::size_t>(std::ceil(count)), values.size() / 2);
  if (each == 0) return std::nullopt;
  return std::pair(stats::median(values.first(each)), stats::median(values.last(each)));
}

std::map<std::string, double> by_name(const SoakFigures& figures) {
  return {{"p50", figures.p50_ms},
          {"p99", figures.p99_ms},
          {"p99.9", figures.p999_ms},
          {"worst", figures.worst_ms},
          {"missed", static_cast<double>(figures.missed)}};
}

}  // namespace

SoakFigures figures_of(const SoakedRow& row, Pace pace, bool ran_to_its_end) {
  std::vector<double> latencies(row.latencies_ms.begin(), row.latencies_ms.end());
  SoakFigures figures;
  if (const auto ends = medians_at_the_ends(latencies, 60 * pace.fps))
    figures.drift = ends->second / ends->first;
  if (const auto ends = medians_at_the_ends(row.memory_bytes, 60))
    figures.memory_growth_mb = (ends->second - ends->first) / 1e6;

  const double period_ms = 1000 / pace.fps;
  figures.due = ran_to_its_end ? pace.frames() : latencies.size();
  figures.missed = figures.due - latencies.size() +
                   std::ranges::count_if(latencies, [&](double ms) { return ms > period_ms; });
  while (latencies.size() < figures.due) latencies.push_back(latencies.back() - period_ms);
  std::ranges::sort(latencies);
  const auto ranked = [&](std::size_t per_thousand) {
    return latencies[(latencies.size() * per_thousand + 999) / 1000 - 1];
  };
  figures.p50_ms = ranked(500);
  figures.p99_ms = ranked(990);
  figures.p999_ms = ranked(999);
  figures.worst_ms = latencies.back();
  return figures;
}

Requirement::Requirement(std::string text) : text_(std::move(text)) {
  std::string rest = lower(text_);
  std::erase(rest, ' ');
  const std::size_t sign = std::min(rest.find('<'), rest.size());
  figure_ = rest.substr(0, sign);
  or_equal_ = rest.substr(sign).starts_with("<=");
  rest.erase(0, sign + (or_equal_ ? 2 : 1));
  const auto [unit, error] = std::from_chars(rest.data(), rest.data() + rest.size(), limit_);
  using Units = std::map<std::string, double>;
  const Units units = figure_ == "missed"
                          ? Units{{"", 1}}
                          : Units{{"ms", 1}, {"us", 1e-3}, {"µs", 1e-3}, {"s", 1e3}};
  if (!by_name({}).contains(figure_) || error != std::errc() || !units.contains(unit) ||
      !(limit_ >= 0)) {
    throw UsageError(
        fmt::format("bad --require '{}': write p50, p99, p99.9 or worst with a time, such as "
                    "'p99<33ms', or 'missed<=0'",
                    text_));
  }
  limit_ *= units.at(unit);
}

bool Requirement::is_met(const SoakFigures& figures) const {
  const double value = by_name(figures).at(figure_);
  return or_equal_ ? value <= limit_ : value < limit_;
}

}  // namespace oclperf::reports

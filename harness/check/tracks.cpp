#include "harness/check/tracks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace oclperf {
namespace {

std::string describe(const Tracks& tracks, std::size_t i) {
  const cv::Point2f end = tracks.points[i];
  return tracks.found[i] == 0 ? "lost" : fmt::format("at x={:.2f} y={:.2f}", end.x, end.y);
}

}  // namespace

Comparator<Tracks> same_tracks(double pixels, double share) {
  return [=](const Tracks& actual, const Tracks& expected, const Inputs&) -> Verdict {
    const std::size_t count = expected.points.size();
    const double total = std::max(1.0, static_cast<double>(count - expected.unsteady.size()));
    const double allowed = std::min(std::ceil(share * total), total - 1);
    const auto verdict = [&](double strays, std::string failure) {
      return Verdict{{"tracks", strays / total, allowed / total}, std::move(failure)};
    };
    if (actual.points.size() != count || actual.found.size() != count) {
      return verdict(total, fmt::format("{} positions and {} statuses for the CPU's {}",
                                        actual.points.size(), actual.found.size(), count));
    }
    std::vector<std::size_t> strays;
    for (std::size_t i = 0; i < count; ++i) {
      const bool found = actual.found[i] != 0;
      const double distance = found ? cv::norm(actual.points[i] - expected.points[i]) : 0;
      if (!std::isfinite(distance)) {
        return verdict(HUGE_VAL, fmt::format("track {} is {}", i, describe(actual, i)));
      }
      if (std::ranges::binary_search(expected.unsteady, i)) continue;
      if (found != (expected.found[i] != 0) || distance > pixels) strays.push_back(i);
    }
    const auto strayed = static_cast<double>(strays.size());
    if (strayed <= allowed) return verdict(strayed, {});
    return verdict(
        strayed, fmt::format("{} of {} steady tracks differ in status or by more than {:g} pixels, "
                             "where {} may; the first, track {}, is {} and on the CPU {}",
                             strayed, total, pixels, allowed, strays[0],
                             describe(actual, strays[0]), describe(expected, strays[0])));
  };
}

}  // namespace oclperf

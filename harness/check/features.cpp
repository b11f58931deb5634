#include "harness/check/features.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <opencv2/core.hpp>

namespace oclperf {
namespace {

bool are_alike(const Feature& a, const Feature& b, double distance) {
  for (int i = 0; i < 4; ++i) {
    if (!(std::abs(a.place[i] - b.place[i]) <= distance)) return false;
  }
  if (a.descriptor.size() != b.descriptor.size()) return false;
  return a.descriptor.empty() || cv::norm(a.descriptor, b.descriptor, cv::NORM_HAMMING) <=
                                     0.8 * static_cast<double>(a.descriptor.size());
}

}  // namespace

Comparator<Features> same_features(double distance, double share) {
  return [=](const Features& actual, const Features& expected, const Inputs&) {
    std::multimap<double, const Feature*> missing;  // by the first number of the place
    for (const Feature& each : expected) missing.emplace(each.place[0], &each);
    std::vector<const Feature*> extra;
    for (const Feature& each : actual) {
      const double x = std::isfinite(each.place[0]) ? each.place[0] : HUGE_VAL;
      const auto end = missing.upper_bound(x + distance);
      const auto twin =
          std::find_if(missing.lower_bound(x - distance), end,
                       [&](const auto& entry) { return are_alike(each, *entry.second, distance); });
      if (twin == end) {
        extra.push_back(&each);
      } else {
        missing.erase(twin);
      }
    }
    const auto count = static_cast<double>(expected.size());
    const auto strays = static_cast<double>(std::max(missing.size(), extra.size()));
    // An empty answer never passes for one that has something.
    const double allowed = actual.empty() ? 0 : std::ceil(share * count);
    Verdict verdict{{"features", strays / std::max(count, 1.0), allowed / std::max(count, 1.0)},
                    {}};
    if (strays <= allowed) return verdict;
    const cv::Vec4f& first = (missing.empty() ? extra.front() : missing.begin()->second)->place;
    verdict.failure = fmt::format(
        "{} of the CPU's {} features are missing and {} are extra, where {} may be; one is at "
        "{:g}, {:g}",
        missing.size(), expected.size(), extra.size(), allowed, first[0], first[1]);
    return verdict;
  };
}

}  // namespace oclperf

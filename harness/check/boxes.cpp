#include "harness/check/boxes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace oclperf {
namespace {

double mismatch(const cv::Rect& a, const cv::Rect& b) {
  const double common = (a & b).area();
  return common > 0 ? 1 - common / (1.0 * a.area() + b.area() - common) : 1;
}

std::string describe(const cv::Rect& box) {
  return fmt::format("{}x{} at x={} y={}", box.width, box.height, box.x, box.y);
}

}  // namespace

Comparator<Boxes> same_boxes(double tolerance) {
  return [=](const Boxes& actual, const Boxes& expected, const Inputs&) {
    Verdict verdict{{"boxes", 0, tolerance}, {}};
    const auto note = [&](double error, const std::string& fault) {
      if (error <= verdict.accuracy.error) return;
      verdict.accuracy.error = error;
      if (error <= tolerance) return;
      verdict.failure =
          fmt::format("{} boxes for the CPU's {}: {}", actual.size(), expected.size(), fault);
    };
    Boxes unpaired = actual;
    for (const cv::Rect& wanted : expected) {
      const auto nearest = std::ranges::min_element(
          unpaired, {}, [&](const cv::Rect& box) { return mismatch(box, wanted); });
      const double error = nearest == unpaired.end() ? 1 : mismatch(*nearest, wanted);
      if (error == 1) {
        note(1, describe(wanted) + " is missing");
        continue;
      }
      note(error, fmt::format("{} overlaps {} by only {:.3g}", describe(*nearest), describe(wanted),
                              1 - error));
      unpaired.erase(nearest);
    }
    if (!unpaired.empty()) note(1, describe(unpaired.front()) + " is extra");
    return verdict;
  };
}

}  // namespace oclperf

// Brute-force matching of descriptors. A row of the image is one descriptor.

#include <numeric>
#include <opencv2/features2d.hpp>

#include "cases/common.hpp"

namespace oclperf {
namespace {

/// The queries in another order, each moved by a little noise: every query has one close match.
Generator near_copies_of(Image query) {
  return [=](cv::Mat& train, const Source& source) {
    noise(-16, 16)(train, source);
    std::vector<int> order(train.rows);
    std::iota(order.begin(), order.end(), 0);
    cv::RNG random(source.seed);
    cv::randShuffle(order, 1, &random);
    for (int y = 0; y < train.rows; ++y) train.row(y) += source.earlier[query].row(order[y]);
  };
}

PERFTEST(BruteForceMatcher, family::features,
         sizes({"64x1000", "64x2000", "64x4000"})
             .edge("64x1", "64x2", "64x17", "32x67", "61x130", "128x257"),
         types(CV_32FC1), axis("mode", "match", "knnMatch", "radiusMatch"),
         option("k", 2).within(1, 1000),
         optional_choice("normType", {{"l2", cv::NORM_L2}, {"hamming", cv::NORM_HAMMING}}),
         Also{"normType=hamming type=8UC1"}) {
  const auto mode = test.get<std::string>("mode");
  const int k = test.get<int>("k");
  // A close match lies at about 9 an element, and any other at about 100.
  // In bits, that is 2 and 4.
  const int norm = test.get<int>("normType");
  const auto width = static_cast<float>(test.size().width);
  const float radius = norm == cv::NORM_L2 ? 20 * std::sqrt(width) : 3 * width + 0.25F;
  auto query = test.input(noise(0, 256));
  auto train = test.input(near_copies_of(query));
  auto matcher = test.state([=] { return cv::BFMatcher(norm); });
  // The squares are added in another order: a few roundings of a float.
  auto matches = test.result<Matches>(
      same_matches(query, train, 1e-6,
                   mode == "radiusMatch" ? std::optional<double>(radius) : std::nullopt, norm));
  const int length = test.size().width;
  test.known(defects::radius_match, mode == "radiusMatch" && length > 16);
  test.known(defects::short_descriptors, mode != "radiusMatch" && length < 64 && length % 4 == 0);
  test.opencv([=](auto& m) {
    if (mode == "match") m[matcher].match(m[query], m[train], m[matches].emplace_back());
    if (mode == "knnMatch") m[matcher].knnMatch(m[query], m[train], m[matches], k);
    if (mode == "radiusMatch") m[matcher].radiusMatch(m[query], m[train], m[matches], radius);
  });
}

}  // namespace
}  // namespace oclperf

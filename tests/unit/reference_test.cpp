// Would a wrong answer show? Every case's reference must vary, and be little saturated.

#include "harness/case/perftest.hpp"
#include "harness/measure/capacity.hpp"
#include "harness/measure/verify.hpp"
#include "harness/measure/workload_data.hpp"
#include "harness/run/plan.hpp"
#include "harness/support/pattern.hpp"
#include "tests/support/every_case.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

/// The share of the elements that equal `value`.
double share_at(const cv::Mat& image, double value) {
  const cv::Mat elements = image.reshape(1);
  return cv::countNonZero(elements == value) / static_cast<double>(elements.total());
}

void expect_telling(const std::string& id, const cv::Mat& image) {
  static const Pattern binary = compile_pattern(
      "^(compare|Canny|Edges|InRange|AdaptiveThreshold|SetIdentity)/"
      "|mode=(binary|otsu|apply)|op=hitmiss");
  // A constant border; the negative half of a derivative; a pixel that is its own opening.
  static const Pattern often_zero = compile_pattern(
      "^(Warp.*|Laplacian|Sobel|Scharr)/|op=(tophat|blackhat)|mode=tozero|^StereoBM/");
  // Alpha that a conversion adds; an inverse that saturates; the extreme of many noisy pixels,
  // whose released inputs must stay. The check's own patterns tell in these.
  static const Pattern opaque = compile_pattern("code=\\w*2(RGB|BGR)A");
  static const Pattern lopsided = compile_pattern("code=mRGBA2|^(Erode|Dilate)/.*ksize=15");
  if (id.starts_with("setTo/")) return;
  for (int c = 0; c < image.channels(); ++c) {
    if (c == 3 && opaque(id)) continue;
    cv::Mat channel;
    cv::extractChannel(image, channel, c);
    double low = 0;
    double high = 0;
    cv::minMaxIdx(channel, &low, &high);
    EXPECT_LT(low, high) << "channel " << c;
    if (binary(id) || lopsided(id)) continue;
    // Whatever it is that a result saturates at, it is the least or the greatest of its values.
    EXPECT_LT(share_at(channel, high) + (often_zero(id) ? 0 : share_at(channel, low)), 0.1);
    EXPECT_LT(share_at(channel, low), 0.7);
  }
}

TEST(EveryCase, GivesTheSameReferencesSideBySide) {
  for (const Workload& workload : every_case(Suite::full, "160x120")) {
    SCOPED_TRACE(workload.id());
    WorkloadData alone(workload, oclperf::Test::declare(workload), sample_assets(), 1);
    WorkloadData together(workload, oclperf::Test::declare(workload), sample_assets(), 1);
    if (alone.probes().empty()) continue;  // its one reference has nothing beside it
    together.expect_side_by_side();
    const auto expect_same = [&](Contents contents) {
      const Outcome& got = together.expected(contents);
      const auto verdict = judge_outputs(alone, contents, got.buffers, got.results);
      EXPECT_EQ(verdict.accuracy.error, 0) << verdict.failure;
    };
    expect_same(Contents::checked);
    for (const InputPattern pattern : alone.probes()) {
      alone.probe_with(pattern);
      together.probe_with(pattern);
      expect_same(Contents::probe);
    }
  }
}

TEST(WorkloadData, KeepsTheReferenceOfAPatternForTheNextImpl) {
  const Workload workload = every_case(Suite::quick, "64x48").front();
  Declaration declaration = oclperf::Test::declare(workload);
  int calls = 0;
  declaration.cpu = [&calls, own = declaration.cpu](HostSide& side) {
    ++calls;
    own(side);
  };
  WorkloadData data(workload, declaration, sample_assets(), 1);
  for (int impl = 0; impl < 2; ++impl) {
    for (const InputPattern pattern : {InputPattern::full, InputPattern::steps}) {
      data.probe_with(pattern);
      data.expected(Contents::probe);
    }
  }
  EXPECT_EQ(calls, 2);

  EXPECT_TRUE(has_room_for_probes(declaration));
  declaration.images.front().shape.size = {30000, 30000};
  EXPECT_FALSE(has_room_for_probes(declaration));
}

TEST(WorkloadData, MakesTheReferencesOfLargeImagesOneAtATime) {
  const auto has_room_at = [](const std::string& size) {
    const Selection selection{"full", {"matchTemplate.*32FC4/method=sqdiff"}, {}, {"size=" + size}};
    const Plan plan = make_plan(Registry::declared(), selection);
    return has_room_side_by_side(oclperf::Test::declare(plan.front().workload));
  };
  EXPECT_TRUE(has_room_at("1000x1000"));
  EXPECT_FALSE(has_room_at("4000x4000"));  // four of these at once take 6 GB
}

TEST(EveryCase, HasAReferenceThatVariesAndIsLittleSaturated) {
  for (const Workload& workload : every_case(Suite::full, "240x200")) {
    SCOPED_TRACE(workload.id());
    WorkloadData data(workload, oclperf::Test::declare(workload), sample_assets(), 1);
    const Declaration& declared = data.declaration();
    const Outcome& timed = data.expected(Contents::timed);
    const Outcome& checked = data.expected(Contents::checked);
    for (const std::size_t i : declared.with_role(Role::output)) {
      expect_telling(workload.id(), timed.buffers[i]);
      expect_telling(workload.id(), checked.buffers[i]);
    }
    // A value on the host varies if it is neither empty nor the same on other inputs.
    const Inputs inputs(data.inputs(Contents::checked));
    for (std::size_t i = 0; i < declared.results.size(); ++i) {
      const ResultSpec& spec = declared.results[i];
      EXPECT_FALSE(spec.comparator(spec.make(), checked.results[i], inputs).passed());
      EXPECT_FALSE(spec.comparator(timed.results[i], checked.results[i], inputs).passed());
    }
  }
}

}  // namespace
}  // namespace oclperf::test

#include "harness/measure/verify.hpp"

#include <fmt/core.h>

namespace oclperf {
namespace {

std::string located(const Spots& spots, const char* what) {
  return fmt::format("{} {}, the first at x={} y={}", spots.count, what, spots.first.x,
                     spots.first.y);
}

std::string writes_outside(const cv::Mat& buffer, cv::Rect region) {
  if (region.size() == buffer.size()) return {};
  cv::Mat untouched(buffer.size(), buffer.type());
  fill_with_guard(untouched);
  Spots spots = find_changes(buffer, untouched, region);
  spots.first -= region.tl();
  return spots.count == 0 ? "" : located(spots, "pixels outside its region were written");
}

/// Puts `fault` before whatever the comparator found.
void fail(Verdict& verdict, const std::string& fault) {
  if (!fault.empty()) verdict.failure = fault + (verdict.passed() ? "" : "; " + verdict.failure);
}

}  // namespace

Verdict verify_outputs(Fixture& fixture, Stage& stage, Contents contents, HostBuffers& host,
                       const std::function<void()>& run) {
  const Declaration& declaration = fixture.declaration();
  const Layout layout = fixture.layout();
  const Outcome& expected = fixture.expected(contents);
  const std::vector<cv::Mat> input_views = layout.views(fixture.inputs(contents));
  const Inputs inputs(input_views);
  const std::vector<cv::Mat> wanted = layout.views(expected.buffers);
  const std::vector<cv::Mat> got = layout.views(host);

  stage.poison(expected, Poison::first, host);
  run();

  Verdict worst;
  for (std::size_t i = 0; i < declaration.results.size(); ++i) {
    worst = worse(
        worst, declaration.results[i].comparator(stage.results()[i], expected.results[i], inputs));
  }
  std::map<std::size_t, Verdict> verdicts;
  std::map<std::size_t, cv::Mat> suspects;
  for (const std::size_t i : declaration.with_role(Role::output)) {
    verdicts[i] = declaration.images[i].comparator(got[i], wanted[i], inputs);
    fail(verdicts[i], writes_outside(host[i], layout.region(i)));
    if (find_poison(got[i], wanted[i]).count > 0) suspects[i] = got[i].clone();
  }
  if (!suspects.empty()) {
    stage.poison(expected, Poison::second, host);
    run();
  }
  for (const auto& [i, first_run] : suspects) {
    const Spots unwritten = find_poison(first_run, wanted[i], got[i]);
    if (unwritten.count > 0) fail(verdicts[i], located(unwritten, "elements were left unwritten"));
  }
  for (auto& [i, verdict] : verdicts) {
    if (!verdict.passed()) verdict.failure = layout.name(i) + ": " + verdict.failure;
    worst = worse(worst, verdict);
  }
  return worst;
}

std::string changed_inputs(Fixture& fixture, Stage& stage, Contents contents) {
  const Layout layout = fixture.layout();
  HostBuffers now = layout.allocate(Role::input);
  stage.download(Role::input, now);
  for (const std::size_t i : fixture.declaration().with_role(Role::input)) {
    Spots spots = find_changes(now[i], fixture.inputs(contents)[i]);
    spots.first -= layout.region(i).tl();
    if (spots.count > 0) return layout.name(i) + ": " + located(spots, "pixels were changed");
  }
  return {};
}

}  // namespace oclperf

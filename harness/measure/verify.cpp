#include "harness/measure/verify.hpp"

#include <fmt/core.h>

#include "harness/check/bias.hpp"
#include "harness/check/elementwise.hpp"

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

void copy_rim(const cv::Mat& from, const cv::Mat& to, int pixels) {
  if (pixels == 0) return;
  const int width = from.cols;
  const int height = from.rows;
  for (const cv::Rect& side :
       {cv::Rect(0, 0, width, pixels), cv::Rect(0, height - pixels, width, pixels),
        cv::Rect(0, 0, pixels, height), cv::Rect(width - pixels, 0, pixels, height)}) {
    from(side).copyTo(to(side));
  }
}

/// Puts `fault` before whatever the comparator found.
void fail(Verdict& verdict, const std::string& fault) {
  if (!fault.empty()) verdict.failure = fault + (verdict.passed() ? "" : "; " + verdict.failure);
}

/// The verdicts on one run: one on all values on the host, and one for each output.
struct Judgement {
  Judgement(WorkloadData& data, Contents contents, const HostBuffers& host,
            const std::vector<Object>& results)
      : layout(data.layout()),
        wanted(layout.views(data.expected(contents).buffers)),
        got(layout.views(host)) {
    const Declaration& declaration = data.declaration();
    const std::vector<cv::Mat> input_views = layout.views(data.inputs(contents));
    const Inputs inputs(input_views, data.peak(contents));
    for (std::size_t i = 0; i < declaration.results.size(); ++i) {
      values = worse(values, declaration.results[i].comparator(
                                 results[i], data.expected(contents).results[i], inputs));
    }
    for (const std::size_t i : declaration.with_role(Role::output)) {
      copy_rim(wanted[i], got[i], data.ignored_rim());
      outputs[i] = data.comparator(i)(got[i], wanted[i], inputs);
      fail(outputs[i], writes_outside(host[i], layout.region(i)));
    }
  }

  [[nodiscard]] Verdict worst() const {
    Verdict all = values;
    for (auto [i, verdict] : outputs) {
      if (!verdict.passed()) verdict.failure = layout.name(i) + ": " + verdict.failure;
      all = worse(all, verdict);
    }
    return all;
  }

  Layout layout;
  std::vector<cv::Mat> wanted;
  std::vector<cv::Mat> got;
  Verdict values;
  std::map<std::size_t, Verdict> outputs;
};

}  // namespace

Verdict judge_outputs(WorkloadData& data, Contents contents, const HostBuffers& host,
                      const std::vector<Object>& results) {
  return Judgement(data, contents, host, results).worst();
}

Verdict verify_outputs(WorkloadData& data, DeviceBuffers& on_device, Contents contents,
                       HostBuffers& host, const std::function<void()>& run) {
  const Outcome& expected = data.expected(contents);
  on_device.poison(expected, Poison::first, host);
  run();

  Judgement judged(data, contents, host, on_device.results());
  std::map<std::size_t, cv::Mat> suspects;
  for (const std::size_t i : data.declaration().with_role(Role::output)) {
    const auto alias = data.declaration().in_place;
    if (alias && alias->output == i) continue;  // it held the input, and no poison
    if (find_poison(judged.got[i], judged.wanted[i]).count > 0) suspects[i] = judged.got[i].clone();
  }
  if (!suspects.empty()) {
    on_device.poison(expected, Poison::second, host);
    run();
  }
  for (const auto& [i, first_run] : suspects) {
    const Spots unwritten = find_poison(first_run, judged.wanted[i], judged.got[i]);
    if (unwritten.count > 0)
      fail(judged.outputs[i], located(unwritten, "elements were left unwritten"));
  }
  return judged.worst();
}

std::string biased_outputs(WorkloadData& data, Contents contents, const HostBuffers& host) {
  const Layout layout = data.layout();
  const std::vector<cv::Mat> wanted = layout.views(data.expected(contents).buffers);
  const std::vector<cv::Mat> got = layout.views(host);
  for (const std::size_t i : data.declaration().with_role(Role::output)) {
    if (const std::string bias = find_bias(got[i], wanted[i]); !bias.empty())
      return layout.name(i) + ": " + bias;
  }
  return {};
}

double tolerance_of_case(WorkloadData& data) {
  const std::vector<cv::Mat> inputs = data.layout().views(data.inputs(Contents::checked));
  const std::vector<cv::Mat> right = data.layout().views(data.expected(Contents::checked).buffers);
  double least = std::numeric_limits<double>::max();
  for (const std::size_t i : data.declaration().with_role(Role::output)) {
    const Comparator<cv::Mat>& own = data.declaration().images[i].comparator;
    const auto* elementwise = own.target<Elementwise>();
    least = std::min(least, elementwise != nullptr
                                ? elementwise->tolerance()
                                : own(right[i], right[i], Inputs(inputs)).accuracy.tolerance);
  }
  return least;
}

std::string changed_inputs(WorkloadData& data, DeviceBuffers& on_device, Contents contents) {
  const Layout layout = data.layout();
  HostBuffers now = layout.allocate_untimed(Role::input);
  on_device.download(Role::input, now);
  for (const std::size_t i : data.declaration().with_role(Role::input)) {
    Spots spots = find_changes(now[i], data.inputs(contents)[i]);
    spots.first -= layout.region(i).tl();
    if (spots.count > 0) return layout.name(i) + ": " + located(spots, "pixels were changed");
  }
  return {};
}

}  // namespace oclperf

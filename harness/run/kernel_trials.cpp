#include "harness/run/kernel_trials.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace oclperf {
namespace {

/// Both sides are multiples of any usual work-group.
const cv::Size trial_size(256, 192);

cv::Size size_of(const Workload& workload) { return parse_size(workload.get<std::string>("size")); }

Workload at_size(const Workload& workload, cv::Size size) {
  return workload.with(workload.of->find_axis("size"), format_size(size));
}

Workload with_usual_contents(const Workload& workload) {
  const auto axis = workload.of->pattern_axis;
  return axis ? workload.with(*axis, to_string(InputPattern::usual)) : workload;
}

/// Rising sizes that end with `size`. Each keeps the remainders of its sides by a power of two,
/// since many mistakes depend on them; the one before the last keeps its width.
std::vector<cv::Size> sizes_up_to(cv::Size size) {
  std::vector<cv::Size> sizes;
  for (int step = 4; step <= 512; step *= 2) {
    const auto side = [=](int whole) { return std::min(whole, step + whole % step); };
    sizes.emplace_back(side(size.width), side(size.height));
  }
  sizes.emplace_back(size.width, std::min(size.height, 8 + size.height % 8));
  sizes.push_back(size);
  std::ranges::stable_sort(sizes, {}, [](cv::Size2d each) { return each.area(); });
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  return sizes;
}

/// A kernel without bounds checks overruns a tiny image, whatever else is wrong with it.
bool overran(const Row& outcome) {
  return outcome.message.find(" of its buffer ") != std::string::npos;
}

std::string size_warning(const Workload& workload, const Row& outcome) {
  return fmt::format(
      "at {} the kernel is {}: {}. If it is written for some sizes only, say so in the manifest, "
      "such as \"requires\": \"mod(width, 4) == 0\"",
      workload.get<std::string>("size"),
      outcome.status == Status::inaccurate ? "inaccurate" : "not ok", outcome.message);
}

}  // namespace

Row KernelTrials::variant(const Workload& workload) const {
  Row row = row_;
  row.id = workload.id() + "/" + row.impl;
  row.params = workload.params();
  return row;
}

const Row& KernelTrials::tried(const Workload& workload, bool thorough) {
  const Row row = variant(workload);
  const std::string key = fmt::format("{} {} {}", row.id, describe(row.tuning), thorough);
  if (!outcomes_.contains(key))
    outcomes_[key] = supervisor_.try_variant(row, thorough, {}, waiting_);
  return outcomes_[key];
}

void KernelTrials::judge(const Workload& workload, const Row& row, Row& outcome,
                         std::function<void()> waiting) {
  row_ = row;
  waiting_ = std::move(waiting);
  std::optional<Failed> failed;
  if (outcome.status == Status::inaccurate) failed = {workload, outcome};
  if (outcome.status == Status::ok) failed = try_patterns(with_usual_contents(workload), outcome);
  if (outcome.status == Status::ok) try_odd_size(with_usual_contents(workload), outcome);
  if (failed && failed->outcome.status == Status::inaccurate) outcome.message += show(*failed);
}

std::optional<KernelTrials::Failed> KernelTrials::try_patterns(const Workload& workload,
                                                               Row& outcome) {
  Workload base = workload;
  if (cv::Size2d(size_of(workload)).area() > trial_size.area()) {
    const Workload small = at_size(workload, trial_size);
    const Row& there = tried(small, false);
    if (there.status == Status::ok) base = small;
    if (there.status >= Status::inaccurate) outcome.warning = size_warning(small, there);
  }
  const auto axis = workload.of->pattern_axis;
  for (int i = 0; axis && i < axis_pattern_count; ++i) {
    const std::string pattern = to_string(static_cast<InputPattern>(i));
    const Workload patterned = base.with(*axis, pattern);
    const Row& found = tried(patterned, i == 0);
    if (found.status < Status::inaccurate) continue;
    outcome.status = found.status;
    outcome.accuracy = found.accuracy;
    outcome.incident = found.incident;
    outcome.message = patterned.id() == row_.workload_id()
                          ? found.message
                          : fmt::format("with --size {} --set pattern={}: {}",
                                        format_size(size_of(base)), pattern, found.message);
    return Failed{patterned, found};
  }
  return std::nullopt;
}

void KernelTrials::try_odd_size(const Workload& workload, Row& outcome) {
  // The second is for a case or a kernel that needs even sides.
  for (const cv::Size size : {cv::Size(131, 67), cv::Size(130, 66)}) {
    const Workload odd = at_size(workload, size);
    const Row& there = tried(odd, false);
    if (there.status >= Status::inaccurate) outcome.warning = size_warning(odd, there);
    if (there.status != Status::skipped) return;
  }
}

const std::string& KernelTrials::show(const Failed& failed) {
  // A kernel that fails at several sizes is shown once.
  const std::string key = variant(at_size(failed.workload, {1, 1})).id;
  if (shown_.contains(key)) return shown_[key];
  for (const cv::Size size : sizes_up_to(size_of(failed.workload))) {
    const Row row = variant(at_size(failed.workload, size));
    std::string name = row.id;
    std::ranges::replace(name, '/', '_');
    const std::filesystem::path folder = std::filesystem::path("failures") / name.substr(0, 240);
    const Row found = supervisor_.try_variant(row, true, result_folder_ / folder, waiting_);
    std::error_code missing;
    if (found.status == Status::inaccurate && overran(found) == overran(failed.outcome) &&
        std::filesystem::exists(result_folder_ / folder, missing)) {
      return shown_[key] = fmt::format(". The smallest size that fails is {}: see {}",
                                       format_size(size), folder.string());
    }
    std::filesystem::remove_all(result_folder_ / folder, missing);
  }
  return shown_[key];
}

}  // namespace oclperf

#include "harness/measure/workload_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/core.hpp>
#include <opencv2/core/ocl.hpp>

#include "harness/check/elementwise.hpp"
#include "harness/device/cl_errors.hpp"
#include "harness/device/context.hpp"
#include "harness/measure/capacity.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/hash.hpp"

namespace oclperf {
namespace {

std::uint64_t hash_image(const cv::Mat& image, std::uint64_t seed) {
  return hash_bytes(image.data, image.total() * image.elemSize(), seed);
}

/// Gives the margin values of the image's own range, from its far side, so that a kernel that
/// wrongly reads them, or wrongly ignores them, gets a different result.
void fill_margin(cv::Mat& buffer, cv::Rect region) {
  if (region.x == 0) return;
  cv::Mat turned;
  cv::flip(buffer(region), turned, -1);
  const cv::Mat inside = buffer(region).clone();
  cv::copyMakeBorder(turned, buffer, region.y, region.y, region.x, region.x, cv::BORDER_REFLECT);
  inside.copyTo(buffer(region));
}

/// An input that is also the output has the output's margin.
void guard_margin(cv::Mat& buffer, cv::Rect region) {
  if (region.x == 0) return;
  const cv::Mat inside = buffer(region).clone();
  fill_with_guard(buffer);
  inside.copyTo(buffer(region));
}

bool has_nan(const cv::Mat& image) {
  return image.depth() >= CV_32F && std::isnan(cv::norm(image, cv::NORM_L1));
}

}  // namespace

WorkloadData::WorkloadData(const Workload& workload, Declaration declaration, const Assets& assets,
                           std::uint64_t seed)
    : id_(workload.id()), declaration_(std::move(declaration)), assets_(assets), seed_(seed) {}

WorkloadData::Key WorkloadData::key_of(Contents contents) const {
  return {contents, contents == Contents::probe ? probe_ : declaration_.pattern};
}

HostBuffers WorkloadData::allocate(Role role, Contents contents, HostBuffers buffers) const {
  return contents == Contents::timed ? layout().allocate(role, std::move(buffers))
                                     : layout().allocate_untimed(role, std::move(buffers));
}

const HostBuffers& WorkloadData::inputs(Contents contents) try {
  const Key key = key_of(contents);
  if (const auto made = inputs_.find(key); made != inputs_.end()) return made->second;
  const WithoutOpenCl on_the_cpu;
  HostBuffers buffers = allocate(Role::input, contents);
  std::vector<cv::Mat> views = layout().views(buffers);
  const bool for_check = contents != Contents::timed;
  const InputPattern pattern = key.second;
  const std::size_t picture_uses = assets_.picture_uses();
  int operand = 0;
  for (const std::size_t i : declaration_.with_role(Role::input)) {
    const auto seed = hash_text(fmt::format("{} {} {}", id_, operand, for_check), seed_);
    declaration_.images[i].generator(
        views[i], {contents == Contents::probe ? hash_text(to_string(pattern), seed) : seed,
                   for_check, operand++, Inputs(views), assets_, pattern});
    if (views[i].u != buffers[i].u) {
      throw std::logic_error("the generator of " + layout().name(i) + " reallocated it");
    }
    if (declaration_.in_place && declaration_.in_place->input == i) {
      guard_margin(buffers[i], layout().region(i));
    } else {
      fill_margin(buffers[i], layout().region(i));
    }
  }
  shows_user_picture_ = shows_user_picture_ || assets_.picture_uses() > picture_uses;
  return inputs_[key] = std::move(buffers);
} catch (const cv::Exception& error) {
  throw Unsupported("refused by " + describe(error));
}

std::vector<InputPattern> WorkloadData::probes() const {
  if (!declaration_.takes_patterns()) return {};
  const bool floats = std::ranges::any_of(declaration_.with_role(Role::input), [&](std::size_t i) {
    return declaration_.pixels_of(i) && declaration_.images[i].shape.depth() >= CV_32F;
  });
  std::vector patterns{InputPattern::full, InputPattern::steps};
  if (floats) patterns.push_back(InputPattern::faint);
  return patterns;
}

void WorkloadData::probe_with(InputPattern pattern) {
  if (!has_room_for_probes(declaration_)) {
    inputs_.erase(key_of(Contents::probe));
    expected_.erase(key_of(Contents::probe));
  }
  probe_ = pattern;
}

void WorkloadData::expect_side_by_side() {
  inputs(Contents::checked);
  if (!is_usual(Contents::checked) || !has_room_side_by_side(declaration_)) return;
  std::vector keys{key_of(Contents::checked)};
  for (const InputPattern pattern : probes()) {
    probe_with(pattern);
    try {
      inputs(Contents::probe);
      keys.push_back(key_of(Contents::probe));
    } catch (const Unsupported&) {
      continue;  // expected() meets it again, and tells its caller
    }
  }
  std::erase_if(keys, [&](const Key& key) { return expected_.contains(key); });
  if (keys.size() < 2) return;  // one alone is faster with OpenCV's own threads
  std::vector<std::optional<Outcome>> outcomes(keys.size());
  const WithoutOpenCl on_the_cpu;
  cv::parallel_for_(cv::Range(0, static_cast<int>(keys.size())), [&](const cv::Range& range) {
    cv::ocl::setUseOpenCL(false);  // or asking whether it is on would open a device for this thread
    for (int i = range.start; i < range.end; ++i) {
      try {
        outcomes[i] = reference(keys[i]);
      } catch (const Unsupported&) {
        continue;  // likewise
      }
    }
  });
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (auto& outcome = outcomes[i]) expected_.emplace(keys[i], std::move(*outcome));
  }
}

bool WorkloadData::is_usual(Contents contents) const {
  return contents != Contents::probe && declaration_.pattern == InputPattern::usual &&
         !shows_user_picture_;
}

std::optional<double> WorkloadData::peak(Contents contents) {
  const HostBuffers& buffers = inputs(contents);
  if (is_usual(contents) && !(declaration_.in_place && declaration_.roi > 0)) return std::nullopt;
  std::optional<double> largest;
  for (const std::size_t i : declaration_.with_role(Role::input)) {
    if (declaration_.pixels_of(i) == nullptr) continue;
    // cv::norm would take the size of INT_MIN in an int.
    Domain held;
    cv::minMaxIdx(buffers[i].reshape(1), &held.low, &held.high);
    largest = std::max({largest.value_or(0), -held.low, held.high});
  }
  return largest;
}

bool WorkloadData::shows_user_picture() {
  inputs(Contents::checked);
  return shows_user_picture_;
}

/// The inputs must have been made.
Outcome WorkloadData::call(const HostCall& function, Key key,
                           std::optional<BoundSide<cv::Mat>>& side, bool in_place) const try {
  const WithoutOpenCl on_the_cpu;
  Outcome outcome{allocate(Role::output, key.first), {}};
  HostBuffers all = allocate(Role::temp, key.first, inputs_.at(key));
  for (const std::size_t i : declaration_.with_role(Role::output)) {
    all[i] = outcome.buffers[i];
    // A second pass over an output reads its margin, which must then be the same on both sides.
    if (declaration_.roi > 0) fill_with_guard(all[i]);
  }
  if (in_place || declaration_.updates) {
    const auto [input, output] = declaration_.in_place.value();
    all[input].copyTo(all[output]);
    all[input] = all[output];
  }
  side.emplace(declaration_, all, assets_);
  if (declaration_.before) declaration_.before->on_host(side->prepare());
  function(side->prepare());
  if (declaration_.after) declaration_.after->on_host(side->side());
  side->require_same_memory();
  outcome.results = side->results();
  return outcome;
} catch (const cv::Exception& error) {
  throw Unsupported("refused by " + describe(error));
}

Outcome WorkloadData::reference(Key key) const {
  std::optional<BoundSide<cv::Mat>> side;
  // The CPU side runs even beside a reference: what OpenCV refuses there is skipped, not an error.
  if (expected_.empty() && declaration_.reference && key.first == Contents::checked)
    call(declaration_.cpu, key, side);
  Outcome outcome =
      call(declaration_.reference ? declaration_.reference : declaration_.cpu, key, side);
  for (const std::size_t i : declaration_.with_role(Role::output)) {
    if (!is_usual(key.first) && has_nan(outcome.buffers[i](layout().region(i))))
      throw Unsupported("the operation is not defined on these inputs: the CPU's result has NaNs");
  }
  return outcome;
}

const Outcome& WorkloadData::expected(Contents contents) {
  const Key key = key_of(contents);
  if (const auto made = expected_.find(key); made != expected_.end()) return made->second;
  inputs(contents);
  return expected_.emplace(key, reference(key)).first->second;
}

BoundSide<cv::Mat> WorkloadData::warm_cpu_side() {
  std::optional<BoundSide<cv::Mat>> side;
  const bool in_place = declaration_.in_place.has_value();
  const Key key = key_of(Contents::timed);
  inputs(Contents::timed);
  Outcome outcome = call(declaration_.cpu, key, side, in_place);
  if (!declaration_.reference && !in_place) expected_[key] = std::move(outcome);
  return std::move(*side);
}

void WorkloadData::require_cpu_in_place() {
  if (!declaration_.in_place || declaration_.updates) return;
  const std::size_t output = declaration_.in_place->output;
  const cv::Rect region = layout().region(output);
  const cv::Mat right = expected(Contents::checked).buffers[output](region);
  std::optional<BoundSide<cv::Mat>> side;
  const Outcome outcome = call(declaration_.cpu, key_of(Contents::checked), side, true);
  const std::vector<cv::Mat> views = layout().views(inputs(Contents::checked));
  const Verdict verdict = declaration_.images[output].comparator(
      outcome.buffers[output](region), right, Inputs(views, peak(Contents::checked)));
  if (!verdict.passed())
    throw Unsupported("the CPU's own result is wrong in place: " + verdict.failure);
}

void WorkloadData::ignore_rim(int pixels) {
  for (const std::size_t i : declaration_.with_role(Role::output)) {
    const cv::Size size = declaration_.images[i].shape.size;
    if (pixels > 0 && 2 * pixels >= std::min(size.width, size.height)) {
      throw Unsupported(
          fmt::format("ignore_rim {} leaves nothing of {} to check", pixels, layout().name(i)));
    }
  }
  rim_ = pixels;
}

Comparator<cv::Mat> WorkloadData::comparator(std::size_t output) const {
  const Comparator<cv::Mat>& own = declaration_.images[output].comparator;
  if (!tolerance_) return own;
  const auto* elementwise = own.target<Elementwise>();
  const bool floats = declaration_.images[output].shape.depth() >= CV_32F;
  return (elementwise == nullptr ? exact() : *elementwise).with_tolerance(*tolerance_, floats);
}

const std::string& WorkloadData::fingerprint() {
  if (!fingerprint_.empty()) return fingerprint_;
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < declaration_.images.size(); ++i) {
    if (!declaration_.images[i].offered) hash = hash_image(inputs(Contents::timed)[i], hash);
  }
  for (const auto& [name, value] : declaration_.params) {
    hash = hash_image(value, hash_text(name, hash));
  }
  return fingerprint_ = to_hex(hash);
}

}  // namespace oclperf

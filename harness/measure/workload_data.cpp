#include "harness/measure/workload_data.hpp"

#include <fmt/core.h>

#include <opencv2/core.hpp>

#include "harness/check/elementwise.hpp"
#include "harness/device/cl_errors.hpp"
#include "harness/device/context.hpp"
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

}  // namespace

WorkloadData::WorkloadData(const Workload& workload, Declaration declaration, const Assets& assets,
                           std::uint64_t seed)
    : id_(workload.id()), declaration_(std::move(declaration)), assets_(assets), seed_(seed) {}

const HostBuffers& WorkloadData::inputs(Contents contents) {
  if (const auto made = inputs_.find(contents); made != inputs_.end()) return made->second;
  const WithoutOpenCl on_the_cpu;
  HostBuffers buffers = layout().allocate(Role::input);
  std::vector<cv::Mat> views = layout().views(buffers);
  const bool for_check = contents == Contents::checked;
  int operand = 0;
  for (const std::size_t i : declaration_.with_role(Role::input)) {
    const auto seed = hash_text(fmt::format("{} {} {}", id_, operand, for_check), seed_);
    declaration_.images[i].generator(views[i],
                                     {seed, for_check, operand++, Inputs(views), assets_});
    if (views[i].u != buffers[i].u) {
      throw std::logic_error("the generator of " + layout().name(i) + " reallocated it");
    }
    fill_margin(buffers[i], layout().region(i));
  }
  return inputs_[contents] = std::move(buffers);
}

Outcome WorkloadData::call(const HostCall& function, Contents contents,
                           std::optional<BoundSide<cv::Mat>>& side) try {
  const WithoutOpenCl on_the_cpu;
  Outcome outcome{layout().allocate(Role::output), {}};
  HostBuffers all = layout().allocate(Role::temp, inputs(contents));
  for (const std::size_t i : declaration_.with_role(Role::output)) {
    all[i] = outcome.buffers[i];
    // A second pass over an output reads its margin, which must then be the same on both sides.
    if (declaration_.roi > 0) fill_with_guard(all[i]);
  }
  side.emplace(declaration_, all, assets_);
  function(side->prepare());
  side->require_same_memory();
  outcome.results = side->results();
  return outcome;
} catch (const cv::Exception& error) {
  throw Unsupported("refused by " + describe(error));
}

const Outcome& WorkloadData::expected(Contents contents) {
  if (const auto made = expected_.find(contents); made != expected_.end()) return made->second;
  std::optional<BoundSide<cv::Mat>> side;
  // The CPU side runs even beside a reference: what OpenCV refuses there is skipped, not an error.
  if (expected_.empty() && declaration_.reference && contents == Contents::checked) {
    call(declaration_.cpu, contents, side);
  }
  Outcome outcome =
      call(declaration_.reference ? declaration_.reference : declaration_.cpu, contents, side);
  return expected_[contents] = std::move(outcome);
}

BoundSide<cv::Mat> WorkloadData::warm_cpu_side() {
  std::optional<BoundSide<cv::Mat>> side;
  Outcome outcome = call(declaration_.cpu, Contents::timed, side);
  if (!declaration_.reference) expected_[Contents::timed] = std::move(outcome);
  return std::move(*side);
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
  return elementwise == nullptr ? near(*tolerance_) : elementwise->with_tolerance(*tolerance_);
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

#include "harness/measure/layout.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "harness/measure/row_failure.hpp"

namespace oclperf {

void fill_with_guard(cv::Mat& buffer) {
  std::memset(buffer.data, 0xA5, buffer.total() * buffer.elemSize());
}

int Layout::margin(std::size_t image) const {
  return declaration_.images[image].role == Role::temp ? 0 : declaration_.roi;
}

Shape Layout::buffer(std::size_t image) const {
  const Shape& shape = declaration_.images[image].shape;
  return shape.with_size(shape.size + cv::Size(2 * margin(image), 2 * margin(image)));
}

cv::Rect Layout::region(std::size_t image) const {
  return {cv::Point(margin(image), margin(image)), declaration_.images[image].shape.size};
}

HostBuffers Layout::allocate(Role role, HostBuffers buffers) const {
  buffers.resize(declaration_.images.size());
  for (const std::size_t i : declaration_.with_role(role)) {
    buffers[i] = cv::Mat(buffer(i).size, buffer(i).type);
  }
  return buffers;
}

HostBuffers Layout::allocate_untimed(Role role, HostBuffers buffers) const {
  constexpr std::size_t huge_page = 2 << 20;
  // Anything less may lie in glibc's heap, where a timed image would inherit the advice.
  constexpr std::size_t mapped_alone = 32 << 20;
  buffers = allocate(role, std::move(buffers));
  for (const std::size_t i : declaration_.with_role(role)) {
    void* start = buffers[i].data;
    std::size_t bytes = buffers[i].total() * buffers[i].elemSize();
    if (bytes > mapped_alone && std::align(huge_page, huge_page, start, bytes) != nullptr)
      madvise(start, bytes, MADV_HUGEPAGE);
  }
  return buffers;
}

std::string Layout::name(std::size_t image) const {
  if (!declaration_.images[image].name.empty()) return declaration_.images[image].name;
  constexpr std::array roles{"input", "output", "temporary"};
  const Role role = declaration_.images[image].role;
  const auto peers = declaration_.with_role(role);
  return fmt::format("{} {}", roles.at(static_cast<std::size_t>(role)),
                     std::ranges::find(peers, image) - peers.begin());
}

template <class Matrix>
BoundSide<Matrix>::BoundSide(const Declaration& declaration, const std::vector<Matrix>& buffers,
                             const Assets& assets)
    : declaration_(declaration), views_(Layout(declaration).views(buffers)) {
  side_.images = views_;
  for (const auto& make : declaration.states) side_.states.push_back(make(assets));
}

template <class Matrix>
Side<Matrix>& BoundSide<Matrix>::prepare() {
  side_.results.clear();
  for (const ResultSpec& result : declaration_.results) side_.results.push_back(result.make());
  return side_;
}

template <class Matrix>
void BoundSide<Matrix>::require_same_memory() const {
  for (std::size_t i = 0; i < views_.size(); ++i) {
    const Matrix& now = side_.images[i];
    const Matrix& given = views_[i];
    if (now.u == given.u && now.size() == given.size() && now.type() == given.type()) continue;
    throw RowFailure(
        Status::error,
        fmt::format("the call reallocated {}, declared as {} {}, as {} {}",
                    Layout(declaration_).name(i), format_size(given.size()),
                    format_type(given.type()), format_size(now.size()), format_type(now.type())));
  }
}

template class BoundSide<cv::Mat>;
template class BoundSide<cv::UMat>;

}  // namespace oclperf

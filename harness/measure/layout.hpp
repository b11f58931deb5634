// Where each declared image lies in its buffer, and a side that is bound to such buffers.
#pragma once

#include <string>
#include <vector>

#include "harness/case/declaration.hpp"

namespace oclperf {

/// One continuous buffer for each declared image; an entry is empty where it is not needed.
using HostBuffers = std::vector<cv::Mat>;

/// Gives a buffer the bytes that an output's margin holds before a checked call, and must after it.
void fill_with_guard(cv::Mat& buffer);

class Layout {
 public:
  explicit Layout(const Declaration& declaration) : declaration_(declaration) {}

  /// The image with its margin of `roi` pixels on every side. A temporary has no margin.
  [[nodiscard]] Shape buffer(std::size_t image) const;
  [[nodiscard]] cv::Rect region(std::size_t image) const;

  /// Uninitialised buffers for the images of one role, added to `buffers`.
  [[nodiscard]] HostBuffers allocate(Role role, HostBuffers buffers = {}) const;

  /// The same in huge pages, which spare a large image most of its page faults. They would change
  /// the time of a call or a transfer.
  [[nodiscard]] HostBuffers allocate_untimed(Role role, HostBuffers buffers = {}) const;

  template <class Matrix>
  [[nodiscard]] std::vector<Matrix> views(const std::vector<Matrix>& buffers) const {
    std::vector<Matrix> result(buffers.size());
    for (std::size_t i = 0; i < buffers.size(); ++i) {
      if (!buffers[i].empty()) result[i] = buffers[i](region(i));
    }
    return result;
  }

  /// `output 0`: the role, and the position among the images of that role.
  [[nodiscard]] std::string name(std::size_t image) const;

 private:
  [[nodiscard]] int margin(std::size_t image) const;

  const Declaration& declaration_;
};

/// A side over given buffers, with its states made.
template <class Matrix>
class BoundSide {
 public:
  BoundSide(const Declaration& declaration, const std::vector<Matrix>& buffers,
            const Assets& assets);

  /// The side with fresh results, ready for a call.
  Side<Matrix>& prepare();

  /// The side as the last call left it.
  Side<Matrix>& side() { return side_; }

  /// Throws if the last call gave an image other memory: it would have timed an allocation.
  void require_same_memory() const;

  [[nodiscard]] const std::vector<Object>& results() const { return side_.results; }

 private:
  const Declaration& declaration_;
  std::vector<Matrix> views_;
  Side<Matrix> side_;
};

}  // namespace oclperf

// Uploads and downloads on queues of their own, so that they overlap the shared queue's kernels.
#pragma once

#include <functional>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <vector>

namespace oclperf {

/// A continuous image on the device, and its copy in pinned memory.
struct ImagePair {
  cv::UMat device;
  cv::Mat host;
};
using Twins = ImagePair;  ///< its released name

class Pipeline {
 public:
  /// A slot is one set of device buffers. Its frames follow each other; others may overlap them.
  explicit Pipeline(std::size_t slots);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline();

  /// Enqueues a frame, once the slot's last one is back. `work` enqueues on the shared queue.
  void add(std::size_t slot, const std::vector<ImagePair>& inputs,
           const std::function<void()>& work, const std::vector<ImagePair>& outputs);

  /// Waits for every frame.
  void finish();

 private:
  struct Queues;
  std::unique_ptr<Queues> queues_;
};

}  // namespace oclperf

#include "harness/measure/stream.hpp"

#include "harness/measure/verify.hpp"

namespace oclperf {
namespace {

constexpr std::size_t slots = 3;

}  // namespace

Stream::Stream(const Context& context, WorkloadData& data, const Impl& impl)
    : data_(data), pipeline_(slots) {
  for (std::size_t i = 0; i < slots; ++i) slots_.emplace_back(context, data, impl);
  const Declaration& declaration = data.declaration();
  for (std::size_t number = 0; number < period; ++number) {
    Frame frame{number % 2 == 0 ? Contents::timed : Contents::checked, {}, {}, {}, {}};
    frame.host.resize(declaration.images.size());
    const std::vector<cv::UMat>& device = slots_[number % slots].buffers();
    for (const std::size_t i : slots_.front().inputs()) {
      frame.host[i] =
          number < 2 ? pinned_like(data.inputs(frame.contents)[i]) : frames_[number % 2].host[i];
      frame.inputs.push_back({slots_[number % slots].source_of(i), frame.host[i]});
    }
    for (const std::size_t i : declaration.with_role(Role::output)) {
      frame.host[i] = pinned_like(data.expected(frame.contents).buffers[i]);
      frame.outputs.push_back({device[i], frame.host[i]});
    }
    frames_.push_back(std::move(frame));
  }
}

cv::Mat Stream::pinned_like(const cv::Mat& image) {
  cv::Mat copy = pinned_.emplace_back(image.size(), image.type()).mat();
  image.copyTo(copy);
  return copy;
}

Call Stream::run(int frames) {
  return slots_.front().trace([&] {
    for (int number = 0; number < frames; ++number) {
      Frame& frame = frames_[number % period];
      DeviceBuffers& slot = slots_[number % slots];
      pipeline_.add(
          number % slots, frame.inputs, [&] { slot.enqueue(); }, frame.outputs);
      frame.results = slot.results();
    }
    pipeline_.finish();
  });
}

Verdict Stream::checked(const std::function<void()>& runs) {
  for (std::size_t number = 0; number < period; ++number) {
    Frame& frame = frames_[number];
    slots_[number % slots].poison(data_.expected(frame.contents), Poison::first, frame.host);
  }
  runs();
  Verdict worst;
  for (const Frame& frame : frames_) {
    worst = worse(worst, judge_outputs(data_, frame.contents, frame.host, frame.results));
  }
  return worst;
}

}  // namespace oclperf

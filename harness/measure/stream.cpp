#include "harness/measure/stream.hpp"

#include "harness/measure/verify.hpp"

namespace oclperf {
namespace {

constexpr std::size_t slots = 3;

}  // namespace

Stream::Stream(const Context& context, Fixture& fixture, const Impl& impl)
    : fixture_(fixture), pipeline_(slots) {
  for (std::size_t i = 0; i < slots; ++i) slots_.emplace_back(context, fixture, impl);
  const Declaration& declaration = fixture.declaration();
  for (std::size_t number = 0; number < period; ++number) {
    Frame frame{number % 2 == 0 ? Contents::timed : Contents::checked, {}, {}, {}, {}};
    frame.host.resize(declaration.images.size());
    const std::vector<cv::UMat>& device = slots_[number % slots].buffers();
    for (const std::size_t i : slots_.front().inputs()) {
      frame.host[i] =
          number < 2 ? pinned_like(fixture.inputs(frame.contents)[i]) : frames_[number % 2].host[i];
      frame.inputs.push_back({device[i], frame.host[i]});
    }
    for (const std::size_t i : declaration.with_role(Role::output)) {
      frame.host[i] = pinned_like(fixture.expected(frame.contents).buffers[i]);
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
      Stage& slot = slots_[number % slots];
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
    slots_[number % slots].poison(fixture_.expected(frame.contents), Poison::first, frame.host);
  }
  runs();
  Verdict worst;
  for (const Frame& frame : frames_) {
    worst = worse(worst, judge_outputs(fixture_, frame.contents, frame.host, frame.results));
  }
  return worst;
}

}  // namespace oclperf

// Chains whose steps go wrong, or are slow on one side.

#include <chrono>
#include <oclperf/perftest.hpp>
#include <opencv2/imgproc.hpp>
#include <thread>

namespace oclperf {
namespace {

template <class AnySide>
constexpr bool is_device = std::is_same_v<std::remove_reference_t<AnySide>, DeviceSide>;

PERFTEST(Chain, sizes({"64x48"}), types(CV_8UC1),
         axis("fault", "none", "fallback", "wrong", "error", "slow", "state")) {
  const auto fault = test.get<std::string>("fault");
  auto src = test.input(pixels(0, 256));
  auto first = test.temp(test.shape());
  auto second = test.temp(test.shape());
  auto dst = test.output(exact());
  auto sum = test.result<cv::Scalar>(exact());
  auto offset = test.state([] { return 0; });
  // The middle step is slow on the device, and the others on the CPU.
  const auto dawdle = [=](bool here) {
    if (here && (fault == "slow" || fault == "state"))
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
  };
  test.step("flip", [=](auto& m) {
    dawdle(!is_device<decltype(m)>);
    m[offset] = fault == "state" ? 1 : 0;
    cv::flip(m[src], m[first], 1);
  });
  test.step("middle", [=](auto& m) {
    dawdle(is_device<decltype(m)>);
    if (fault == "error" && is_device<decltype(m)>) throw std::runtime_error("no luck");
    if (fault == "fallback") return cv::medianBlur(m[first], m[second], 7);
    const bool lacks_state = fault == "state" && std::exchange(m[offset], 0) == 0;
    cv::add(m[first],
            cv::Scalar((fault == "wrong" && is_device<decltype(m)>) || lacks_state ? 9 : 1),
            m[second]);
  });
  test.step("mix", [=](auto& m) {
    dawdle(!is_device<decltype(m)>);
    cv::absdiff(m[second], m[src], m[dst]);
    m[sum] = cv::sum(m[dst]);
  });
}

}  // namespace
}  // namespace oclperf

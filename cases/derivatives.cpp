// Derivatives.

#include "cases/common.hpp"
#include "cases/filter_offers.hpp"

namespace oclperf {
namespace {

/// What is done with a derivative, and at the edge.
struct Derivative {
  double scale;
  double delta;
  int border;
};

Axis scales() { return option("scale", 1.0).within(-1e3, 1e3).edge(1, 0.2, 3); }
Axis deltas() { return option("delta", 0.0).within(-1e6, 1e6).edge(0, 64); }

/// Noise about mid-grey, so narrow that `operation` takes few results above 255.
template <class Operation>
Generator within_gain_of(Operation operation) {
  return [=](cv::Mat& image, const Source& source) {
    cv::Mat impulse = cv::Mat::zeros(65, 65, CV_64FC1);
    impulse.at<double>(32, 32) = 1;
    cv::Mat response;
    operation(impulse, response);
    const double gain = cv::norm(response - response.at<double>(0, 0));
    const double half_range = std::clamp(std::floor(200 / gain), 1.0, 128.0);
    noise(128 - half_range, 128 + half_range)(image, source);
  };
}

/// Whole weights give exact sums in a byte's range. In floats each of the terms may round, and
/// their weights add up to 4^ksize at most.
template <class Operation, class Native>
void declare_derivative(Test& test, int ksize, Operation operation, Native ours) {
  const Derivative d{test.get<double>("scale"), test.get<double>("delta"), test.get<int>("border")};
  mark_row_filter(test);
  const bool whole = !test.is_float() && d.scale == std::trunc(d.scale) &&
                     d.delta == std::trunc(d.delta) && ksize <= 7;
  const auto float_error = [=](double peak) {
    return (peak * std::abs(d.scale) * std::pow(4, std::max(ksize, 3)) + std::abs(d.delta)) *
           rounding;
  };
  // Steps make every partial sum as large as it can be, so that both passes round.
  const auto rule = [=, floats = test.is_float()](double peak) {
    return near(floats ? 2 * float_error(peak) : (whole ? 0 : 1) + std::floor(float_error(peak)));
  };
  const Elementwise usual = near(test.is_float() ? float_error(256) : whole ? 0 : 1);
  const auto call = [=](auto& src, auto& dst) { operation(src, dst, d); };
  unary(test, pixels(within_gain_of(call)), usual.scaled(256, rule), call,
        [=](auto& src, auto& dst) { ours(src, dst, d); });
  offer_padded(test, std::max(ksize, 3), d.border);
}

PERFTEST(Laplacian, family::filters, sizes(), types(CV_8UC1, CV_8UC4),
         axis("ksize", 3).edge(1, 3, 5), scales(), deltas(), filter_borders(cv::BORDER_REFLECT_101),
         InPlace{}) {
  const int k = test.get<int>("ksize");
  test.known(defects::wide_laplacian, k >= 5);
  test.known(defects::filter_in_place, test.in_place());
  declare_derivative(
      test, k,
      [=](auto& src, auto& dst, const Derivative& d) {
        cv::Laplacian(src, dst, -1, k, d.scale, d.delta, d.border);
      },
      [=](auto& src, auto& dst, auto d) {
        kernels::Laplacian(src, dst, -1, k, d.scale, d.delta, d.border);
      });
  test.offer_param("kernel", [=] {
    return cv::Mat(derivative_weights({2, 0}, k) + derivative_weights({0, 2}, k));
  });
}

PERFTEST(Sobel, family::filters, sizes(), types(CV_8UC1, CV_8UC4), axis("ksize", 3).edge(3, 5),
         axis("dx", 1).edge(1, 1, 2, 2), axis("dy", 1).edge(0, 1, 0, 1).in_step_with("dx"),
         scales(), deltas(), filter_borders(cv::BORDER_REFLECT_101), InPlace{}) {
  const int k = test.get<int>("ksize");
  const cv::Point order(test.get<int>("dx"), test.get<int>("dy"));
  declare_derivative(
      test, k,
      [=](auto& src, auto& dst, const Derivative& d) {
        cv::Sobel(src, dst, -1, order.x, order.y, k, d.scale, d.delta, d.border);
      },
      [=](auto& src, auto& dst, auto d) {
        kernels::Sobel(src, dst, -1, order.x, order.y, k, d.scale, d.delta, d.border);
      });
  test.offer_param("kernel", [=] { return derivative_weights(order, k); });
}

PERFTEST(Scharr, family::filters, sizes(), types(CV_8UC1, CV_8UC4), axis("dx", 1).edge(1, 0),
         axis("dy", 0).edge(0, 1).in_step_with("dx"), scales(), deltas(),
         filter_borders(cv::BORDER_REFLECT_101), InPlace{}) {
  const cv::Point order(test.get<int>("dx"), test.get<int>("dy"));
  declare_derivative(
      test, 3,
      [=](auto& src, auto& dst, const Derivative& d) {
        cv::Scharr(src, dst, -1, order.x, order.y, d.scale, d.delta, d.border);
      },
      [=](auto& src, auto& dst, auto d) {
        kernels::Scharr(src, dst, -1, order.x, order.y, d.scale, d.delta, d.border);
      });
  test.offer_param("kernel", [=] { return derivative_weights(order, cv::FILTER_SCHARR); });
}

}  // namespace
}  // namespace oclperf

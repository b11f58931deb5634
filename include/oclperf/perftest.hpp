// All that a case needs: PERFTEST, axes, generators, comparators, OpenCV's core and imgproc, and
// helpers for the two commonest shapes of a case.
#pragma once

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "harness/case/perftest.hpp"

namespace oclperf {

/// `operation(src, dst)` through OpenCV, with a result shaped like the row; and `ours(src, dst)`,
/// if given, as the `native` impl.
template <class Operation, class... Native>
void unary(Test& test, Generator generator, Comparator<cv::Mat> comparator, Operation operation,
           Native... ours) {
  auto src = test.input(std::move(generator));
  auto dst = test.output(std::move(comparator));
  test.opencv([=](auto& m) { operation(m[src], m[dst]); });
  (test.native([=](auto& m) { ours(m[src], m[dst]); }), ...);
}

/// `operation(a, b, dst)` through OpenCV, on two different inputs from one generator.
template <class Operation>
void binary(Test& test, const Generator& generator, Comparator<cv::Mat> comparator,
            Operation operation) {
  auto a = test.input(generator);
  auto b = test.input(generator);
  auto dst = test.output(std::move(comparator));
  test.opencv([=](auto& m) { operation(m[a], m[b], m[dst]); });
}

}  // namespace oclperf

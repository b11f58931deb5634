// PERFTEST, axes, generators and comparators. Cases include it through <oclperf/perftest.hpp>.
#pragma once

#include <opencv2/core.hpp>

#include "harness/case/test.hpp"
#include "harness/check/boxes.hpp"
#include "harness/check/elementwise.hpp"
#include "harness/check/extremes.hpp"
#include "harness/check/features.hpp"
#include "harness/check/matches.hpp"
#include "harness/check/similar.hpp"
#include "harness/check/tracks.hpp"
#include "harness/support/errors.hpp"

// The catalogue is built with add_built_in, so that its cases give way to a user's.
#ifndef OCLPERF_ADD_CASE
#define OCLPERF_ADD_CASE add
#endif

/// Declares a case: PERFTEST(Name, sizes(), types(CV_8UC1), more axes..) { a body using `test` }
#define PERFTEST(name, ...)                                           \
  static void perftest_body_##name(::oclperf::Test& test);            \
  [[maybe_unused]] static const bool perftest_added_##name =          \
      ::oclperf::Registry::declared().OCLPERF_ADD_CASE(               \
          ::oclperf::Case(#name, perftest_body_##name, __VA_ARGS__)); \
  static void perftest_body_##name(::oclperf::Test& test)

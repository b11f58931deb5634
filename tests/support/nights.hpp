// Invented nightly runs, for histories whose right answer is known.
#pragma once

#include <fmt/core.h>

#include "tests/support/invented.hpp"

namespace oclperf::test {

/// Of a night in March 2026, counted from 0.
inline std::string night_date(int night) {
  return fmt::format("2026-03-{:02}T02:00:00Z", night + 1);
}

/// Twelve nights of three rows. On night 6 the driver changes, and Blur's kernel takes 1.5 times as
/// long from then on.
inline std::vector<reports::NamedRun> twelve_nights() {
  std::vector<reports::NamedRun> runs;
  for (int night = 0; night < 12; ++night) {
    const double noise = 1 + (night * 5 % 7 - 3) / 500.0;
    const auto row = [&](const char* id, double kernel_ms) {
      return invented_row(id, {kernel_ms * noise}, 2);
    };
    reports::NamedRun run = invented_run(
        {row("Add/opencv", 1), row("Blur/opencv", night < 6 ? 2 : 3), row("Flip/opencv", 1)});
    run.name = fmt::format("n{}.json", night);
    run.results.date = night_date(night);
    run.results.environment.device.driver_version = night < 6 ? "1.0" : "2.0";
    runs.push_back(std::move(run));
  }
  return runs;
}

}  // namespace oclperf::test

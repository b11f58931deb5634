// Tunes rows on a device: searches, checking every candidate, and confirms on fresh rounds.
#pragma once

#include <cstdio>

#include "harness/results/tuning_file.hpp"
#include "harness/run/supervisor.hpp"

namespace oclperf {

class Tuner {
 public:
  /// Finds the device. Each candidate is told to `log`. Throws a Failure.
  Tuner(const Settings& settings, double seconds_a_row, std::FILE* log);

  /// Returns the outcome of the row's defaults. It is tuned only if that is `ok` and has knobs.
  Row search_row(const Row& row);

  /// Runs the defaults and the winners in turns, in `settings.rounds` fresh processes. A winner
  /// that is not then shown to be faster, or that fails once, is dropped.
  std::vector<TunedRow> confirm();

  /// The next `confirm` is about later searches only.
  void forget_winners() { finalists_.clear(); }

 private:
  struct Finalist {
    Row row;  ///< with the winner's values
    double default_ms = 0;
  };

  Row measure(Row row, const Tuning& values);

  Settings settings_;
  double seconds_a_row_;
  std::FILE* log_;
  DeviceInfo device_;
  Supervisor supervisor_;
  std::vector<Finalist> finalists_;
};

}  // namespace oclperf

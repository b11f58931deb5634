// Invented results, for comparisons whose right answer is known.
#pragma once

#include <functional>

#include "reports/compare/compare.hpp"

namespace oclperf::test {

/// Gives each round's factor on a true time.
using Noise = std::function<double()>;

/// The true parts of a row's time, in ms.
struct Times {
  double kernel = 1;
  double host = 0.2;
  double transfers = 2;
  double cpu = 10;
};

/// Up to a thousandth, in a fixed pattern.
Noise faint_noise();

/// An `ok` row with one kernel, named `work`.
Row invented_row(const std::string& id, Times times = {}, int rounds = 10,
                 const Noise& noise = faint_noise());

/// A complete run on a GPU.
reports::NamedRun invented_run(std::vector<Row> rows);

reports::Comparison compared(std::vector<Row> old_rows, std::vector<Row> new_rows,
                             const reports::CompareOptions& options = {});

}  // namespace oclperf::test

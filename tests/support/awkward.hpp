// Invented results that have something of everything, for the reports.
#pragma once

#include "tests/support/invented.hpp"

namespace oclperf::test {

/// It would run or render in HTML, XML, Markdown or a spreadsheet, if it were not kept as text.
inline const std::string markup =
    "=1+1 </script><img src=x onerror=alert(1)> <b>&amp;</b> *a* | ]]> \033[31m";

/// A row of type 8UC1, with its case, size and impl filled in.
inline Row sized_row(const std::string& name, const std::string& size, const std::string& impl,
                     Times times) {
  Row row = invented_row(name + "/size=" + size + "/type=8UC1/" + impl, times);
  row.case_name = name;
  row.impl = impl;
  row.params = {{"size", size}, {"type", "8UC1"}};
  return row;
}

/// Blur pays with transfers from 20x20, Add only on resident data, and Flip never; lut is wrong.
inline Results awkward_results() {
  Row wrong = sized_row("lut", "10x10", "opencv", {});
  Row round;
  round.status = Status::inaccurate;
  round.message = markup;
  wrong.add_round(round);
  Results results = invented_run({sized_row("Add", "10x10", "opencv", {0.8, 0.2, 9, 3}),
                                  sized_row("Blur", "100x100", "opencv", {0.8, 0.2, 2, 30}),
                                  sized_row("Blur", "100x100", "native", {0.3, 0.2, 2, 30}),
                                  sized_row("Blur", "10x10", "opencv", {0.8, 0.2, 2, 2}),
                                  sized_row("Blur", "20x20", "opencv", {0.8, 0.2, 2, 6}),
                                  sized_row("Flip", "10x10", "opencv", {0.8, 0.2, 2, 0.5}), wrong})
                        .results;
  results.label = results.environment.device.name = markup;
  return results;
}

}  // namespace oclperf::test

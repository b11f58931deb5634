// A program's trace, for a terminal, a spreadsheet and a browser.
#pragma once

#include "harness/results/program_trace.hpp"
#include "reports/csv_line.hpp"

namespace oclperf::reports {

struct TraceAdvice {
  const CallSite* site;
  std::string kind;
  double cost_ms;
  std::string what;  ///< a sentence that names the site and the cost
  std::string remedy;
};

/// One for each finding, the dearest first.
std::vector<TraceAdvice> advice_on(const ProgramTrace& trace);

/// At most 40 lines.
std::string trace_console(const ProgramTrace& trace);
std::string trace_csv(const ProgramTrace& trace, Decimal decimal);
std::string trace_page(const ProgramTrace& trace);

}  // namespace oclperf::reports

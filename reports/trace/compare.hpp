// Has a program gained a fallback or a transfer, or have its kernels slowed?
#pragma once

#include <span>

#include "harness/results/program_trace.hpp"
#include "reports/csv_line.hpp"

namespace oclperf::reports {

struct SiteChange {
  std::string function;
  std::string place;
  std::string change;  ///< `fallback`, `transfer`, `slower`..
  bool fails = false;
  std::string text;
};

struct TraceComparison {
  std::vector<SiteChange> changes;  ///< those that fail first
  std::vector<std::string> notes;

  [[nodiscard]] bool passes() const { return changes.empty() || !changes.front().fails; }
};

/// Each side is one or more traces of one program.
TraceComparison compare_traces(std::span<const ProgramTrace> old_traces,
                               std::span<const ProgramTrace> new_traces, double threshold_percent);

/// `format` is console, md, csv or json.
std::string format_trace_comparison(const TraceComparison& comparison, const std::string& format,
                                    Decimal decimal);

}  // namespace oclperf::reports

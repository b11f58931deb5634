#include "harness/cli/gate.hpp"

#include <fmt/core.h>

#include "reports/compare/formats.hpp"
#include "reports/compare/phrases.hpp"

namespace oclperf::cli {

Gate::Gate(const Flags& flags)
    : flags_(flags),
      format_(chosen_format(flags, {"console", "md", "csv", "json", "html", "junit", "xlsx"})) {
  options.threshold_percent = flags.threshold_percent;
  options.phases = reports::parse_phases(flags.phases);
  options.known = KnownList::read(flags.settings.known);
  options.must_detect_percent = flags.must_detect_percent;
  options.allow_mismatch = flags.allow_mismatch;
}

std::string Gate::formatted(const reports::Comparison& comparison) const {
  if (format_ == "md") return reports::format_markdown(comparison);
  if (format_ == "csv") return reports::format_csv(comparison, decimal_of(flags_));
  if (format_ == "json") return reports::format_json(comparison);
  if (format_ == "html") return reports::format_html(comparison);
  if (format_ == "xlsx") return reports::format_workbook(comparison);
  if (format_ == "junit") return reports::format_junit(comparison);
  return reports::format_console(comparison, paint_for(flags_.output));
}

ExitCode Gate::publish(const reports::Comparison& comparison) const {
  if (!flags_.json_file.empty()) emit(flags_.json_file, reports::format_json(comparison));
  if (flags_.json_file != "-" || !flags_.output.empty())
    emit(flags_.output, formatted(comparison), format_);
  if (comparison.has_failing_row()) return ExitCode::findings;
  if (comparison.passes()) return ExitCode::clean;
  fmt::print(stderr, "oclperf: --must-detect: {}\n", reports::too_blunt_text(comparison));
  return ExitCode::usage;
}

}  // namespace oclperf::cli

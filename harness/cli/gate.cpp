#include "harness/cli/gate.hpp"

#include "reports/compare/formats.hpp"

namespace oclperf::cli {

Gate::Gate(const Flags& flags)
    : flags_(flags), format_(chosen_format(flags, {"console", "md", "csv", "json"})) {
  options.threshold_percent = flags.threshold_percent;
  options.phases = reports::parse_phases(flags.phases);
  options.known = KnownList::read(flags.settings.known);
  options.allow_mismatch = flags.allow_mismatch;
}

ExitCode Gate::publish(const reports::Comparison& comparison) const {
  if (!flags_.json_file.empty()) emit(flags_.json_file, reports::format_json(comparison));
  if (flags_.json_file != "-" || !flags_.output.empty()) {
    emit(flags_.output, format_ == "md"     ? reports::format_markdown(comparison)
                        : format_ == "csv"  ? reports::format_csv(comparison, decimal_of(flags_))
                        : format_ == "json" ? reports::format_json(comparison)
                                            : reports::format_console(comparison));
  }
  return comparison.passes() ? ExitCode::clean : ExitCode::findings;
}

}  // namespace oclperf::cli

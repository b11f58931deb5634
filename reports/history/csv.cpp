// A history for spreadsheets: one line a finding, the oldest first and then the drifts.

#include "harness/support/text.hpp"
#include "reports/history/formats.hpp"
#include "reports/history/phrases.hpp"

namespace oclperf::reports {
namespace {

/// A new column goes at the end, so that formulas over older files keep working.
CsvLine finding_line(const History& history, const Finding& finding, const std::string& changed,
                     Decimal decimal) {
  const auto figure = [&](double value) {
    return finding.phase.empty() ? std::nullopt : std::optional(value);
  };
  const Night& night = history.nights[finding.run];
  CsvLine line(decimal);
  line.text("date", night.date);
  line.text("kind", to_string(finding.kind));
  line.text("id", finding.id);
  line.text("phase", finding.phase);
  line.number("ratio", figure(finding.ratio()));
  line.number("old_ms", figure(finding.old_ms));
  line.number("new_ms", figure(finding.new_ms));
  line.text("previous_date", history.nights[finding.previous_run].date);
  line.text("note", finding.note);
  line.text("label", night.label);
  line.text("file", night.name);
  line.text("differences", changed);
  return line;
}

}  // namespace

Lines lines_of(const History& history, Decimal decimal) {
  return {finding_line(history, {}, {}, decimal), [&history, decimal](const auto& take) {
            for (const Night& night : history.nights) {
              if (night.findings.empty()) continue;
              const std::string changed =
                  night.differences.empty() ? "" : join(environment_lines(history, night), "; ");
              for (const Finding& each : night.findings)
                take(finding_line(history, each, changed, decimal));
            }
            for (const Finding& each : history.drifts)
              take(finding_line(history, each, {}, decimal));
          }};
}

std::string format_csv(const History& history, Decimal decimal) {
  return lines_of(history, decimal).csv();
}

}  // namespace oclperf::reports

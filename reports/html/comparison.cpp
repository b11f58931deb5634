// The data of a comparison's page. compare.js lays it out.

#include <nlohmann/json.hpp>

#include "reports/compare/formats.hpp"
#include "reports/compare/phrases.hpp"
#include "reports/html/page.hpp"

namespace oclperf::reports {
namespace {

Json data_of(const RowChange& row) {
  Json json{{"id", row.id},
            {"verdict", to_string(row.verdict)},
            {"rank", row.verdict},
            {"fails", row.fails_gate()},
            {"repeat", row.repeat},
            {"notes", row_notes(row)},
            {"phases", Json::object()}};
  if (const PhaseChange* deciding = row.deciding_phase()) json["deciding"] = deciding->key;
  for (const PhaseChange& change : row.phases) {
    const Interval interval = change.interval.value_or(Interval{change.ratio, change.ratio});
    json["phases"][change.key] = {{"ratio", rounded(change.ratio)}, {"low", rounded(interval.low)},
                                  {"high", rounded(interval.high)}, {"old", rounded(change.old_ms)},
                                  {"new", rounded(change.new_ms)},  {"text", phase_text(change)}};
  }
  return json;
}

}  // namespace

std::string format_html(const Comparison& comparison) {
  Json data{{"gate", gate_text(comparison)},
            {"passes", comparison.passes()},
            {"complete", comparison.complete},
            {"too_blunt", comparison.too_blunt},
            {"counts", counts_text(comparison)},
            {"legend", ratio_legend},
            {"threshold", 1 + comparison.threshold_percent / 100},
            {"facts", Json::array()},
            {"phases", Json::array()},
            {"rows", Json::array()}};
  const auto tell = [&](const char* title, const std::string& fact) {
    data["facts"].push_back(Json::array({title, fact}));
  };
  if (!comparison.machine.empty()) tell("Machine", comparison.machine);
  for (const std::string& run : comparison.old_runs) tell("Old", run);
  tell("New", comparison.new_run);
  for (const auto& [what, old_value, new_value] : comparison.differences)
    tell("Differs", what + ": " + old_value + " → " + new_value);
  for (const auto& [title, line] : ceilings_lines(comparison)) tell(title.c_str(), line);
  for (const std::string& warning : comparison.warnings) tell("Warning", warning);
  for (const PhaseSummary& summary : comparison.phases) {
    data["phases"].push_back({{"key", summary.key},
                              {"gated", summary.gated},
                              {"mean", mean_text(summary)},
                              {"counts", counts_text(summary)},
                              {"detectable", slowdown_text(summary.detectable)}});
  }
  Json& rows = data["rows"];
  for (const RowChange& row : comparison.rows) rows.push_back(data_of(row));
  return page_with(comparison.title + " · oclperf comparison", data, {embedded::compare_js});
}

}  // namespace oclperf::reports

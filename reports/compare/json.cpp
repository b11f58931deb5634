// compare.json.

#include "harness/results/json.hpp"

#include <nlohmann/json.hpp>

#include "reports/compare/formats.hpp"

namespace oclperf::reports {
namespace {

Json encode(const PhaseChange& change) {
  return {{"ratio", change.ratio},
          {"low", change.interval ? Json(change.interval->low) : Json()},
          {"high", change.interval ? Json(change.interval->high) : Json()},
          {"verdict", to_string(change.verdict)},
          {"gated", change.gated},
          {"old_ms", change.old_ms},
          {"new_ms", change.new_ms},
          {"rounds", change.rounds},
          {"detectable", change.detectable},
          {"allowance", {change.allowance.low, change.allowance.high}},
          {"slow_since", change.slow_since.empty() ? Json() : Json(change.slow_since)}};
}

Json encode(const RowChange& row) {
  Json json{{"id", row.id},
            {"verdict", to_string(row.verdict)},
            {"old_status", row.old_status ? Json(to_string(*row.old_status)) : Json()},
            {"new_status", row.new_status ? Json(to_string(*row.new_status)) : Json()},
            {"known", row.known},
            {"where", row.where},
            {"kernels", row.kernels},
            {"notes", row.notes},
            {"phases", Json::object()}};
  for (const PhaseChange& change : row.phases) json["phases"][change.key] = encode(change);
  return json;
}

}  // namespace

std::string format_json(const Comparison& comparison) {
  Json json = format_header("oclperf-comparison", 1);
  json["passed"] = comparison.passes();
  json["machine"] = comparison.machine.empty() ? Json() : Json(comparison.machine);
  json["threshold_percent"] = comparison.threshold_percent;
  json["old"] = comparison.old_runs;
  json["new"] = comparison.new_run;
  json["differences"] = Json::array();
  for (const auto& [what, old_value, new_value] : comparison.differences) {
    json["differences"].push_back({{"what", what}, {"old", old_value}, {"new", new_value}});
  }
  json["warnings"] = comparison.warnings;
  if (!comparison.machine.empty())
    json["warnings"].insert(json["warnings"].begin(), comparison.machine);
  const auto ceilings = [](const std::optional<Ceilings>& side) {
    return side ? Json(*side) : Json();
  };
  json["ceilings"] = {{"old", ceilings(comparison.old_ceilings)},
                      {"new", ceilings(comparison.new_ceilings)}};
  json["decided"] = comparison.decided();
  const auto ratio = [](double value) { return value > 0 ? Json(value) : Json(); };
  json["detectable"] = ratio(comparison.detectable);
  json["worst_detectable"] = ratio(comparison.worst_detectable);
  json["too_blunt"] = comparison.too_blunt;
  for (const auto& [verdict, count] : comparison.counts()) {
    json["counts"][std::string(to_string(verdict))] = count;
  }
  json["phases"] = Json::object();
  for (const PhaseSummary& summary : comparison.phases) {
    json["phases"][summary.key] = {{"gated", summary.gated},
                                   {"rows", summary.rows},
                                   {"geometric_mean", summary.geometric_mean},
                                   {"detectable", summary.detectable}};
    for (const Verdict verdict :
         {Verdict::regressed, Verdict::inconclusive, Verdict::improved, Verdict::same}) {
      json["phases"][summary.key]["counts"][std::string(to_string(verdict))] =
          summary.counts.contains(verdict) ? summary.counts.at(verdict) : 0;
    }
  }
  return dump_with_rows(std::move(json), comparison.rows.size(),
                        [&](std::size_t i) { return encode(comparison.rows[i]); });
}

}  // namespace oclperf::reports

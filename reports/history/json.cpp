// A history for scripts.

#include "harness/results/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "reports/history/formats.hpp"

namespace oclperf::reports {
namespace {

Json finding_json(const History& history, const Finding& finding) {
  Json json{{"id", finding.id}};
  if (!finding.phase.empty()) json["phase"] = finding.phase;
  json["date"] = history.nights[finding.run].date;
  if (!finding.phase.empty()) {
    json.update(
        {{"ratio", finding.ratio()}, {"old_ms", finding.old_ms}, {"new_ms", finding.new_ms}});
  }
  json.update({{"kind", to_string(finding.kind)},
               {"previous_date", history.nights[finding.previous_run].date},
               {"note", finding.note}});
  return json;
}

Json run_json(const Night& night) {
  Json json{{"date", night.date},
            {"label", night.label},
            {"file", night.name},
            {"steps", std::ranges::count_if(night.findings, &Finding::is_step)},
            {"differences", Json::array()}};
  for (const auto& [what, old_value, new_value] : night.differences) {
    json["differences"].push_back({{"what", what}, {"old", old_value}, {"new", new_value}});
  }
  return json;
}

}  // namespace

std::string format_json(const History& history) {
  Json json = format_header("oclperf-history", 1);
  json["threshold_percent"] = history.threshold_percent;
  json["detectable"] = history.detectable > 0 ? Json(history.detectable) : Json();
  json["warnings"] = history.warnings;
  for (const char* list : {"changes", "unconfirmed", "drifts", "events", "runs"}) {
    json[list] = Json::array();
  }
  for (const Night& night : history.nights) {
    json["runs"].push_back(run_json(night));
    for (const Finding& each : night.findings) {
      const char* list = each.is_step() ? "changes" : each.phase.empty() ? "events" : "unconfirmed";
      json[list].push_back(finding_json(history, each));
    }
  }
  for (const Finding& each : history.drifts) json["drifts"].push_back(finding_json(history, each));
  return dump(json, 2) + '\n';
}

}  // namespace oclperf::reports

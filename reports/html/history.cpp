// The data of a history's page. history.js lays it out.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "reports/history/formats.hpp"
#include "reports/history/phrases.hpp"
#include "reports/html/page.hpp"

namespace oclperf::reports {
namespace {

/// With null for a run that has no time.
Json nightly_data(const stats::NightlyTimes& times) {
  Json json = Json::array();
  for (const double ms : times) json.push_back(ms > 0 ? Json(rounded(ms)) : Json());
  return json;
}

Json row_history_data(const RowHistory& row) {
  Json json{{"id", row.id},
            {"status", row.status ? to_string(*row.status) : "removed"},
            {"trends", Json::object()}};
  for (const Trend& trend : row.trends) {
    // Each level once, with the run in which it begins.
    Json levels = Json::array();
    double level = 0;
    for (std::size_t run = 0; run < trend.fit.levels.size(); ++run) {
      if (trend.fit.levels[run] == 0 || trend.fit.levels[run] == level) continue;
      level = trend.fit.levels[run];
      levels.push_back({{"run", run}, {"ms", rounded(level)}});
    }
    json["trends"][trend.phase] = {{"ms", nightly_data(trend.times_ms)},
                                   {"levels", std::move(levels)},
                                   {"noise", rounded(trend.fit.noise)}};
  }
  return json;
}

Json findings_data(const History& history, const std::vector<Finding>& findings) {
  Json json = Json::array();
  for (const auto& [kind, id, text] : lines_of(history, findings)) {
    json.push_back({{"kind", to_string(kind)}, {"id", id}, {"text", text}});
  }
  return json;
}

}  // namespace

std::string format_html(const History& history) {
  Json data{{"headline", headline(history)},
            {"closing", closing_lines(history)},
            {"legend", history_legend},
            {"first", history.nights.front().description},
            {"last", history.nights.back().description},
            {"warnings", history.warnings},
            {"drifts", findings_data(history, history.drifts)},
            {"dates", Json::array()},
            {"nights", Json::array()},
            {"rows", Json::array()}};
  for (const Night& night : history.nights) {
    if (!night.findings.empty()) {
      data["nights"].push_back({{"run", data["dates"].size()},
                                {"title", night_title(history, night)},
                                {"changed", environment_lines(history, night)},
                                {"findings", findings_data(history, night.findings)}});
    }
    data["dates"].push_back(night.date);
  }
  Json& rows = data["rows"];
  for (const RowHistory& row : history.rows) rows.push_back(row_history_data(row));
  return page_with(history.title + " · oclperf history", data, {embedded::history_js});
}

}  // namespace oclperf::reports

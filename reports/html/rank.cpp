// The data of a ranking's page. rank.js lays it out.

#include <nlohmann/json.hpp>

#include "reports/html/page.hpp"
#include "reports/rank/formats.hpp"
#include "reports/rank/phrases.hpp"

namespace oclperf::reports {

std::string format_html(const Ranking& ranking) {
  Json data{{"headline", headline(ranking)},
            {"legend", legend_of(ranking)},
            {"phase", ranking.phase},
            {"warnings", ranking.warnings},
            {"shortfalls", shortfall_lines(ranking)},
            {"ids", ranking.shared_ids},
            {"tables", Json::array()},
            {"runs", Json::array()}};
  for (const auto& [title, lines] : tables_of(ranking))
    data["tables"].push_back({{"title", title}, {"lines", lines}});
  std::string title = "oclperf rank";
  for (std::size_t i = 0; i < ranking.runs.size(); ++i) {
    const RankedRun& run = ranking.runs[i];
    const Interval interval =
        run.overall.interval.value_or(Interval{run.overall.speed, run.overall.speed});
    Json json{{"name", place_of(ranking, i)},        {"complete", run.complete},
              {"speed", rounded(run.overall.speed)}, {"low", rounded(interval.low)},
              {"high", rounded(interval.high)},      {"ms", Json::array()},
              {"could_not", Json::array()}};
    for (const double ms : run.times_ms) json["ms"].push_back(rounded(ms));
    for (const auto& [reason, ids] : run.could_not)
      json["could_not"].push_back({{"reason", reason}, {"ids", ids}});
    data["runs"].push_back(std::move(json));
    title += " · " + run.label + ", " + run.device;
  }
  return page_with(title, data, {embedded::rank_js});
}

}  // namespace oclperf::reports

// A ranking for programs and spreadsheets: JSON and CSV.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/results/json.hpp"
#include "harness/support/text.hpp"
#include "reports/rank/formats.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::optional<double> bound_of(const Speed& speed, double Interval::*end) {
  return speed.interval ? std::optional(*speed.interval.*end) : std::nullopt;
}

Json number_or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

/// A family comes from a user's file, and a header is never quoted.
std::string column_name(std::string family) {
  std::ranges::replace_if(
      family, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return family;
}

Json speed_data(const Speed& speed) {
  return {{"speed", speed.speed},
          {"low", number_or_null(bound_of(speed, &Interval::low))},
          {"high", number_or_null(bound_of(speed, &Interval::high))},
          {"geometric_mean_ms", speed.geometric_mean_ms},
          {"rows", speed.rows}};
}

Json ranked_data(const RankedRun& run) {
  Json json{
      {"label", run.label}, {"device", run.device}, {"driver", run.driver}, {"file", run.file}};
  json.update(speed_data(run.overall));
  json.update({{"clear_of_next", run.clear_of_next},
               {"price", number_or_null(run.price)},
               {"speed_per_price", number_or_null(run.speed_per_price())},
               {"watts", number_or_null(run.watts)},
               {"speed_per_watt", number_or_null(run.speed_per_watt())},
               {"phases", Json::object()},
               {"families", Json::object()},
               {"could_not", Json::object()}});
  for (const Speed& speed : run.phases) json["phases"][speed.name] = speed_data(speed);
  for (const Speed& speed : run.families) json["families"][speed.name] = speed_data(speed);
  for (const auto& [reason, ids] : run.could_not) json["could_not"][reason] = ids;
  return json;
}

CsvLine ranked_line(const Ranking& ranking, std::size_t place, Decimal decimal) {
  const RankedRun& run = ranking.runs[place];
  CsvLine line(decimal);
  const auto add_speed = [&](const std::string& prefix, const Speed& speed) {
    line.number(prefix + "speed", speed.speed);
    line.number(prefix + "low", bound_of(speed, &Interval::low));
    line.number(prefix + "high", bound_of(speed, &Interval::high));
  };
  line.count("rank", place + 1);
  line.text("label", run.label);
  line.text("device", run.device);
  line.text("driver", run.driver);
  add_speed("", run.overall);
  line.text("phase", ranking.phase);
  line.number("geometric_mean_ms", run.overall.geometric_mean_ms);
  line.count("rows", run.overall.rows);
  line.flag("clear_of_next", run.clear_of_next);
  line.number("price", run.price);
  line.number("speed_per_price", run.speed_per_price());
  line.number("watts", run.watts);
  line.number("speed_per_watt", run.speed_per_watt());
  std::vector<std::string> reasons;
  reasons.reserve(run.could_not.size());
  for (const auto& [reason, ids] : run.could_not)
    reasons.push_back(reason + " in " + counted(ids.size(), "row"));
  line.text("could_not", join(reasons, "; "));
  line.text("file", run.file);
  for (const Speed& speed : run.phases) add_speed(speed.name + "_", speed);
  for (const Speed& speed : run.families)
    add_speed("family_" + column_name(speed.name) + "_", speed);
  return line;
}

}  // namespace

std::string format_json(const Ranking& ranking) {
  Json json{{"format", "oclperf-rank"},         {"version", 1},
            {"phase", ranking.phase},           {"left_out", ranking.left_out},
            {"warnings", ranking.warnings},     {"ranking", Json::array()},
            {"shared_rows", ranking.shared_ids}};
  for (const RankedRun& run : ranking.runs) json["ranking"].push_back(ranked_data(run));
  return dump(json, 2) + '\n';
}

Lines lines_of(const Ranking& ranking, Decimal decimal) {
  return {ranked_line(ranking, 0, decimal), [&ranking, decimal](const auto& take) {
            for (std::size_t i = 0; i < ranking.runs.size(); ++i)
              take(ranked_line(ranking, i, decimal));
          }};
}

}  // namespace oclperf::reports

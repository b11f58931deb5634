// The data of report.html. report.js lays it out.

#include <fmt/core.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "harness/support/text.hpp"
#include "reports/chain.hpp"
#include "reports/exports.hpp"
#include "reports/figures.hpp"
#include "reports/html/page.hpp"
#include "reports/summary/groups.hpp"
#include "reports/summary/overview.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// An ordered object copies all that it holds whenever it grows.
Json object_for(std::size_t keys) {
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(keys);
  return json;
}

void add_times(Json& json, const Row& row) {
  Json& ms = json["ms"] = object_for(phase_table().size());
  Json& speedups = json["speedups"] = object_for(2);
  Json& rounds = json["rounds"] = object_for(phase_table().size());
  for (const PhaseInfo& info : phase_table()) {
    const auto times = row.phases.find(info.key);
    if (times == row.phases.end()) continue;
    ms[info.key] = rounded(times->second.median_ms);
    if (const auto speedup = row.speedup(info.key); speedup && *info.headline != 0)
      speedups[info.key] = rounded(*speedup);
    std::string text;
    for (const RoundTimes& round : times->second.rounds) {
      std::array<char, 32> digits{};
      char* end = std::to_chars(digits.data(), digits.data() + digits.size(), round.median_ms,
                                std::chars_format::general, 4)
                      .ptr;
      text.append(text.empty() ? "" : " ").append(digits.data(), end);
    }
    rounds[info.key] = std::move(text);
  }
}

Json data_of(const Row& row, const Results& results) {
  Json json = object_for(24);  // more than it gets, so that references into it stay valid
  json["id"] = row.id;
  json["case"] = row.case_name;
  json["impl"] = row.impl;
  json["variant"] = variant_of(row);
  json["size"] = row.param("size");
  json["pixels"] = pixels_of(row);
  json["status"] = status_text(row);
  json["severity"] = 2 * static_cast<int>(row.status) + (row.host_work ? 1 : 0);
  json["family"] = family_of(row);
  json["sound"] = row.counts_in_summary();
  json["message"] = failure_message(row) + caveats_of(row);
  add_times(json, row);
  if (const auto share = row.share_of_limit()) json["share"] = rounded(*share);
  if (row.limit && row.share_of_limit()) {
    json["bound"] = row.limit->bound +
                    (row.limit->fits_cache && !results.settings.cold ? ", fits the cache" : "");
  }
  if (const auto& accuracy = row.accuracy) {
    json["accuracy"] = fmt::format("an error of {:.3g} where {:.3g} is allowed ({})",
                                   accuracy->error, accuracy->tolerance, accuracy->comparator);
  }
  if (row.status == Status::ok && row.host_work) json["host_work"] = host_work_meaning;
  for (std::size_t i = 0; i < row.steps.size(); ++i) {
    const StepResult& step = row.steps[i];
    const auto ms = [](std::optional<double> value) {
      return value ? Json(rounded(*value)) : Json();
    };
    json["steps"].push_back({{"name", step.name},
                             {"status", to_string(step.status)},
                             {"cpu", ms(step.cpu_ms)},
                             {"gpu", ms(step.gpu_ms)},
                             {"kernel", ms(step.kernel_ms)},
                             {"up", ms(step.upload_ms)},
                             {"down", ms(step.download_ms)}});
  }
  if (const std::string plan = describe_plan(row); !plan.empty())
    json["plan"] = {{"text", plan}, {"sides", row.best_plan->sides}};
  if (row.device_work) json["kernels"] = join(row.device_work->kernels, ", ");
  if (results.imported_from.empty())
    json["repeat"] = repeat_command(row, results.settings, program_of(results));
  return json;
}

Json data_of(const Results& results) {
  const Overview overview = overview_of(results);
  const DeviceInfo& device = results.environment.device;
  Json json{{"label", results.label},
            {"date", results.date},
            {"device", device.name},
            {"driver", device.driver_version},
            {"gpu", device.is_gpu()},
            {"xtop", results.settings.xtop},
            {"facts", Json::array()},
            {"tally", overview.tally},
            {"findings", results.has_findings()},
            {"problems", overview.problems},
            {"winners", overview.winners},
            {"families", overview.families},
            {"complete", results.complete},
            {"advice", overview.advice},
            {"payoffs", Json::array()},
            {"rows", Json::array()}};
  for (const auto& [title, fact] : describe_setting(results))
    json["facts"].push_back(Json::array({title, fact}));
  for (const Figure& figure : row_figures()) {
    const std::string title = figure.is_plain_speedup() ? "speedup"
                              : figure.is_speedup
                                  ? fmt::format("speedup {}", figure.phase->headline)
                                  : fmt::format("{}, ms", figure.phase->title);
    json["figures"].push_back({{"title", title},
                               {"kind", figure.is_speedup ? "speedups" : "ms"},
                               {"key", figure.phase->key}});
  }
  for (const Payoff& payoff : overview.payoffs) {
    json["payoffs"].push_back({{"case", payoff.case_name},
                               {"impl", payoff.impl},
                               {"variants", join(payoff.variants, ", ")},
                               {"pays", payoff.pays},
                               {"text", describe(payoff)}});
  }
  Json& rows = json["rows"];
  for (const Row& row : results.rows) rows.push_back(data_of(row, results));
  return json;
}

}  // namespace

std::string format_html(std::span<const Results> runs) {
  Json data = Json::array();
  std::vector<std::string> titles;
  for (const Results& results : runs) {
    data.push_back(data_of(results));
    if (const std::string title = title_of(results); !title.empty())
      titles.push_back(title + " · ");
  }
  return page_with(join(titles, "") + "oclperf report", data,
                   {embedded::charts_js, embedded::chain_js, embedded::report_js});
}

}  // namespace oclperf::reports

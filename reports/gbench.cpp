// Writes Google Benchmark's JSON, as its compare.py reads it.

#include <nlohmann/json.hpp>

#include "harness/results/json.hpp"
#include "harness/results/phases.hpp"
#include "harness/stats/descriptive.hpp"
#include "reports/exports.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// The format wants a processor time too. None is measured, so both hold the phase's time.
Json entry(const std::string& name, std::size_t family, std::size_t repetitions,
           std::size_t iterations, double ms) {
  return {{"name", name},
          {"family_index", family},
          {"per_family_instance_index", 0},
          {"run_name", name},
          {"run_type", "iteration"},
          {"repetitions", repetitions},
          {"repetition_index", 0},
          {"threads", 1},
          {"iterations", iterations},
          {"real_time", 1e6 * ms},
          {"cpu_time", 1e6 * ms},
          {"time_unit", "ns"}};
}

void add_phase(Json& benchmarks, const std::string& name, std::size_t family, const Phase& times) {
  const std::vector<double> medians = times.round_medians_ms();
  if (medians.empty()) benchmarks.push_back(entry(name, family, 1, 1, times.median_ms));
  for (std::size_t i = 0; i < medians.size(); ++i) {
    benchmarks.push_back(entry(name, family, medians.size(), times.rounds[i].count, medians[i]));
    benchmarks.back()["repetition_index"] = i;
  }
  if (medians.size() < 2) return;
  for (const auto& [statistic, ms] : {std::pair("mean", stats::mean(medians)),
                                      {"median", times.median_ms},
                                      {"stddev", stats::standard_deviation(medians)}}) {
    Json aggregate = entry(name, family, medians.size(), medians.size(), ms);
    aggregate.erase("repetition_index");
    aggregate.update({{"name", name + "_" + statistic},
                      {"run_type", "aggregate"},
                      {"aggregate_name", statistic},
                      {"aggregate_unit", "time"}});
    benchmarks.push_back(std::move(aggregate));
  }
}

}  // namespace

std::string format_gbench(const Results& results) {
  const Environment& environment = results.environment;
  Json json{{"context",
             {{"date", results.date},
              {"executable", "oclperf"},
              {"num_cpus", environment.cpu.cores},
              {"label", results.label},
              {"device", environment.device.name},
              {"device_type", environment.device.type},
              {"driver", environment.device.driver_version},
              {"complete", results.complete}}},
            {"benchmarks", Json::array()}};
  Json& benchmarks = json["benchmarks"];
  std::size_t family = 0;
  for (const Row& row : results.rows) {
    // An entry for an error has a time of 0, which spoils compare.py's mean: only findings get one.
    if (row.status != Status::ok && !row.is_finding(results.settings.strict)) continue;
    if (row.status != Status::ok) {
      Json failed = entry(row.id, family++, 1, 0, 0);
      failed.update(
          {{"error_occurred", true},
           {"error_message", std::string(to_string(row.status)) + ": " + failure_message(row)}});
      benchmarks.push_back(std::move(failed));
      continue;
    }
    const std::size_t first = benchmarks.size();
    for (const std::string& key : phase_keys()) {
      if (row.phases.contains(key))
        add_phase(benchmarks, row.id + "/" + key, family++, row.phases.at(key));
    }
    const std::string caveats = caveats_of(row);
    for (std::size_t i = first; i < benchmarks.size() && !caveats.empty(); ++i)
      benchmarks[i]["label"] = caveats;
  }
  return dump(json, 1) + '\n';
}

}  // namespace oclperf::reports

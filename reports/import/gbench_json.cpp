// Reads Google Benchmark's JSON: what reports/gbench.cpp writes, and what the library does.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "harness/results/phases.hpp"
#include "harness/stats/descriptive.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "reports/import/formats.hpp"
#include "reports/import/gbench_entries.hpp"

namespace oclperf::reports {
namespace {

using GbenchObject = nlohmann::json;

std::string text_at(const GbenchObject& object, const char* key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

/// 0 for anything but a number.
int count_at(const GbenchObject& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || !found->is_number()) return 0;
  return static_cast<int>(std::clamp(found->get<double>(), 0.0, 2e9));
}

bool flag_at(const GbenchObject& object, const char* key) {
  return object.contains(key) && object[key] == true;
}

/// `real_time` is the wall clock's, or the benchmark's own if it uses manual timing.
double real_time_ms(const GbenchObject& entry, const std::string& name) {
  static const std::map<std::string, double> units_per_ms{
      {"", 1e6}, {"ns", 1e6}, {"us", 1e3}, {"ms", 1}, {"s", 1e-3}};
  const auto unit = units_per_ms.find(text_at(entry, "time_unit"));
  if (unit == units_per_ms.end()) {
    throw UsageError(fmt::format("{}: time_unit is '{}', and none of ns, us, ms and s", name,
                                 text_at(entry, "time_unit")));
  }
  const auto time = entry.find("real_time");
  const double ms =
      time != entry.end() && time->is_number() ? time->get<double>() / unit->second : -1;
  if (ms < 0 || !std::isfinite(ms)) {
    throw UsageError(fmt::format("{}: real_time is missing, or no number from 0 up", name));
  }
  return ms;
}

/// The benchmark that an entry belongs to, and which of its aggregates it is, if any.
std::pair<std::string, std::string> benchmark_and_aggregate(const GbenchObject& entry) {
  const std::string name = text_at(entry, "name");
  const std::string run_name = text_at(entry, "run_name");
  const std::string type = text_at(entry, "run_type");
  if (type == "iteration") return {run_name.empty() ? name : run_name, ""};
  if (!run_name.empty() && entry.contains("aggregate_name")) {
    return {run_name, text_at(entry, "aggregate_name")};
  }
  // Old versions mark an aggregate only by the end of its name.
  for (const std::string_view ending : {"_mean", "_median", "_stddev", "_cv", "_BigO", "_RMS"}) {
    if (!name.ends_with(ending)) continue;
    return {name.substr(0, name.size() - ending.size()), std::string(ending.substr(1))};
  }
  return {name, type == "aggregate" ? "other" : ""};
}

/// All entries of one benchmark.
struct GbenchCase {
  std::string name;
  Phase times;
  std::optional<double> median_ms;
  std::optional<double> mean_ms;
  Status status = Status::ok;
  std::string message;
  int repetitions = 0;
  int failures = 0;

  void add(const GbenchObject& entry, const std::string& aggregate) {
    if (!aggregate.empty()) {
      (aggregate == "median" ? median_ms : mean_ms) = real_time_ms(entry, name);
      return;
    }
    if (std::cmp_greater(++repetitions, max_plan_rows)) {
      throw UsageError(fmt::format("{}: over {} repetitions", name, max_plan_rows));
    }
    const bool failed = flag_at(entry, "error_occurred");
    if (!failed && !flag_at(entry, "skipped")) {
      const double ms = real_time_ms(entry, name);
      times.rounds.push_back({ms, count_at(entry, "iterations"), ms, ms, 0, {}});
      return;
    }
    ++failures;
    if (status == Status::error) return;
    status = failed ? Status::error : Status::skipped;
    message = one_line(text_at(entry, failed ? "error_message" : "skip_message"));
  }

  /// Without repetitions, the file's own median, or else its mean.
  void fill(Row& row, const std::string& key) && {
    row.status = status;
    row.message = message;
    row.rounds_run = std::max(row.rounds_run, repetitions);
    row.rounds_failed = failures;
    if (status != Status::ok) return;
    times.median_ms = times.rounds.empty() ? median_ms.value_or(mean_ms.value_or(0))
                                           : stats::median(times.round_medians_ms());
    row.phases[key] = std::move(times);
  }
};

Row& add_row(std::vector<Row>& rows, const std::string& id) {
  if (rows.size() == max_plan_rows) {
    throw UsageError(fmt::format("a run may have {} rows at most", max_plan_rows));
  }
  Row& row = rows.emplace_back();
  row.id = id;
  row.case_name = id.substr(0, id.find('/'));
  row.impl = id.substr(id.rfind('/') + 1);
  return row;
}

/// The file does not say what ran where, so every time is a `cpu` time.
std::vector<Row> foreign_rows(std::vector<GbenchCase> cases) {
  std::vector<Row> rows;
  std::map<std::string, int> seen;
  for (GbenchCase& each : cases) {
    const int times = ++seen[lower(each.name)];
    Row& row = add_row(rows, each.name + (times > 1 ? fmt::format(" #{}", times) : "") + "/gbench");
    if (const std::size_t slash = each.name.find('/'); slash != std::string::npos) {
      row.params = {{"args", each.name.substr(slash + 1)}};
    }
    std::move(each).fill(row, phase::cpu);
  }
  return rows;
}

/// Ours are named ID/PHASE; or ID, with an error that starts with the row's status.
std::vector<Row> exported_rows(std::vector<GbenchCase> cases) {
  std::vector<Row> rows;
  std::map<std::string, std::size_t> positions;
  for (GbenchCase& each : cases) {
    std::string id = each.name;
    std::string key;
    if (each.status == Status::ok) {
      key = id.substr(id.rfind('/') + 1);
      if (key == id || find_phase(key) == nullptr) {
        throw UsageError(fmt::format("{}: in oclperf's export, a name ends in a phase", id));
      }
      id.erase(id.rfind('/'));
    } else if (const std::size_t colon = each.message.find(':'); colon != std::string::npos) {
      const auto status = parse_status(each.message.substr(0, colon));
      if (status.value_or(Status::ok) != Status::ok) {
        each.status = *status;
        each.message = trim(each.message.substr(colon + 1));
      }
    }
    const auto [position, is_new] = positions.try_emplace(id, rows.size());
    Row& row = is_new ? add_row(rows, id) : rows[position->second];
    if (is_new) {
      for (const std::string& part : split(id, '/')) {
        const std::size_t equals = part.find('=');
        if (equals == std::string::npos) continue;
        row.params.emplace_back(part.substr(0, equals), part.substr(equals + 1));
      }
    } else if (row.status != Status::ok || each.status != Status::ok || row.phases.contains(key)) {
      throw UsageError(fmt::format("one run holds the row {} twice", id));
    }
    std::move(each).fill(row, key);
  }
  return rows;
}

std::string_view first_key_of(std::string_view json) {
  json.remove_prefix(std::min(json.find('"'), json.size()));
  return json.substr(0, json.find('"', 1) + 1);
}

}  // namespace

bool is_gbench_json(std::string_view json) {
  constexpr auto absent = std::string_view::npos;
  return first_key_of(json) == R"("context")" ||
         (json.find(R"("oclperf-results")") == absent && json.find(R"("benchmarks")") != absent);
}

Results read_gbench_json(std::string text) {
  std::vector<GbenchCase> cases;
  // Two benchmarks may be registered under one name, and repetitions may be interleaved.
  std::map<std::tuple<std::string, int, int>, std::size_t> positions;
  const GbenchObject context = for_each_gbench_entry(std::move(text), [&](const auto& entry) {
    const auto [name, aggregate] = benchmark_and_aggregate(entry);
    if (trim(name).empty()) throw UsageError("a benchmark has no name");
    if (!aggregate.empty() && aggregate != "median" && aggregate != "mean") return;
    const auto [position, is_new] = positions.try_emplace(
        {name, count_at(entry, "family_index"), count_at(entry, "per_family_instance_index")},
        cases.size());
    if (is_new && cases.size() == max_plan_rows * phase_table().size()) {
      throw UsageError(fmt::format("a run may have {} rows at most", max_plan_rows));
    }
    if (is_new) cases.emplace_back().name = one_line(name);
    cases[position->second].add(entry, aggregate);
  });

  Results results;
  results.imported_from = origin::gbench;
  results.complete = true;
  results.date = text_at(context, "date");
  results.environment.cpu.cores = count_at(context, "num_cpus");
  if (text_at(context, "executable") != "oclperf" || !context.contains("complete")) {
    results.rows = foreign_rows(std::move(cases));
    return results;
  }
  results.complete = flag_at(context, "complete");
  results.label = text_at(context, "label");
  DeviceInfo& device = results.environment.device;
  device.name = text_at(context, "device");
  device.type = text_at(context, "device_type");
  device.driver_version = text_at(context, "driver");
  results.rows = exported_rows(std::move(cases));
  return results;
}

}  // namespace oclperf::reports

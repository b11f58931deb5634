#include "harness/results/columns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "harness/results/phases.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

using Number = Column::Number;
using Count = Column::Count;
using Text = std::string;

/// `get` takes the row or the run; `set` takes the row and what `get` gives.
template <class Get, class Set = std::nullptr_t>
Column column(std::string name, Get get, Set set = nullptr) {
  const auto value = [get](const Results& results, const Row& row) {
    if constexpr (std::is_invocable_v<Get, const Row&>) {
      return std::invoke(get, row);
    } else {
      return std::invoke(get, results);
    }
  };
  Column made{std::move(name), value};
  if constexpr (!std::is_null_pointer_v<Set>) {
    using T = std::invoke_result_t<decltype(value), const Results&, const Row&>;
    made.set = [set](Row& row, const Column::Value& cell) { set(row, std::get<T>(cell)); };
  }
  return made;
}

template <class T>
Column member_column(std::string name, T Row::*member) {
  return column(std::move(name), member, [member](Row& row, const T& cell) { row.*member = cell; });
}

template <class T>
Column stored_column(std::string name, T Row::*member) {
  Column made = member_column(std::move(name), member);
  made.stored = member;
  return made;
}

Column also_in_json(Column made, bool wanted = true) {
  made.derived_key = wanted;
  return made;
}

int as_int(double value) { return static_cast<int>(std::clamp(value, 0.0, 0x1p30)); }
int as_int(Count count) { return as_int(static_cast<double>(count.value_or(0))); }

/// Of `a=1 b=2`.
Params assignments_in(const Text& text) {
  Params params;
  for (const Text& setting : split(text, ' ')) {
    const std::size_t equals = setting.find('=');
    if (equals == Text::npos) continue;
    params.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
  }
  return params;
}

Column axis_column(const char* axis) {
  return column(
      axis, [=](const Row& row) { return row.param(axis); },
      [=](Row& row, const Text& cell) {
        if (!cell.empty()) row.params.emplace_back(axis, cell);
      });
}

std::vector<Column> run_and_id_columns() {
  return {
      column("label", &Results::label),
      column("date", &Results::date),
      column("device", [](const Results& run) { return run.environment.device.name; }),
      column("device_type",
             [](const Results& run) {
               const DeviceInfo& device = run.environment.device;
               return device.type +
                      (device.is_gpu() || device.type.empty() ? "" : " (no GPU was measured)");
             }),
      column("driver", [](const Results& run) { return run.environment.device.driver_version; }),
      column("id", &Row::id,
             [](Row& row, const Text& id) {
               row.id = id;
               row.case_name = id.substr(0, id.find('/'));
               row.impl = id.substr(id.rfind('/') + 1);
             }),
      column("case", &Row::case_name),
      axis_column("size"),
      axis_column("type"),
      column(
          "params",
          [](const Row& row) {
            std::vector<Text> parts;
            for (const auto& [axis, value] : row.params) {
              if (axis != "size" && axis != "type") parts.push_back(axis + "=" + value);
            }
            return join(parts, " ");
          },
          [](Row& row, const Text& cell) {
            std::ranges::copy(assignments_in(cell), std::back_inserter(row.params));
          }),
      column("impl", &Row::impl),
      column("status", [](const Row& row) { return Text(to_string(row.status)); }),
  };
}

Column rate_column(const PhaseInfo& info) {
  const Text key = info.key;
  if (info.rate == PhaseInfo::Rate::always) {
    return column(key + "_fps", [=](const Row& row) {
      const double ms = row.median_ms(key).value_or(0);
      return ms > 0 ? Number(1000 / ms) : Number();
    });
  }
  return column(
      key + "_fps", [=](const Row& row) { return row.frames_per_second(key); },
      [](Row& row, Number rate) { row.per_frame = row.per_frame || rate; });
}

/// All times, then all speedups, then all rates.
std::vector<Column> phase_columns() {
  std::array<std::vector<Column>, 3> kinds;
  for (const PhaseInfo& info : phase_table()) {
    const Text key = info.key;
    const auto add = [&](std::size_t kind, Column made) {
      kinds.at(kind).emplace_back(std::move(made)).edition = info.edition;
    };
    add(0, column(
               key + "_ms", [=](const Row& row) { return row.median_ms(key); },
               [=](Row& row, Number ms) {
                 if (ms) row.phases[key].median_ms = *ms;
               }));
    if (*info.speedup != 0) {
      add(1, also_in_json(column(info.speedup, [=](const Row& row) { return row.speedup(key); }),
                          *info.headline != 0));
    }
    if (info.rate != PhaseInfo::Rate::none) add(2, rate_column(info));
  }
  for (const std::size_t kind : {1, 2})
    std::ranges::move(kinds.at(kind), std::back_inserter(kinds[0]));
  return kinds[0];
}

std::vector<Column> outcome_columns() {
  return {
      column(
          "rounds",
          [](const Row& row) { return row.rounds_run > 0 ? Count(row.rounds_run) : Count(); },
          [](Row& row, Count rounds) { row.rounds_run = as_int(rounds); }),
      stored_column("cpu_cores", &Row::cpu_cores),
      column(
          "comparator", [](const Row& row) { return row.accuracy ? row.accuracy->comparator : ""; },
          [](Row& row, const Text& name) {
            if (!name.empty()) row.accuracy = {name};
          }),
      column(
          "error", [](const Row& row) { return row.accuracy ? row.accuracy->error : Number(); },
          [](Row& row, Number error) {
            if (row.accuracy)
              row.accuracy->error = error.value_or(std::numeric_limits<double>::infinity());
          }),
      column(
          "tolerance",
          [](const Row& row) { return row.accuracy ? row.accuracy->tolerance : Number(); },
          [](Row& row, Number tolerance) {
            if (row.accuracy) row.accuracy->tolerance = tolerance.value_or(0);
          }),
      column(
          "launches",
          [](const Row& row) {
            return row.device_work ? Count(row.device_work->launches) : Count();
          },
          [](Row& row, Count launches) {
            if (launches) row.device_work.emplace().launches = as_int(launches);
          }),
      column(
          "hidden_transfer_bytes",
          [](const Row& row) {
            return row.device_work ? row.device_work->hidden_transfer_bytes : Count();
          },
          [](Row& row, Count bytes) {
            if (row.device_work) row.device_work->hidden_transfer_bytes = bytes.value_or(0);
          }),
      member_column("host_work", &Row::host_work),
      member_column("known", &Row::known),
      column("complete", &Results::complete),
      column("message", &Row::failure_message,
             [](Row& row, const Text& cell) { row.message = cell; }),
  };
}

std::vector<Column> limit_and_tuning_columns() {
  const auto has_time = [](const Row& row) { return row.limit && row.limit->ms > 0; };
  return {
      column(
          "bytes",
          [](const Row& row) {
            return row.limit ? Count(std::llround(std::min(row.limit->bytes, 1e18))) : Count();
          },
          [](Row& row, Count bytes) {
            if (bytes) row.limit.emplace().bytes = static_cast<double>(*bytes);
          }),
      also_in_json(column("gb_per_s", &Row::gigabytes_per_second)),
      column(
          "limit_ms", [=](const Row& row) { return has_time(row) ? row.limit->ms : Number(); },
          [](Row& row, Number ms) {
            if (row.limit) row.limit->ms = ms.value_or(0);
          }),
      also_in_json(column("share_of_limit", &Row::share_of_limit)),
      column(
          "bound", [](const Row& row) { return row.limit ? row.limit->bound : ""; },
          [](Row& row, const Text& bound) {
            if (row.limit) row.limit->bound = lower(bound);
          }),
      column(
          "fits_cache",
          [=](const Row& row) {
            return Text(!has_time(row) ? "" : row.limit->fits_cache ? "yes" : "no");
          },
          [](Row& row, const Text& cell) {
            if (row.limit) row.limit->fits_cache = is_yes(cell);
          }),
      column(
          "tuning", [](const Row& row) { return describe(row.tuning); },
          [](Row& row, const Text& cell) {
            for (const auto& [name, value] : assignments_in(cell)) {
              row.tuning[name] = as_int(std::max(0.0, std::atof(value.c_str())));
            }
          }),
  };
}

std::vector<Column> all_columns() {
  std::vector<Column> all;
  const auto add = [&](int edition, std::vector<Column> columns) {
    for (Column& each : columns) {
      each.edition = std::max(each.edition, edition);
      all.push_back(std::move(each));
    }
  };
  add(0, run_and_id_columns());
  add(0, phase_columns());
  add(0, outcome_columns());
  add(1, limit_and_tuning_columns());
  add(2, {column("kernel_clock", &Results::kernel_clock),
          column("host_id", [](const Results& run) { return run.environment.os.host_id; }),
          column("card_id", [](const Results& run) { return run.environment.device.card_id; })});
  add(2, {stored_column("manifest_tolerance", &Row::manifest_tolerance),
          stored_column("case_tolerance", &Row::case_tolerance),
          stored_column("ignore_rim", &Row::ignore_rim),
          stored_column("converted", &Row::converted), stored_column("warning", &Row::warning)});
  add(4,
      {stored_column("cpu_joules", &Row::cpu_joules), stored_column("gpu_joules", &Row::gpu_joules),
       stored_column("gpu_host_joules", &Row::gpu_host_joules),
       stored_column("gpu_clock_mhz", &Row::gpu_clock_mhz),
       stored_column("gpu_temperature_c", &Row::gpu_temperature_c),
       stored_column("throttled", &Row::throttled)});
  add(5, {stored_column("family", &Row::family)});
  std::ranges::stable_sort(all, {}, &Column::edition);
  return all;
}

}  // namespace

std::span<const Column> column_table() {
  static const std::vector<Column> table = all_columns();
  return table;
}

std::span<const Column* const> stored_columns() {
  static const std::vector<const Column*> stored = [] {
    std::vector<const Column*> found;
    for (const Column& each : column_table()) {
      if (each.stored) found.push_back(&each);
    }
    return found;
  }();
  return stored;
}

}  // namespace oclperf

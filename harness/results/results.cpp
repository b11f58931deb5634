#include "harness/results/results.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/results/json.hpp"
#include "harness/results/json_reader.hpp"

namespace oclperf {
namespace {

constexpr std::string_view results_format = "oclperf-results";
constexpr int results_version = 1;

}  // namespace

void append(Controls& controls, const Controls& more) {
  for (const auto& [name, values] : more)
    std::ranges::copy(values, std::back_inserter(controls[name]));
}

bool Results::has_findings() const {
  return std::ranges::any_of(rows, [&](const Row& row) { return row.is_finding(settings.strict); });
}

std::string format_results(const Results& results) {
  Results header = results;
  header.rows.clear();
  Json json = format_header(results_format, results_version);
  json.update(Json(header));
  return dump_with_rows(std::move(json), results.rows.size(),
                        [&](std::size_t i) { return Json(results.rows[i]); });
}

Results parse_results(std::string text, Samples samples) {
  return read_stored<Results>(std::move(text), results_format, results_version, samples);
}

}  // namespace oclperf

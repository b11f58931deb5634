#include "harness/results/results.hpp"

#include <nlohmann/json.hpp>

#include "harness/results/json.hpp"
#include "harness/support/errors.hpp"

namespace oclperf {
namespace {

constexpr std::string_view format = "oclperf-results";
constexpr int version = 1;

}  // namespace

std::string format_results(const Results& results) {
  Results header = results;
  header.rows.clear();
  Json json = format_header(format, version);
  json.update(Json(header));
  std::string text = dump(json, 2);
  text.erase(text.rfind(']'));  // reopens "rows", the last key
  const char* separator = "\n    ";
  for (const Row& row : results.rows) {
    text += separator + dump(row);
    separator = ",\n    ";
  }
  return text + "\n  ]\n}\n";
}

Results parse_results(std::string_view text) try {
  const Json json = Json::parse(text);
  require_format(json, format, version);
  return json.get<Results>();
} catch (const Json::exception& error) {
  throw UsageError(std::string("damaged results: ") + error.what());
}

}  // namespace oclperf

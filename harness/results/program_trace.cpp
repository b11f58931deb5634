#include "harness/results/program_trace.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace oclperf {
namespace {

constexpr const char* trace_format = "oclperf-trace";
constexpr int trace_version = 1;

Json costs_json(const SiteCosts& costs) {
  Json json;
  for (const auto& [key, member] : SiteCosts::members) {
    const double value = costs.*member;
    json[key] = std::string_view(key).ends_with("_ms") ? Json(std::round(value * 1e6) / 1e6)
                                                       : Json(std::llround(value));
  }
  return json;
}

SiteCosts costs_in(const Json& json) {
  SiteCosts costs;
  for (const auto& [key, member] : SiteCosts::members)
    costs.*member = std::clamp(json.value(key, 0.0), 0.0, 1e18);
  return costs;
}

Json site_json(const CallSite& site) {
  Json json{{"function", site.function},
            {"file", site.file},
            {"line", site.line},
            {"caller", site.caller}};
  json.update(costs_json(site.total()));
  json.update({{"findings", Json::array()},
               {"costs", Json::object()},
               {"startup", costs_json(site.startup)},
               {"steady", costs_json(site.steady)},
               {"kernels", site.kernels},
               {"error", site.error},
               {"command", site.command}});
  for (const auto& [kind, finding] : site.findings) {
    json["findings"].push_back(kind);
    json["costs"][kind] = {{"times", std::llround(finding.times)}, {"ms", finding.cost_ms}};
  }
  return json;
}

CallSite site_in(const Json& json) {
  CallSite site;
  site.function = json.at("function");
  if (json.contains("file") && !json["file"].is_null()) {
    site.file = json["file"];
    site.line = json.value("line", 0);
  }
  site.caller = json.value("caller", "");
  site.startup = costs_in(json.value("startup", Json::object()));
  site.steady = costs_in(json.contains("steady") ? json["steady"] : json);
  site.kernels = json.value("kernels", site.kernels);
  site.error = json.value("error", "");
  site.command = json.value("command", "");
  for (const std::string& kind : json.value("findings", std::vector<std::string>())) {
    const Json cost = json.value("costs", Json::object()).value(kind, Json::object());
    site.findings[kind] = {cost.value("times", 0.0), cost.value("ms", 0.0)};
  }
  return site;
}

}  // namespace

SiteCosts& SiteCosts::operator+=(const SiteCosts& other) {
  for (const auto& entry : members) this->*entry.second += other.*entry.second;
  return *this;
}

std::string CallSite::place() const {
  if (file.empty()) return caller;
  return fmt::format("{}:{}", std::filesystem::path(file).filename().string(), line);
}

double CallSite::cost_ms() const {
  double most = 0;
  for (const auto& entry : findings) most = std::max(most, entry.second.cost_ms);
  return most;
}

void to_json(Json& json, const ProgramTrace& trace) {
  json = format_header(trace_format, trace_version);
  json.update({{"command", trace.command},
               {"label", trace.label},
               {"date", trace.date},
               {"complete", trace.complete},
               {"exit_code", trace.exit_code},
               {"wall_ms", trace.wall_ms},
               {"notable_bytes", trace.notable_bytes},
               {"devices", trace.devices},
               {"warnings", trace.warnings},
               {"sites", Json::array()}});
  for (const CallSite& site : trace.sites) json["sites"].push_back(site_json(site));
}

bool is_program_trace(std::string_view head) {
  return head.find(fmt::format("\"{}\"", trace_format)) != std::string_view::npos &&
         head.find("\"oclperf-results\"") == std::string_view::npos;
}

ProgramTrace parse_program_trace(const std::string& text) try {
  const Json json = Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
    if (depth > max_nesting) throw UsageError("it is nested too deeply for a trace");
    return true;
  });
  if (json.at("format") != trace_format) throw UsageError("it is no trace");
  if (json.at("version").get<int>() > trace_version)
    throw UsageError("it is from a newer oclperf: update this one");
  ProgramTrace trace;
  trace.command = json.value("command", "");
  trace.label = json.value("label", "");
  trace.date = json.value("date", "");
  trace.complete = json.value("complete", true);
  trace.exit_code = json.value("exit_code", 0);
  trace.wall_ms = json.value("wall_ms", 0.0);
  trace.notable_bytes = json.value("notable_bytes", 65536.0);
  trace.devices = json.value("devices", trace.devices);
  trace.warnings = json.value("warnings", trace.warnings);
  for (const Json& site : json.at("sites").get_ref<const Json::array_t&>())
    trace.sites.push_back(site_in(site));
  return trace;
} catch (const Json::exception& error) {
  throw UsageError(fmt::format("not a whole trace: {}", error.what()));
}

}  // namespace oclperf

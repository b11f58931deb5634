#include "harness/results/facts.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "harness/results/json.hpp"
#include "harness/results/setting_table.hpp"

namespace oclperf {
namespace {

void flatten(const Json& json, const std::string& path, Facts& facts) {
  if (json.is_object()) {
    for (const auto& [key, value] : json.items()) {
      flatten(value, path.empty() ? key : fmt::format("{}.{}", path, key), facts);
    }
  } else if (!json.empty()) {
    std::string text = json.is_string() ? json.get<std::string>() : dump(json);
    if (!text.empty()) facts[path] = std::move(text);
  }
}

}  // namespace

Facts facts_of(const Results& results) {
  Environment environment = results.environment;
  // Where a library lies says nothing; its contents do.
  environment.opencv.libraries.clear();
  for (const auto& [path, hash] : results.environment.opencv.libraries) {
    environment.opencv.libraries[std::filesystem::path(path).filename()] = hash;
  }
  Facts facts;
  flatten(Json(environment), "", facts);
  if (results.imported_from.empty()) {
    facts["kernel_clock"] = results.kernel_clock;
    flatten(Json(results.settings), "settings", facts);
    for_each_setting(results.settings, [&](const auto& /*value*/, const SettingInfo& info) {
      if (!info.compared) facts.erase(fmt::format("settings.{}", info.key));
    });
  } else {
    std::erase_if(facts,
                  [](const auto& fact) { return fact.second == "0" || fact.second == "false"; });
  }
  return facts;
}

RunDifferences run_differences(const Results& first, const Results& part) {
  Facts before = facts_of(first);
  Facts now = facts_of(part);
  const auto differing = [&](const std::vector<std::string>& keys) {
    const auto shown = [](const std::string& value) { return value.empty() ? "none" : value; };
    std::vector<std::string> found;
    for (const std::string& key : keys) {
      if (before[key] == now[key]) continue;
      found.push_back(fmt::format("{} ({}, not {})", key, shown(now[key]), shown(before[key])));
    }
    return found;
  };
  std::vector<std::string> fixed{
      "device.name",           "device.platform",    "device.platform_version",
      "device.driver_version", "device.driver_hash", "kernel_clock"};
  for_each_setting(first.settings, [&](const auto& /*value*/, const SettingInfo& info) {
    if (info.must_match) fixed.push_back(fmt::format("settings.{}", info.key));
  });
  std::vector<std::string> fatal = differing(fixed);
  const std::string& kernels = first.environment.oclperf.kernels_hash;  // older files have none
  const std::string& other_kernels = part.environment.oclperf.kernels_hash;
  if (!kernels.empty() && !other_kernels.empty() && kernels != other_kernels) {
    fatal.emplace_back("the source or the manifest of a kernel");
  }
  return {fatal, differing({"cpu.name", "cpu.threads", "opencv.version", "opencv.blas", "os.kernel",
                            "oclperf.executable_hash"})};
}

}  // namespace oclperf

#include "harness/results/facts.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "harness/results/json.hpp"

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
    flatten(Json(results.settings), "settings", facts);
  } else {
    std::erase_if(facts,
                  [](const auto& fact) { return fact.second == "0" || fact.second == "false"; });
  }
  return facts;
}

Unlikeness unlikeness(const Results& first, const Results& part) {
  Facts before = facts_of(first);
  Facts now = facts_of(part);
  const auto differing = [&](std::initializer_list<const char*> keys) {
    const auto shown = [](const std::string& value) { return value.empty() ? "none" : value; };
    std::vector<std::string> found;
    for (const char* key : keys) {
      if (before[key] == now[key]) continue;
      found.push_back(fmt::format("{} ({}, not {})", key, shown(now[key]), shown(before[key])));
    }
    return found;
  };
  return {
      differing({"device.name", "device.platform", "device.platform_version",
                 "device.driver_version", "device.driver_hash", "settings.image", "settings.seed",
                 "settings.rounds", "settings.iters", "settings.budget_ms", "settings.warmup",
                 "settings.cold", "settings.cold_compile", "settings.cpu_threads",
                 "settings.verify", "settings.streamed", "settings.tuned"}),
      differing({"cpu.name", "cpu.threads", "opencv.version", "opencv.blas", "os.kernel",
                 "oclperf.executable_hash"})};
}

}  // namespace oclperf

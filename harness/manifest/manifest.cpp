#include "harness/manifest/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>

#include "harness/results/json.hpp"
#include "harness/support/files.hpp"
#include "harness/support/spelling.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

constexpr std::size_t max_bytes = 256U << 10;
constexpr std::size_t max_items = 256;

const std::vector<std::string> keys{"case",      "impl",     "source", "kernel", "args",
                                    "global",    "options",  "set",    "local",  "tune",
                                    "tolerance", "requires", "version"};
constexpr std::size_t required_keys = 6;

Json parse_json(std::string_view text) try {
  std::vector<std::set<std::string>> seen;
  const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth >= max_nesting)
      throw UsageError(fmt::format("it nests more than {} levels deep", max_nesting));
    if (event == Json::parse_event_t::object_start) seen.emplace_back();
    if (event == Json::parse_event_t::object_end) seen.pop_back();
    if (event == Json::parse_event_t::key && !seen.back().insert(parsed).second) {
      throw UsageError(fmt::format("the key {} is given twice", dump(parsed)));
    }
    return true;
  };
  return Json::parse(text, watch, /*allow_exceptions=*/true, /*ignore_comments=*/true);
} catch (const Json::exception& error) {
  const std::string_view message = error.what();
  throw UsageError(one_line(message.substr(message.find(']') + 1, 300)));
}

/// Where an expression or an axis's value is due, a bare number will do.
std::string text_of(const Json& json) {
  if (json.is_number()) return dump(json);
  if (!json.is_string())
    throw UsageError(fmt::format("expected text or a number, not {}", json.type_name()));
  const auto text = json.get<std::string>();
  if (text.find('\0') != std::string::npos) throw UsageError("it holds a NUL");
  return trim(text);
}

/// One value stands for a list of one.
std::vector<std::string> list_of(const Json& json, std::size_t most = max_items) {
  if (!json.is_array()) return {text_of(json)};
  if (json.size() > most) throw UsageError(fmt::format("it may have {} items at most", most));
  std::vector<std::string> items(json.size());
  std::transform(json.begin(), json.end(), items.begin(), text_of);
  return items;
}

std::string name_of(const std::string& text, std::string_view also_allowed = "") {
  const auto fits = [&](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' ||
           also_allowed.find(static_cast<char>(c)) != std::string::npos;
  };
  if (text.empty() || text.size() > 64 || !std::ranges::all_of(text, fits) ||
      (text[0] != '_' && std::isalpha(text[0]) == 0)) {
    throw UsageError(
        fmt::format("'{}' is no name: a letter, and then up to 63 letters, digits or _{}",
                    one_line(text.substr(0, 100)), also_allowed));
  }
  return text;
}

const Json& object(const Json& json) {
  if (!json.is_object())
    throw UsageError(fmt::format("expected {{...}}, not {}", json.type_name()));
  if (json.size() > max_items)
    throw UsageError(fmt::format("it may have {} keys at most", max_items));
  return json;
}

/// 16, 16.0 and "16" are all the same.
std::vector<int> candidates_of(const Json& json) {
  std::vector<int> candidates;
  for (const std::string& text : list_of(json)) {
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || value != std::trunc(value) || std::abs(value) > INT_MAX)
      throw UsageError(fmt::format("'{}' is no whole number", one_line(text.substr(0, 100))));
    candidates.push_back(static_cast<int>(value));
  }
  if (candidates.empty()) throw UsageError("expected a list of whole numbers, the default first");
  return candidates;
}

void read_key(const std::string& key, const Json& json, Manifest& manifest) {
  if (key == "case") manifest.case_name = text_of(json);
  if (key == "impl") manifest.impl = name_of(text_of(json), "-");
  if (key == "source") manifest.source = text_of(json);
  if (key == "kernel") manifest.kernel = name_of(text_of(json));
  if (key == "options") manifest.options = join(list_of(json), " ");
  if (key == "args") manifest.args = list_of(json);
  if (key == "global") manifest.global = list_of(json, 3);
  if (key == "local") manifest.local = list_of(json, 3);
  if (key == "requires") manifest.conditions = list_of(json);
  if (key == "version" && json != 1) throw UsageError("this oclperf reads version 1");
  if (key == "tolerance") {
    if (!json.is_number() || json.get<double>() < 0)
      throw UsageError("expected a number from 0 up");
    manifest.tolerance = json.get<double>();
  }
  if (key == "set") {
    for (const auto& [axis, values] : object(json).items())
      manifest.set[axis] = split(join(list_of(values), ","), ',');
  }
  if (key == "tune") {
    for (const auto& [name, values] : object(json).items())
      manifest.tune[name_of(name)] = candidates_of(values);
  }
}

}  // namespace

UsageError Manifest::mistake(const std::string& key, const std::string& cause) const {
  return UsageError(fmt::format("{}: {}{}", file.string(), key.empty() ? "" : key + ": ", cause));
}

Manifest Manifest::read(const std::filesystem::path& path) {
  return parse(read_text(path, max_bytes), path);
}

Manifest Manifest::parse(std::string_view text, const std::filesystem::path& path) {
  Manifest manifest;
  manifest.file = path;
  const Json json = manifest.at("", [&] { return object(parse_json(text)); });
  std::set<std::string> given;
  for (const auto& item : json.items()) {
    const std::string key = lower(trim(item.key()));
    if (std::ranges::count(keys, key) == 0)
      throw manifest.mistake("", unknown_name("key", item.key(), keys));
    if (item.value().is_null()) continue;
    if (!given.insert(key).second) throw manifest.mistake(key, "it is given twice");
    manifest.at(key, [&] { read_key(key, item.value(), manifest); });
  }
  for (std::size_t i = 0; i < required_keys; ++i) {
    if (!given.contains(keys[i])) throw manifest.mistake(keys[i], "this key is missing");
  }
  if (manifest.global.empty()) throw manifest.mistake("global", "expected one to three sizes");
  if (!manifest.local.empty() && manifest.local.size() != manifest.global.size()) {
    throw manifest.mistake("local", fmt::format("it has {} sizes, and global has {}",
                                                manifest.local.size(), manifest.global.size()));
  }
  return manifest;
}

}  // namespace oclperf

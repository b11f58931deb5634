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

const std::vector<std::string> pass_keys{"kernel", "args", "global", "local", "options"};
const std::vector<std::string> keys{
    "case",  "impl", "source",    "kernel",   "args",    "global", "options", "set",
    "local", "tune", "tolerance", "requires", "version", "passes", "buffers", "ignore_rim"};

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
  if (key == "kernel" && json.is_array()) throw UsageError("several kernels go in \"passes\"");
  if (key == "kernel") manifest.kernel = name_of(text_of(json));
  if (key == "options") manifest.options = join(list_of(json), " ");
  if (key == "args") {
    Json args = json;
    if (args.is_array()) std::replace(args.begin(), args.end(), Json(), Json("null"));
    manifest.args = list_of(args);
  }
  if (key == "global") manifest.global = list_of(json, 3);
  if (key == "local") manifest.local = list_of(json, 3);
  if (key == "requires") manifest.conditions = list_of(json);
  if (key == "ignore_rim") manifest.ignore_rim = text_of(json);
  if (key == "buffers") {
    for (const auto& [name, bytes] : object(json).items())
      manifest.buffers[name_of(name)] = text_of(bytes);
  }
  if (key == "passes" && (!json.is_array() || json.empty() || json.size() > max_items)) {
    throw UsageError(fmt::format("expected a list of 1 to {} passes", max_items));
  }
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

/// Returns the keys that were given, in their own spelling, with their values.
std::map<std::string, const Json*> read_keys(const Json& json,
                                             const std::vector<std::string>& known,
                                             Manifest& manifest) {
  std::map<std::string, const Json*> given;
  manifest.at("", [&] { object(json); });
  for (const auto& item : json.items()) {
    const std::string key = lower(trim(item.key()));
    if (std::ranges::count(known, key) == 0)
      throw manifest.mistake("", unknown_name("key", item.key(), known));
    if (item.value().is_null()) continue;
    if (!given.emplace(key, &item.value()).second) throw manifest.mistake(key, "it is given twice");
    manifest.at(key, [&] { read_key(key, item.value(), manifest); });
  }
  return given;
}

void require_keys(const Manifest& manifest, const std::map<std::string, const Json*>& given,
                  std::initializer_list<const char*> required) {
  for (const char* key : required) {
    if (!given.contains(key)) throw manifest.mistake(key, "this key is missing");
  }
}

void require_launch(const Manifest& manifest, const std::map<std::string, const Json*>& given) {
  require_keys(manifest, given, {"kernel", "args", "global"});
  if (manifest.global.empty()) throw manifest.mistake("global", "expected one to three sizes");
  if (!manifest.local.empty() && manifest.local.size() != manifest.global.size()) {
    throw manifest.mistake("local", fmt::format("it has {} sizes, and global has {}",
                                                manifest.local.size(), manifest.global.size()));
  }
}

}  // namespace

UsageError Manifest::mistake(const std::string& key, const std::string& cause) const {
  std::vector<std::string> parts{file.string(), pass_name, key, cause};
  parts.erase(std::remove(parts.begin() + 1, parts.end(), ""), parts.end());
  return UsageError(join(parts, ": "));
}

Manifest Manifest::read(const std::filesystem::path& path) {
  return parse(read_text(path, max_bytes), path);
}

Manifest Manifest::parse(std::string_view text, const std::filesystem::path& path) {
  Manifest manifest;
  manifest.file = path;
  const Json json = manifest.at("", [&] { return parse_json(text); });
  const auto given = read_keys(json, keys, manifest);
  require_keys(manifest, given, {"case", "impl", "source"});
  if (!given.contains("passes")) {
    require_launch(manifest, given);
    return manifest;
  }
  std::vector<Manifest> passes;
  for (const Json& each : *given.at("passes")) {
    Manifest& pass = passes.emplace_back(manifest);
    pass.pass_name = fmt::format("passes[{}]", passes.size() - 1);
    auto own = read_keys(each, pass_keys, pass);
    own.insert(given.begin(), given.end());
    require_launch(pass, own);
  }
  manifest.passes = std::move(passes);
  return manifest;
}

}  // namespace oclperf

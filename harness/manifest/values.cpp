#include "harness/manifest/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/spelling.hpp"
#include "harness/support/text.hpp"

namespace oclperf::manifest_values {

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

std::string text_of(const Json& json) {
  if (json.is_number()) return dump(json);
  if (!json.is_string())
    throw UsageError(fmt::format("expected text or a number, not {}", json.type_name()));
  const auto text = json.get<std::string>();
  if (text.find('\0') != std::string::npos) throw UsageError("it holds a NUL");
  return trim(text);
}

std::vector<std::string> list_of(const Json& json, std::size_t most) {
  if (!json.is_array()) return {text_of(json)};
  if (json.size() > most) throw UsageError(fmt::format("it may have {} items at most", most));
  std::vector<std::string> items(json.size());
  std::transform(json.begin(), json.end(), items.begin(), text_of);
  return items;
}

std::string name_of(const std::string& text, std::string_view also_allowed) {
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

void for_each_key(const Json& json, const std::vector<std::string>& known,
                  const std::function<void(const std::string&, const Json&)>& read) {
  std::set<std::string> seen;
  for (const auto& item : object(json).items()) {
    const std::string key = lower(trim(item.key()));
    if (std::ranges::count(known, key) == 0)
      throw UsageError(unknown_name("key", item.key(), known));
    if (item.value().is_null()) continue;
    try {
      if (!seen.insert(key).second) throw UsageError("it is given twice");
      read(key, item.value());
    } catch (const UsageError& error) {
      throw UsageError(key + ": " + error.what());
    }
  }
}

}  // namespace oclperf::manifest_values

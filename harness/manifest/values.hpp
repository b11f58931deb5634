// Reads the values of a manifest's JSON as people type them. Each function throws UsageError.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/results/json.hpp"

namespace oclperf::manifest_values {

inline constexpr std::size_t max_items = 256;

/// It may have comments, and no key twice.
Json parse_json(std::string_view text);

/// Where an expression or an axis's value is due, a bare number will do.
std::string text_of(const Json& json);

/// One value stands for a list of one.
std::vector<std::string> list_of(const Json& json, std::size_t most = max_items);

std::string name_of(const std::string& text, std::string_view also_allowed = "");

/// `json`, if it is an object.
const Json& object(const Json& json);

/// Whole numbers: 16, 16.0 and "16" are all the same.
std::vector<int> candidates_of(const Json& json);

/// Calls `read` with each key of an object, in lower case, and its value. Nulls are left out.
void for_each_key(const Json& json, const std::vector<std::string>& known,
                  const std::function<void(const std::string&, const Json&)>& read);

}  // namespace oclperf::manifest_values

#include "reports/row_filter.hpp"

#include <algorithm>
#include <set>

#include "harness/support/text.hpp"

namespace oclperf::reports {
namespace {

Pattern any_pattern_of(const char* flag, const std::vector<std::string>& texts,
                       const std::vector<std::string>& ids) {
  std::set<std::string> cases;
  std::vector<Pattern> patterns;
  const auto case_of = [](const std::string& id) { return lower(id.substr(0, id.find('/'))); };
  for (const std::string& text : texts) {
    if (std::ranges::find(ids, lower(text), case_of) != ids.end()) {
      cases.insert(lower(text));
    } else {
      patterns.push_back(compile_pattern(text));
      if (std::ranges::none_of(ids, patterns.back())) warn_of_idle_pattern(flag, text);
    }
  }
  return [=](const std::string& id) {
    return cases.contains(case_of(id)) ||
           std::ranges::any_of(patterns, [&](const Pattern& pattern) { return pattern(id); });
  };
}

}  // namespace

Pattern row_filter(const std::vector<std::string>& filters,
                   const std::vector<std::string>& excludes, const std::vector<std::string>& ids) {
  return [all = filters.empty(), wanted = any_pattern_of("-f", filters, ids),
          unwanted = any_pattern_of("--exclude", excludes, ids)](const std::string& id) {
    return (all || wanted(id)) && !unwanted(id);
  };
}

}  // namespace oclperf::reports

#include "reports/compare/differences.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "harness/results/facts.hpp"
#include "harness/support/text.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// A driver for the CPU names its device as it likes, and PoCL differently in each version.
bool is_the_processor(const Environment& environment) {
  return environment.device.type == "cpu" && !environment.cpu.name.empty() &&
         environment.device.name.ends_with(environment.cpu.name);
}

/// Mesa ends a name with what an update changes: `(radeonsi, navi21, LLVM 15.0.6,
/// DRM 3.49, 6.1.0-13)`. Of that, only the chip names the card.
std::string card_name(const std::string& name) {
  const std::size_t open = name.rfind('(');
  const auto lists = [&](const char* part) { return name.find(part, open) != std::string::npos; };
  if (open == std::string::npos || !name.ends_with(')') || (!lists("LLVM ") && !lists("DRM ")))
    return name;
  std::string card = name.substr(0, open);
  for (const std::string& part : split(name.substr(open + 1, name.size() - open - 2), ',')) {
    if (part.starts_with("LLVM") || part.starts_with("DRM") || part == "ACO") break;
    if (part != "radeonsi") card += part;
  }
  return card;
}

bool has_other_inputs(const Pair& pair) {
  return pair.on_both_sides() && std::ranges::any_of(pair.olds, [&](const Found& old) {
           const std::string& fresh = pair.fresh.row->fingerprint;
           return !fresh.empty() && !old.row->fingerprint.empty() && old.row->fingerprint != fresh;
         });
}

}  // namespace

bool same_device(const Environment& a, const Environment& b) {
  if (a.device.name.empty() || b.device.name.empty()) return true;
  if (is_the_processor(a) && is_the_processor(b)) return a.cpu.name == b.cpu.name;
  return same_ignoring_case(card_name(one_line(a.device.name)), card_name(one_line(b.device.name)));
}

std::string describe_run(const NamedRun& run) {
  const Results& results = run.results;
  const DeviceInfo& device = results.environment.device;
  std::vector<std::string> parts{results.label, results.date, device.name};
  if (!device.driver_version.empty()) parts.push_back("driver " + device.driver_version);
  if (!device.type.empty() && !device.is_gpu()) parts.emplace_back("no GPU was measured");
  parts.push_back(results.imported_from);
  std::erase(parts, "");
  return one_line(parts.empty() ? run.name : fmt::format("{}: {}", run.name, join(parts, ", ")));
}

std::vector<std::string> find_mismatches(std::span<const NamedRun> old_runs,
                                         const NamedRun& new_run) {
  std::vector<std::string> mismatches;
  const NamedRun* named = &new_run;
  const auto inspect = [&](const NamedRun& run) {
    if (!run.results.complete) mismatches.push_back(run.name + " is an incomplete run");
    if (named->results.environment.device.name.empty()) named = &run;
    if (same_device(run.results.environment, named->results.environment)) return;
    mismatches.push_back(fmt::format("the devices differ: {} in {}, and {} in {}",
                                     run.results.environment.device.name, run.name,
                                     named->results.environment.device.name, named->name));
  };
  inspect(new_run);
  std::ranges::for_each(old_runs, inspect);
  return mismatches;
}

std::vector<Difference> find_differences(std::span<const NamedRun> old_runs,
                                         const NamedRun& new_run, std::span<const Pair> pairs) {
  Facts fresh = facts_of(new_run.results);
  std::map<std::string, std::set<std::string>> old_values;
  for (const NamedRun& run : old_runs) {
    Facts old = facts_of(run.results);
    const bool whole = run.results.imported_from.empty() && new_run.results.imported_from.empty();
    for (const auto& fact : fresh) old.try_emplace(fact.first);
    for (const auto& [what, value] : old) {
      if (value == fresh[what] || (!whole && (value.empty() || fresh[what].empty()))) continue;
      old_values[what].insert(value.empty() ? "(none)" : value);
    }
  }
  std::vector<Difference> differences;
  differences.reserve(old_values.size() + 1);
  for (const auto& [what, values] : old_values) {
    differences.push_back({what, join({values.begin(), values.end()}, " or "),
                           fresh[what].empty() ? "(none)" : fresh[what]});
  }
  std::stable_partition(differences.begin(), differences.end(),
                        [](const Difference& each) { return each.what.starts_with("device."); });
  if (const auto rows = std::ranges::count_if(pairs, has_other_inputs); rows > 0) {
    differences.push_back({"inputs", "as before", "other contents in " + counted(rows, "row")});
  }
  return differences;
}

}  // namespace oclperf::reports

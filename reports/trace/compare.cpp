#include "reports/trace/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "harness/stats/change.hpp"
#include "reports/markup.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// A function's sites in one file. Lines and addresses move with every edit, so they are no part of
/// what matches.
struct SiteGroup {
  /// For each kind of problem, the places that have it: the most that one trace had.
  std::map<std::string, std::multiset<std::string>> places;
  std::vector<double> kernel_ms_a_launch;  ///< in the steady state, for each trace
  std::set<std::string> kernels;
  std::string first_place;
};

using SiteGroups = std::map<std::pair<std::string, std::string>, SiteGroup>;

SiteGroups groups_of(std::span<const ProgramTrace> traces) {
  SiteGroups groups;
  for (const ProgramTrace& trace : traces) {
    std::map<SiteGroup*, SiteCosts> steady;
    std::map<std::pair<SiteGroup*, std::string>, std::multiset<std::string>> places;
    for (const CallSite& site : trace.sites) {
      SiteGroup& group = groups[{site.function, std::filesystem::path(site.file).filename()}];
      if (group.first_place.empty()) group.first_place = site.place();
      group.kernels.insert(site.kernels.begin(), site.kernels.end());
      steady[&group] += site.steady;
      for (const auto& entry : site.findings) places[{&group, entry.first}].insert(site.place());
      const bool told = site.findings.contains(trace_findings::fallback) ||
                        site.findings.contains(trace_findings::hidden_transfer);
      if (!told && site.steady.calls > 0 &&
          site.steady.moved_bytes() >= site.steady.calls * trace.notable_bytes)
        places[{&group, "transfer"}].insert(site.place());
    }
    for (const auto& [key, found] : places) {
      auto& most = key.first->places[key.second];
      if (found.size() > most.size()) most = found;
    }
    for (const auto& [group, costs] : steady) {
      if (costs.launches > 0 && costs.kernel_ms > 0)
        group->kernel_ms_a_launch.push_back(costs.kernel_ms / costs.launches);
    }
  }
  return groups;
}

/// The problems that `group` has at more places than `other`.
void add_surplus(const std::string& function, const SiteGroup& group, SiteGroup other, bool is_new,
                 std::vector<SiteChange>& changes) {
  for (const auto& [kind, places] : group.places) {
    const auto& others = other.places[kind];
    if (places.size() <= others.size()) continue;
    std::vector<std::string> differing;
    std::ranges::set_difference(places, others, std::back_inserter(differing));
    // A call that left the CPU and still moves its data has not got worse.
    const bool eased =
        kind == trace_findings::hidden_transfer &&
        other.places[trace_findings::fallback].size() >= places.size() - others.size() &&
        !group.places.contains(trace_findings::fallback);
    const bool gates = kind != trace_findings::allocates && kind != trace_findings::stall && !eased;
    changes.push_back({function, some_of(differing), is_new ? kind : "fixed", is_new && gates,
                       is_new ? "new: " + kind : "gone: " + kind});
  }
}

/// One new trace is held against the spread of the old ones.
std::optional<stats::Change> change_of(const std::vector<double>& old_ms,
                                       const std::vector<double>& new_ms) {
  if (old_ms.size() < 2 || new_ms.empty()) return std::nullopt;
  const stats::Series old_series{old_ms, 0};
  if (new_ms.size() > 1) return stats::welch(std::span(&old_series, 1), {new_ms, 0});
  const stats::LogMean old = stats::log_mean(old_series);
  return stats::Change{std::log(new_ms[0]) - old.mean, std::sqrt(old.variance * (old.count + 1)),
                       old.count - 1};
}

}  // namespace

TraceComparison compare_traces(std::span<const ProgramTrace> old_traces,
                               std::span<const ProgramTrace> new_traces, double threshold_percent) {
  SiteGroups before = groups_of(old_traces);
  SiteGroups after = groups_of(new_traces);
  TraceComparison comparison;
  const auto launches = [](const ProgramTrace& trace) {
    return std::ranges::any_of(trace.sites,
                               [](const CallSite& site) { return site.total().launches > 0; });
  };
  if (std::ranges::any_of(old_traces, launches) && !std::ranges::all_of(new_traces, launches))
    comparison.changes.push_back(
        {"the program", "all", trace_findings::fallback, true, "it launches no kernel any more"});

  const double factor = 1 + threshold_percent / 100;
  std::vector<SiteChange> timed;
  std::vector<double> p_values;
  for (const auto& [key, group] : before)
    add_surplus(key.first, group, after[key], false, comparison.changes);
  for (const auto& [key, group] : after) {
    const SiteGroup& old = before[key];
    add_surplus(key.first, group, old, true, comparison.changes);
    const auto change = change_of(old.kernel_ms_a_launch, group.kernel_ms_a_launch);
    if (!change || old.kernels != group.kernels) continue;
    p_values.push_back(change->p_above(factor));
    timed.push_back(
        {key.first, group.first_place, "slower", true,
         fmt::format("a launch takes {}x as long (90%: {}-{})",
                     ratio_digits(std::exp(change->log_ratio)),
                     ratio_digits(change->quantile(0.05)), ratio_digits(change->quantile(0.95)))});
  }
  const std::vector<bool> slower = stats::holm(p_values, 0.01);
  for (std::size_t i = 0; i < timed.size(); ++i) {
    if (slower[i]) comparison.changes.push_back(timed[i]);
  }
  comparison.notes.push_back(
      old_traces.size() < 2
          ? "Kernel times were not compared: that needs two old traces or more."
          : fmt::format("Kernel times were compared for {}.", counted(timed.size(), "function")));
  std::ranges::stable_sort(comparison.changes, std::greater(), &SiteChange::fails);
  return comparison;
}

std::string format_trace_comparison(const TraceComparison& comparison, const std::string& format,
                                    Decimal decimal) {
  const auto line_of = [&](const SiteChange& each) {
    CsvLine line(decimal);
    line.text("function", each.function);
    line.text("place", each.place);
    line.text("change", each.change);
    line.flag("fails", each.fails);
    line.text("text", each.text);
    return line;
  };
  Json json = format_header("oclperf-trace-comparison", 1);
  json.update(
      {{"passes", comparison.passes()}, {"notes", comparison.notes}, {"changes", Json::array()}});
  std::string text = format == "csv" ? line_of({}).header() : "";
  for (const SiteChange& each : comparison.changes) {
    json["changes"].push_back({{"function", each.function},
                               {"place", each.place},
                               {"change", each.change},
                               {"fails", each.fails},
                               {"text", each.text}});
    const std::string sentence = fmt::format("{} at {}: {}", each.function, each.place, each.text);
    text += format == "csv" ? line_of(each).cells()
            : format == "md"
                ? fmt::format("- {}{}\n", each.fails ? "**fails** " : "", markdown_text(sentence))
                : wrapped(each.fails ? "fails  " : "       ", sentence);
  }
  if (format == "json") return dump(json, 2) + '\n';
  if (format == "csv") return text;
  for (const std::string& note : comparison.notes)
    text += (text.empty() ? "" : "\n") + wrapped("", note);
  return text + (comparison.passes()
                     ? "PASS: no new fallback or transfer, and no kernel was shown to be slower\n"
                     : fmt::format("FAIL: {}\n", counted(std::ranges::count_if(comparison.changes,
                                                                               &SiteChange::fails),
                                                         "change")));
}

}  // namespace oclperf::reports

#include "reports/trace/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/support/text.hpp"
#include "reports/html/page.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::string bytes_text(double bytes) { return format_bytes(static_cast<std::uint64_t>(bytes)); }

std::string costs_text(const SiteCosts& costs) {
  const std::string compiles =
      costs.compiles == 0
          ? ""
          : fmt::format(", {} in {} ms",
                        counted(static_cast<std::size_t>(costs.compiles), "compile"),
                        three_digits(costs.compile_ms));
  return fmt::format("{:.0f} launches in {} ms, {} up, {} down, {} ms of waiting, {}{}",
                     costs.launches, three_digits(costs.kernel_ms), bytes_text(costs.upload_bytes),
                     bytes_text(costs.download_bytes), three_digits(costs.wait_ms),
                     counted(static_cast<std::size_t>(costs.allocations), "allocation"), compiles);
}

std::vector<std::pair<std::string, std::string>> trace_facts(const ProgramTrace& trace) {
  std::vector<std::pair<std::string, std::string>> facts{
      {"Program", fmt::format("{:.150}: exit code {} after {} s", trace.command, trace.exit_code,
                              three_digits(trace.wall_ms / 1000))}};
  if (!trace.devices.empty())
    facts.emplace_back("Device", fmt::format("{}", fmt::join(trace.devices, ", ")));
  SiteCosts startup;
  SiteCosts steady;
  for (const CallSite& site : trace.sites) {
    startup += site.startup;
    steady += site.steady;
  }
  if (!trace.sites.empty())
    facts.insert(facts.end(), {{"Start-up", costs_text(startup)}, {"Steady", costs_text(steady)}});
  for (const std::string& warning : trace.warnings) facts.emplace_back("Warning", warning);
  return facts;
}

std::string busiest_sites(const ProgramTrace& trace, std::size_t most) {
  std::vector<const CallSite*> sites;
  for (const CallSite& site : trace.sites) sites.push_back(&site);
  std::ranges::stable_sort(sites, std::greater(), [](const CallSite* site) {
    return site->total().kernel_ms + site->steady.wait_ms;
  });
  sites.resize(std::min(sites.size(), most));
  constexpr std::string_view layout = "{:<26.26} {:<22.22}{:>7}{:>9}{:>10}{:>13}{:>10}\n";
  std::string text = fmt::format(layout, "The busiest sites", "at", "calls", "launches",
                                 "kernel ms", "moved", "wait ms");
  for (const CallSite* site : sites) {
    const SiteCosts total = site->total();
    text += fmt::format(layout, one_line(site->function), one_line(site->place()),
                        std::llround(total.calls), std::llround(total.launches),
                        three_digits(total.kernel_ms), bytes_text(total.moved_bytes()),
                        three_digits(total.wait_ms));
  }
  return text;
}

}  // namespace

std::string trace_console(const ProgramTrace& trace) {
  std::string text;
  for (const auto& [title, fact] : trace_facts(trace))
    text += wrapped(fmt::format("{:<9}", title), fact);
  if (trace.sites.empty()) return text;
  const std::vector<TraceAdvice> advice = advice_on(trace);
  text += advice.empty() ? "\nNo finding.\n" : "\nWhat to do, dearest first\n";
  for (std::size_t i = 0; i < advice.size(); ++i) {
    const TraceAdvice& each = advice[i];
    const std::string item =
        wrapped("  ", each.what, 2) + wrapped("    ", each.remedy) +
        (each.site->command.empty() ? "" : wrapped("    Measure it: ", each.site->command));
    if (std::ranges::count(text + item, '\n') > 30) {
      text += fmt::format("  and {} more, on the page\n", advice.size() - i);
      break;
    }
    text += item;
  }
  return text + '\n' + busiest_sites(trace, 5);
}

std::string trace_csv(const ProgramTrace& trace, Decimal decimal) {
  const auto line_of = [&](const CallSite& site) {
    CsvLine line(decimal);
    line.text("label", trace.label);
    line.text("function", site.function);
    line.text("file", site.file);
    line.count("line", site.line > 0 ? std::optional<std::uint64_t>(site.line) : std::nullopt);
    line.text("caller", site.caller);
    for (const auto& [prefix, costs] : {std::pair("", site.total()), {"steady_", site.steady}}) {
      for (const auto& [key, member] : SiteCosts::members) {
        const std::string column = std::string(prefix) + key;
        column.ends_with("_ms") ? line.number(column, costs.*member)
                                : line.count(column, std::llround(costs.*member));
      }
    }
    std::vector<std::string> kinds;
    for (const auto& entry : site.findings) kinds.push_back(entry.first);
    line.text("findings", join(kinds, " "));
    line.number("cost_ms", site.cost_ms());
    line.text("error", site.error);
    return line;
  };
  std::string text = line_of({}).header();
  for (const CallSite& site : trace.sites) text += line_of(site).cells();
  return text;
}

std::string trace_page(const ProgramTrace& trace) {
  Json data = trace;
  data["facts"] = Json::array();
  for (const auto& [title, fact] : trace_facts(trace))
    data["facts"].push_back(Json::array({title, fact}));
  for (std::size_t i = 0; i < trace.sites.size(); ++i)
    data["sites"][i]["id"] = trace.sites[i].function + " at " + trace.sites[i].place();
  data["advice"] = Json::array();
  for (const TraceAdvice& each : advice_on(trace)) {
    data["advice"].push_back({{"kind", each.kind},
                              {"what", each.what},
                              {"remedy", each.remedy},
                              {"command", each.site->command}});
  }
  return page_with("oclperf trace", data, {embedded::trace_js});
}

}  // namespace oclperf::reports

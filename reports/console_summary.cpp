// The summary for a terminal, 100 columns wide.

#include <fmt/core.h>

#include <algorithm>

#include "harness/results/phases.hpp"
#include "harness/support/text.hpp"
#include "reports/console.hpp"
#include "reports/summary.hpp"
#include "reports/summary/overview.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::string speedup_line(const std::string& title, const SpeedupSummary& summary) {
  if (summary.rows == 0) return {};
  return fmt::format("  {:<32.32}{:>5}{:>15}x{:>13}{:>10}{:>13}\n", title, summary.rows,
                     three_digits(summary.geometric_mean), summary.above, summary.between,
                     summary.below);
}

std::string speedups(const Results& results) {
  std::vector<std::string> impls;
  for (const Row& row : results.rows) {
    if (std::ranges::count(impls, row.impl) == 0) impls.push_back(row.impl);
  }
  std::string lines;
  for (const PhaseInfo& info : phase_table()) {
    if (*info.headline == 0) continue;
    const std::string key = info.key;
    lines += speedup_line(fmt::format("{} ({})", info.headline, info.label),
                          summarise_speedups(results, key));
    if (impls.size() == 1) continue;
    for (const std::string& impl : impls) {
      lines += speedup_line("  " + one_line(impl), summarise_speedups(results, key, impl));
    }
  }
  if (lines.empty()) return {};
  return fmt::format("\n{:<34}{:>5}{:>16}{:>13}{:>10}{:>13}\n{}", "Speedup over the CPU", "rows",
                     "geometric mean", fmt::format("above {:g}x", results.settings.xtop), "between",
                     fmt::format("below {:g}x", results.settings.xbottom), lines);
}

std::string family_speedups(const Results& results) {
  std::string lines;
  const auto families = summarise_families(results, phase::gpu);
  for (const auto& [family, summary] : families) lines += speedup_line(one_line(family), summary);
  return families.size() < 2 ? "" : "By family, on the device (gpu)\n" + lines;
}

std::string section(const std::string& title, const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += wrapped("  ", item, 2);
  return text.empty() ? text : '\n' + title + '\n' + text;
}

std::string payoff_lines(const Payoff& payoff) {
  const std::string subject = one_line(payoff.case_name + " (" + payoff.impl + ")");
  const auto& calls = payoff.calls_to_repay;
  const std::string repay = !calls ? ""
                            : calls->least == calls->most
                                ? std::to_string(calls->most)
                                : fmt::format("{}-{}", calls->least, calls->most);
  const std::string sizes = one_line(payoff.sizes);
  const bool fits = subject.size() <= 29 && sizes.size() <= 27;
  std::string text = fits ? "" : wrapped("  ", subject + " " + sizes, 2);
  text +=
      "  " + fmt::format("{:<30}{:<27}{:>14}{:>14}{:>8}{}", fits ? subject : "", fits ? sizes : "",
                         factor_text(payoff.speedup),
                         payoff.total_speedup ? factor_text(*payoff.total_speedup) : "-", repay,
                         std::string(payoff.pays_pinned ? " *" : "") + (payoff.mapped ? " m" : ""));
  text.erase(text.find_last_not_of(' ') + 1);
  const bool says_more = !payoff.variants.empty() && payoff.variants != payoff.measured_types;
  const std::string scope = scope_of(payoff) + (says_more ? ": " + some_of(payoff.variants) : "");
  return text + '\n' +
         (scope.empty()
              ? ""
              : wrapped("    ", "for " + scope + (payoff.idle_cores > 0 ? "; one CPU core" : "")));
}

std::string payoff_tables(const std::vector<Payoff>& payoffs, Paint paint) {
  std::string text;
  for (const auto& [pays, title, tone] :
       {std::tuple(Pays::with_transfers, "Pays with transfers", Tone::good),
        {Pays::on_resident_data, "Pays only on resident data", Tone::doubtful},
        {Pays::never, "Never pays", Tone::heading}}) {
    std::string lines;
    for (const Payoff& payoff : payoffs) {
      if (payoff.pays == pays) lines += payoff_lines(payoff);
    }
    if (lines.empty()) continue;
    text += fmt::format("\n{}{:<27}{:>14}{:>14}{}\n{}", paint(tone, fmt::format("{:<32}", title)),
                        "measured sizes", "resident", "transfers",
                        pays == Pays::on_resident_data ? "   calls" : "", lines);
  }
  if (text.empty()) return text;
  return text + '\n' +
         wrapped("",
                 "Each speedup is at the largest of its sizes. calls: so many in a row repay one "
                 "upload and download. "
                 "*: with pinned memory, one call pays." +
                     std::string(
                         std::ranges::any_of(payoffs, &Payoff::mapped)
                             ? " m: the transfers are mappings, which beat copies on this device."
                             : ""));
}

}  // namespace

std::string format_summary(const Results& results, Paint paint) {
  const Overview overview = overview_of(results);
  return section(paint(Tone::bad, "Wrong, or not done on the device"), overview.problems) +
         payoff_tables(overview.payoffs, paint) + speedups(results) + family_speedups(results) +
         section(paint(Tone::heading, "The fastest way, by gpu time"), overview.winners) +
         section(paint(Tone::heading, "Advice"), overview.advice) + '\n' +
         wrapped("", overview.tally);
}

}  // namespace oclperf::reports

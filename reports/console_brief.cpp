// A run on one screen of a terminal, 100 columns wide.

#include <fmt/core.h>

#include <algorithm>

#include "harness/support/text.hpp"
#include "reports/console.hpp"
#include "reports/summary.hpp"
#include "reports/summary/groups.hpp"
#include "reports/summary/overview.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

std::size_t lines_in(const std::string& text) { return std::ranges::count(text, '\n'); }

/// The first lines of a wrapped text.
std::string clipped(const std::string& text, std::size_t most_lines) {
  if (lines_in(text) <= most_lines) return text;
  std::size_t end = 0;
  for (std::size_t line = 0; line < most_lines; ++line) end = text.find('\n', end) + 1;
  return valid_utf8(text.substr(0, text.rfind(' ', end - 4))) + " ..\n";
}

/// As many of `items` as fit, and how many are left out.
std::string first_items(const std::vector<std::string>& items, std::size_t most_lines) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::size_t reserve = i + 1 < items.size() ? 1 : 0;
    if (lines_in(text) + lines_in(items[i]) + reserve > most_lines)
      return text + fmt::format("  and {} more\n", items.size() - i);
    text += items[i];
  }
  return text;
}

std::string brief_section(const std::string& title, std::vector<std::string> items,
                          std::size_t most_lines) {
  if (items.empty()) return {};
  for (std::string& item : items) item = clipped(wrapped("  ", item, 2), items.size() > 2 ? 2 : 3);
  return '\n' + title + '\n' + first_items(items, most_lines - 2);
}

std::string brief_setting(const Results& results, std::size_t most_lines, Paint paint) {
  std::vector<Fact> facts = describe_setting(results);
  std::erase_if(facts,
                [](const Fact& fact) { return fact.first == "Limits" || fact.first == "Run"; });
  const auto is_plain = [](const Fact& fact) {
    return fact.first != "Note" && fact.first != "Warning";
  };
  std::stable_partition(facts.begin(), facts.end(),
                        [](const Fact& fact) { return fact.first != "Note"; });
  std::vector<std::string> items;
  for (const Fact& fact : facts) {
    const std::string lead = fmt::format("{:<9}", fact.first);
    const std::string text = clipped(wrapped(lead, fact.second), is_plain(fact) ? 1 : 2);
    items.push_back(paint(fact.first == "Warning" ? Tone::doubtful : Tone::plain, lead) +
                    text.substr(lead.size()));
  }
  return first_items(items, most_lines);
}

std::string speedup_row(const Row& row) {
  const auto ms = [&](const char* key) {
    return row.median_ms(key) ? three_digits(*row.median_ms(key)) : "-";
  };
  const auto ratio = [&](const char* key) {
    return row.speedup(key) ? ratio_digits(*row.speedup(key)) + "x" : "-";
  };
  std::string name =
      one_line(fmt::format("{} {} {}", case_and_impl(row), row.param("size"), variant_of(row)));
  if (name.size() > 56) name = valid_utf8(name.substr(0, 54)) + "..";
  return fmt::format("  {:<56}{:>10}{:>10}{:>10}{:>11}\n", name, ms(phase::cpu), ms(phase::gpu),
                     ratio(phase::gpu), ratio(phase::gpu_total));
}

/// The first of each case, unless there is room for all.
Rows picked(Rows rows, std::size_t most) {
  if (rows.size() <= most) return rows;
  const auto by_case = grouped(rows, std::mem_fn(&Row::case_name));
  if (by_case.size() >= most) {
    for (std::size_t i = 0; i < most; ++i) rows[i] = by_case[i].front();
  }
  rows.resize(most);
  return rows;
}

std::string gains_and_losses(const Results& results, std::size_t most_lines, Paint paint) {
  Rows rows = rows_where(
      results, [](const Row& row) { return row.counts_in_summary() && row.speedup(phase::gpu); });
  std::ranges::stable_sort(rows, std::greater(),
                           [](const Row* row) { return *row->speedup(phase::gpu); });
  const auto first_loss =
      std::ranges::find_if(rows, [](const Row* row) { return *row->speedup(phase::gpu) <= 1; });
  const Rows gains(rows.begin(), first_loss);
  const Rows losses(rows.rbegin(), std::make_reverse_iterator(first_loss));
  const std::size_t room = most_lines - 3;
  const std::size_t for_gains = std::min(gains.size(), room - std::min(losses.size(), room / 2));
  std::string text;
  for (const auto& [title, tone, all, most] :
       {std::tuple("gains", Tone::good, &gains, for_gains),
        {"losses", Tone::doubtful, &losses, room - for_gains}}) {
    const Rows shown = picked(*all, most);
    if (shown.empty()) continue;
    const std::string heading =
        fmt::format("Largest {} over the CPU ({} of {})", title, shown.size(), all->size());
    text += text.empty() ? fmt::format("\n{}{:>10}{:>10}{:>10}{:>11}\n",
                                       paint(tone, fmt::format("{:<58}", heading)), "cpu, ms",
                                       "gpu, ms", "resident", "transfers")
                         : paint(tone, heading) + '\n';
    for (const Row* row : shown) text += speedup_row(*row);
  }
  return text;
}

std::string brief_tally(const Results& results, const Overview& overview) {
  std::string text = overview.tally;
  const SpeedupSummary resident = summarise_speedups(results, phase::gpu);
  const SpeedupSummary moved = summarise_speedups(results, phase::gpu_total);
  if (resident.rows > 0)
    text += fmt::format(". Mean speedup: {}x resident", ratio_digits(resident.geometric_mean));
  if (resident.rows > 0 && moved.rows > 0)
    text += fmt::format(", {}x with transfers", ratio_digits(moved.geometric_mean));
  return '\n' + wrapped("", text);
}

}  // namespace

std::string format_brief(const Results& results, std::size_t most_lines, Paint paint) {
  const Overview overview = overview_of(results);
  const std::string tally = brief_tally(results, overview);
  const std::string advice = brief_section(paint(Tone::heading, "Advice"), overview.advice,
                                           std::max<std::size_t>(most_lines / 5, 3));
  std::string text = brief_setting(results, most_lines / 4, paint);
  const auto room = [&] {
    return most_lines - lines_in(text) - lines_in(advice) - lines_in(tally);
  };
  const std::size_t for_rows =
      overview.payoffs.empty() ? 0 : std::max<std::size_t>(most_lines / 4, 5);
  text += brief_section(paint(Tone::bad, "Wrong, or not done on the device"), overview.problems,
                        room() - for_rows);
  if (for_rows > 0) text += gains_and_losses(results, room(), paint);
  return text + advice + tally;
}

}  // namespace oclperf::reports

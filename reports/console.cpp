#include "reports/console.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/results/phases.hpp"
#include "harness/support/text.hpp"
#include "reports/chain.hpp"
#include "reports/summary/overview.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

constexpr const char* note_indent = "      ";

constexpr const char* verify_heading =
    "  impl       status      check            error  tolerance\n";
constexpr std::size_t cell_width = 9;

bool has_time_column(const PhaseInfo& info) { return *info.legend != 0; }
bool has_speedup_column(const PhaseInfo& info) { return *info.headline != 0; }

std::string timed_heading() {
  std::string times;
  std::string speedups;
  for (const PhaseInfo& info : phase_table()) {
    const std::string label = fmt::format("{:>{}}", info.label, cell_width);
    if (has_time_column(info)) times += label;
    if (has_speedup_column(info)) speedups += label;
  }
  return fmt::format("{:24} {:-^{}} {:-^{}}\n  impl       status     {}{}\n", "", " time, ms ",
                     times.size() - 1, " speedup ", speedups.size() - 1, times, speedups);
}

std::string legend() {
  std::string text;
  for (const PhaseInfo& info : phase_table()) {
    if (has_time_column(info)) text += fmt::format("{}: {} ", info.label, info.legend);
  }
  return text +
         "A speedup above 1 means that the device is faster than the processor. `opencv` is "
         "OpenCV's own OpenCL code, `native` is ours.";
}

std::string preamble(const Results& results) {
  std::string text;
  for (const auto& [title, fact] : describe_setting(results))
    text += wrapped(fmt::format("{:<9}", title), fact);
  return text;
}

std::string cell(std::optional<double> value, const char* unit = "") {
  return fmt::format("{:>{}}", value ? three_digits(*value) + unit : "-", cell_width);
}

std::string figures(const Row& row, bool verify) {
  if (verify) {
    if (!row.accuracy) return {};
    return fmt::format(" {:<11}{:>11.3g}{:>11.3g}",
                       one_line(row.accuracy->comparator).substr(0, 11), row.accuracy->error,
                       row.accuracy->tolerance);
  }
  std::string times;
  std::string speedups;
  for (const PhaseInfo& info : phase_table()) {
    if (has_time_column(info)) times += cell(row.median_ms(info.key));
    if (has_speedup_column(info)) speedups += cell(row.speedup(info.key), "x");
  }
  return times + speedups;
}

/// Of the phases that have no column.
std::string phase_notes(const Row& row) {
  std::string text;
  for (const PhaseInfo& info : phase_table()) {
    const double ms = row.median_ms(info.key).value_or(0);
    if (has_time_column(info) || ms <= 0) continue;
    std::string note = fmt::format("{}: {} ms", info.label, three_digits(ms));
    if (info.rate == PhaseInfo::Rate::always)
      note += fmt::format(" a frame, {:.0f} frames a second", 1000 / ms);
    text += wrapped(note_indent, note);
  }
  return text;
}

std::string limit_note(const Row& row, const Settings& settings) {
  const auto rate = row.gigabytes_per_second();
  if (!rate || !row.limit) return {};
  std::string text = three_digits(*rate) + " GB/s";
  if (const auto share = row.share_of_limit()) {
    text += fmt::format(", {:.0f}% of the {} limit", 100 * *share, row.limit->bound);
  }
  if (row.limit->fits_cache && !settings.cold) text += "; the data fits the cache: see --cold";
  return wrapped(note_indent, text);
}

std::string notes(const Row& row, const Results& results, const std::string& program) {
  if (row.status != Status::ok) {
    std::string text = wrapped(note_indent, (row.known ? "known: " : "") + failure_message(row));
    if (row.status >= Status::inaccurate && results.imported_from.empty()) {
      std::vector<std::string> parts =
          repeat_parts(row, results.settings, program_of(results, program));
      for (std::string& part : parts)
        std::ranges::replace_if(
            part, [](unsigned char c) { return c < ' '; }, '?');
      text += wrapped_command(fmt::format("{}repeat: ", note_indent), parts);
    }
    return text;
  }
  std::string text = limit_note(row, results.settings);
  if (!row.tuning.empty()) text += wrapped(note_indent, "tuned: " + oclperf::describe(row.tuning));
  text += phase_notes(row);
  if (const std::string energy = describe_energy(row); !energy.empty())
    text += wrapped(note_indent, energy);
  if (const std::string caveats = caveats_of(row); !caveats.empty())
    text += wrapped(note_indent, caveats);
  if (row.host_work) {
    text += wrapped(note_indent, fmt::format("{}: {}", host_work_name, host_work_meaning));
  }
  if (row.device_work && row.device_work->hidden_transfer_bytes >= notable_transfer_bytes) {
    text += wrapped(note_indent,
                    fmt::format("hidden transfer: each call moves {} between host and device",
                                format_bytes(row.device_work->hidden_transfer_bytes)));
  }
  if (const auto resident = row.frames_per_second(phase::gpu)) {
    text += wrapped(
        note_indent,
        fmt::format("frames a second: {:.0f} on the device, {:.0f} with transfers, {:.0f} pinned",
                    *resident, row.frames_per_second(phase::gpu_total).value_or(0),
                    row.frames_per_second(phase::gpu_total_pinned).value_or(0)));
  }
  return text;
}

Tone tone_of(const Row& row) {
  return row.is_finding(false)      ? Tone::bad
         : row.status == Status::ok ? Tone::plain
                                    : Tone::doubtful;
}

std::string table(const Results& results, const std::string& program, Paint paint) {
  const bool verify = results.settings.verify;
  std::string text = verify ? verify_heading : timed_heading();
  std::string workload;
  for (const Row& row : results.rows) {
    if (workload != row.workload_id()) text += wrapped("", workload = row.workload_id(), 2);
    std::string impl = one_line(row.impl);
    if (impl.size() > 10) text += wrapped("  ", std::exchange(impl, ""));
    const std::string status(to_string(row.status));
    const std::string numbers = figures(row, verify);
    text += fmt::format("  {:<10} {}{}{}\n", impl, paint(tone_of(row), status),
                        std::string(numbers.empty() ? 0 : 11 - status.size(), ' '), numbers);
    text += notes(row, results, program) + draw_steps(row, note_indent);
  }
  return verify ? text : text + '\n' + wrapped("", legend());
}

}  // namespace

std::string format_console(const Results& results, const std::string& program, ConsoleStyle style) {
  if (results.rows.empty()) return preamble(results);
  const std::string rows = '\n' + table(results, program, style.paint);
  const std::string summary = format_summary(results, style.paint);
  return preamble(results) + (style.summary_first ? summary + rows : rows + summary);
}

}  // namespace oclperf::reports

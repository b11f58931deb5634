#include "reports/console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/support/text.hpp"
#include "reports/summary.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

constexpr const char* note_indent = "      ";

constexpr const char* timed_heading =
    "                         --------------------- time, ms ---------------------- ---- speedup "
    "----\n"
    "  impl       status           cpu  warm-up      gpu   kernel    total   pinned      gpu    "
    "total\n";
constexpr const char* verify_heading =
    "  impl       status      check            error  tolerance\n";
constexpr const char* legend =
    "cpu: OpenCV on the processor. warm-up: the first device call, which compiles. gpu: a call on "
    "data that is already on the device. kernel: the device's own time in that call. total: "
    "upload, "
    "call and download. pinned: the same with page-locked memory. A speedup above 1 means that the "
    "device is faster than the processor. `opencv` is OpenCV's own OpenCL code, `native` is ours.";

/// `ab` gives suspects more rounds than other rows, and a run may have been stopped.
std::string describe_rounds(const Results& results) {
  std::set<int> counts;
  for (const Row& row : results.rows) {
    if (row.status == Status::ok) counts.insert(row.rounds_run);
  }
  if (counts.empty()) counts.insert(results.settings.rounds);
  const std::string most = counted(*counts.rbegin(), "round");
  return counts.size() == 1 ? most : fmt::format("{} to {}", *counts.begin(), most);
}

std::string describe_run(const Results& results) {
  const Settings& settings = results.settings;
  std::string text = "one check a row, no timing";
  if (!settings.verify) {
    text = fmt::format("medians of {}, {} data caches{}", describe_rounds(results),
                       settings.cold ? "cold" : "warm",
                       settings.cold_compile ? ", empty compile caches" : "");
  }
  if (!settings.tuned.empty()) text += ", tuned by " + settings.tuned;
  return settings.image.empty() ? text : text + ", on " + settings.image;
}

/// The parts that are known: an imported file may lack any of them.
std::string described(const std::string& lead,
                      const std::vector<std::pair<std::string, bool>>& parts) {
  std::vector<std::string> known;
  for (const auto& [text, is_known] : parts) {
    if (is_known) known.push_back(text);
  }
  return known.empty() ? "" : wrapped(lead, join(known, ", "));
}

std::string preamble(const Results& results) {
  const auto& [device, cpu, opencv, os, program] = results.environment;
  std::string text = results.label.empty() ? "" : wrapped("Label    ", results.label);
  text += described("Device   ",
                    {{fmt::format("{} ({})", device.name, device.type), !device.name.empty()},
                     {device.platform, !device.platform.empty()},
                     {"driver " + device.driver_version, !device.driver_version.empty()}});
  text += described("CPU      ", {{cpu.name, !cpu.name.empty()},
                                  {counted(cpu.threads, "thread"), cpu.threads > 0},
                                  {"OpenCV " + opencv.version, !opencv.version.empty()}});
  text += wrapped("Run      ",
                  results.imported_from.empty()
                      ? describe_run(results)
                      : fmt::format("read from {}, which holds no rounds", results.imported_from));
  if (results.ceilings) text += wrapped("Limits   ", describe_ceilings(*results.ceilings));
  if (!device.is_gpu() && !device.type.empty()) {
    text += wrapped("Note     ",
                    "No GPU was measured: the OpenCL device is of type " + device.type + ".");
  }
  if (!results.complete) text += wrapped("Warning  ", "The run is incomplete.");
  for (const std::string& warning : results.warnings) text += wrapped("Warning  ", warning);
  return text;
}

std::string cell(std::optional<double> value, const char* unit = "") {
  return fmt::format("{:>9}", value ? three_digits(*value) + unit : "-");
}

std::string figures(const Row& row, bool verify) {
  if (verify) {
    if (!row.accuracy) return {};
    return fmt::format(" {:<11}{:>11.3g}{:>11.3g}", row.accuracy->comparator, row.accuracy->error,
                       row.accuracy->tolerance);
  }
  std::string text;
  for (const char* key : phase::all) text += cell(row.median_ms(key));
  return text + cell(row.speedup(phase::gpu), "x") + cell(row.speedup(phase::gpu_total), "x");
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
      text += fmt::format("{}repeat: {}\n", note_indent,
                          repeat_command(row, results.settings, program));
    }
    return text;
  }
  std::string text = limit_note(row, results.settings);
  if (!row.tuning.empty()) text += wrapped(note_indent, "tuned: " + describe(row.tuning));
  if (const double ms = row.median_ms(phase::streamed).value_or(0); ms > 0) {
    text += wrapped(note_indent, fmt::format("streamed: {} ms a frame, {:.0f} frames a second",
                                             three_digits(ms), 1000 / ms));
  }
  if (row.host_work) {
    text += wrapped(note_indent, "host work: part of it ran on the CPU; left out of the summary");
  }
  // Below this are tables of weights and partial sums; the CSV has them.
  constexpr std::uint64_t notable_bytes = 65536;
  if (row.device_work && row.device_work->hidden_transfer_bytes >= notable_bytes) {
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

std::string table(const Results& results, const std::string& program) {
  const bool verify = results.settings.verify;
  std::string text = verify ? verify_heading : timed_heading;
  std::string workload;
  for (const Row& row : results.rows) {
    if (workload != row.workload_id()) text += one_line(workload = row.workload_id()) + '\n';
    const std::string line =
        fmt::format("{:<10} {:<11}{}", row.impl, to_string(row.status), figures(row, verify));
    text += "  " + trim(line) + '\n' + notes(row, results, program);
  }
  return text;
}

std::string speedup_line(const std::string& title, const SpeedupSummary& summary) {
  if (summary.rows == 0) return {};
  return fmt::format("  {:<32}{:>5}{:>15}x{:>13}{:>10}{:>13}\n", title, summary.rows,
                     three_digits(summary.geometric_mean), summary.above, summary.between,
                     summary.below);
}

std::string speedups(const Results& results) {
  std::vector<std::string> impls;
  for (const Row& row : results.rows) {
    if (std::ranges::count(impls, row.impl) == 0) impls.push_back(row.impl);
  }
  std::string lines;
  for (const auto& [key, title] : {std::pair(phase::gpu, "data on the device (gpu)"),
                                   std::pair(phase::gpu_total, "with transfers (total)")}) {
    lines += speedup_line(title, summarise_speedups(results, key));
    if (impls.size() == 1) continue;
    for (const std::string& impl : impls) {
      lines += speedup_line("  " + impl, summarise_speedups(results, key, impl));
    }
  }
  if (lines.empty()) return {};
  return fmt::format("\n{:<34}{:>5}{:>16}{:>13}{:>10}{:>13}\n{}", "Speedup over the CPU", "rows",
                     "geometric mean", fmt::format("above {:g}x", results.settings.xtop), "between",
                     fmt::format("below {:g}x", results.settings.xbottom), lines);
}

std::string contests(const Results& results) {
  std::string text;
  for (const Contest& contest : find_contests(results)) {
    const auto entry = [](const Row* row) {
      return fmt::format("{} ({} ms)", row->param(row->choice_axis),
                         three_digits(*row->median_ms(phase::gpu)));
    };
    const std::string best = entry(contest.winner);
    const std::string next = entry(contest.runner_up);
    text += wrapped("  ",
                    contest.title + ": " +
                        (contest.clear ? fmt::format("{} wins over {}", best, next)
                                       : fmt::format("no clear winner of {} and {}", best, next)));
  }
  return text.empty() ? text : "\nThe fastest way, by gpu time\n" + text;
}

std::string tally(const Results& results) {
  std::map<Status, int> counts;
  for (const Row& row : results.rows) ++counts[row.status];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, to_string(status)));
  }
  const auto known = std::ranges::count(results.rows, true, &Row::known);
  return fmt::format("{}: {}{}\n", counted(results.rows.size(), "row"), join(parts, ", "),
                     known > 0 ? fmt::format(" ({} known)", known) : "");
}

}  // namespace

std::string format_console(const Results& results, const std::string& program) {
  if (results.rows.empty()) return preamble(results);
  return preamble(results) + '\n' + table(results, program) +
         (results.settings.verify ? "" : '\n' + wrapped("", legend)) + speedups(results) +
         contests(results) + '\n' + tally(results);
}

}  // namespace oclperf::reports

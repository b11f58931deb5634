#include "harness/run/cautions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/results/phases.hpp"
#include "harness/stats/change.hpp"
#include "harness/stats/descriptive.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

bool is_reference_blas(const std::string& path) {
  const auto names = [&](const char* part) { return lower(path).find(part) != std::string::npos; };
  return (names("libblas") || names("libcblas")) &&
         std::ranges::none_of(std::array{"openblas", "mkl", "blis", "atlas", "armpl"}, names);
}

/// For each round, the median over the rows of its time against the row's usual one.
std::vector<double> relative_time_by_round(const Results& results, const char* key) {
  std::vector<std::vector<double>> shares(results.settings.rounds);
  for (const Row& row : results.rows) {
    const auto times = row.phases.find(key);
    if (times == row.phases.end() || times->second.rounds.size() != shares.size()) continue;
    const std::vector<double> rounds_ms = times->second.round_medians_ms();
    if (std::ranges::min(rounds_ms) <= 0) continue;
    for (std::size_t i = 0; i < shares.size(); ++i)
      shares[i].push_back(rounds_ms[i] / times->second.median_ms);
  }
  std::vector<double> relative_times;
  for (const std::vector<double>& round : shares) {
    if (!round.empty()) relative_times.push_back(stats::median(round));
  }
  return relative_times;
}

/// The second half of the rounds over the first, if they are shown to differ by over 5%.
std::optional<double> drift(const std::vector<double>& relative_times) {
  if (relative_times.size() < 6) return std::nullopt;
  const auto middle = relative_times.begin() + std::ssize(relative_times) / 2;
  const stats::Change change =
      stats::welch(std::array{stats::Series{{relative_times.begin(), middle}, 1e-6}},
                   {{middle, relative_times.end()}, 1e-6});
  if (std::min(change.p_above(1.05), change.p_below(1.05)) > 0.02) return std::nullopt;
  return std::exp(change.log_ratio);
}

std::vector<std::string> sensor_warnings(const Results& results) {
  std::vector<std::string> warnings;
  const auto slowed = [](const Row& row) { return !row.throttled.empty(); };
  if (const auto first = std::ranges::find_if(results.rows, slowed); first != results.rows.end()) {
    warnings.push_back(fmt::format(
        "the GPU was throttled ({}) in {} of the rows, such as {}, so their times are too long. "
        "Check its cooling and its power limit",
        first->throttled, std::ranges::count_if(results.rows, slowed), first->id));
  }
  if (!results.settings.energy || results.settings.verify) return warnings;
  const auto lacks = [&](std::optional<double> Row::*joules) {
    return std::ranges::none_of(results.rows, [&](const Row& row) { return bool(row.*joules); });
  };
  if (lacks(&Row::cpu_joules)) {
    warnings.emplace_back(
        "the processor's energy was not measured: it needs a readable "
        "/sys/class/powercap/intel-rapl:0/energy_uj, which is often for root alone");
  }
  if (lacks(&Row::gpu_joules) && results.environment.device.type != "cpu")
    warnings.emplace_back("the device's energy was not measured: neither NVML nor hwmon told it");
  return warnings;
}

}  // namespace

std::vector<std::string> setup_warnings(const Results& results, std::optional<double> quota_cores) {
  std::vector<std::string> warnings;
  if (results.settings.verify) return warnings;
  const auto& [device, cpu, opencv, os, program] = results.environment;
  for (const auto& [name, type] :
       {std::pair("OpenCV", opencv.build_type), {"oclperf", program.build_type}}) {
    if (lower(type) != "debug") continue;
    warnings.push_back(fmt::format(
        "{} is a debug build, so the CPU is slowed and speedups are too high. Use a Release build",
        name));
  }
  if (is_reference_blas(opencv.blas)) {
    warnings.push_back(
        fmt::format("the CPU multiplies matrices with the reference BLAS ({}), which can be 100 "
                    "times slower than a tuned one. "
                    "Install OpenBLAS (libopenblas0-pthread)",
                    opencv.blas));
  }
  if (quota_cores && cpu.threads > *quota_cores + 0.01) {
    warnings.push_back(
        fmt::format("the cgroup allows {:.3g} cores, and the CPU side runs {} threads, so it will "
                    "be paused in mid-call. "
                    "Try --cpu-threads {}, or raise the quota",
                    *quota_cores, cpu.threads, std::max(1, static_cast<int>(*quota_cores))));
  }
  return warnings;
}

std::vector<std::string> load_warnings(const Load& load) {
  std::vector<std::string> warnings;
  if (load.wall_s < 1) return warnings;  // the counters tick a hundred times a second
  const double others = (load.busy_s - load.own_s) / load.wall_s;
  if (others > std::max(0.3, 0.1 * load.cores)) {
    warnings.push_back(
        fmt::format("the machine was busy: other programs used {:.1f} of its {} cores, which slows "
                    "the CPU side and the launches. "
                    "Stop them, or give oclperf idle cores with taskset",
                    others, load.cores));
  }
  if (load.throttled_s > 0.02 * load.wall_s) {
    warnings.push_back(
        fmt::format("the cgroup's quota throttled the run for {:.1f} s of {:.1f}. Lower "
                    "--cpu-threads, or raise the quota",
                    load.throttled_s, load.wall_s));
  }
  if (load.overheatings > 0) {
    warnings.push_back(fmt::format(
        "the processor was throttled for heat {:.0f} times. Cool it, or lower --cpu-threads",
        load.overheatings));
  }
  return warnings;
}

std::vector<std::string> timing_warnings(const Results& results) {
  std::vector<std::string> warnings;
  std::vector<std::string> drifts;
  for (const PhaseInfo& info : phase_table()) {
    if (info.gates > PhaseInfo::Gates::as_last_resort) continue;
    const char* key = info.key;
    if (const auto ratio = drift(relative_time_by_round(results, key))) {
      drifts.push_back(fmt::format("{} by {:+.0f}%", key, 100 * (*ratio - 1)));
    }
  }
  if (!drifts.empty()) {
    warnings.push_back(
        fmt::format("times drifted from the first half of the rounds to the second: {}. The "
                    "machine may have warmed up, or "
                    "changed its clocks or its load. Run again once it has settled, or compare "
                    "with `oclperf ab`",
                    join(drifts, ", ")));
  }
  std::ranges::copy(sensor_warnings(results), std::back_inserter(warnings));
  const auto lied = [](const Row& row) { return !row.false_timestamps.empty(); };
  if (const auto first = std::ranges::find_if(results.rows, lied); first != results.rows.end()) {
    warnings.push_back(
        fmt::format("the driver's timestamps cannot be true in {} of the rows, which therefore "
                    "have no kernel time. In {}, {}. "
                    "Go by the gpu phase, which uses the host's clock",
                    std::ranges::count_if(results.rows, lied), first->id, first->false_timestamps));
  }
  return warnings;
}

}  // namespace oclperf

// What is known about one row: its status, its accuracy, its times and what the device did.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace oclperf {

/// In rising order of severity: over several rounds a row takes its worst.
enum class Status { ok, skipped, fallback, inaccurate, error, timeout, crashed };

std::string_view to_string(Status status);
std::optional<Status> parse_status(std::string_view name);

namespace phase {
inline constexpr const char* cpu = "cpu";
inline constexpr const char* warmup = "warmup";
inline constexpr const char* gpu = "gpu";
inline constexpr const char* kernel = "kernel";
inline constexpr const char* gpu_total = "gpu_total";
inline constexpr const char* gpu_total_pinned = "gpu_total_pinned";
/// Only with --streamed: the time a frame, with upload, call and download overlapped.
inline constexpr const char* streamed = "streamed";
/// Only with unified memory: the call, with its images mapped in place of copied.
inline constexpr const char* gpu_total_mapped = "gpu_total_mapped";

/// Released lists, which no new phase joins. phases.hpp has the table of all.
inline constexpr std::array all{cpu, warmup, gpu, kernel, gpu_total, gpu_total_pinned};
inline constexpr std::array all_and_streamed{cpu,       warmup,           gpu,     kernel,
                                             gpu_total, gpu_total_pinned, streamed};
}  // namespace phase

/// One phase in one round.
struct RoundTimes {
  double median_ms = 0;
  int count = 0;
  double min_ms = 0;
  double max_ms = 0;
  double stddev_ms = 0;
  std::vector<double> samples_ms;  ///< at most 16, evenly spread, in the order taken

  static RoundTimes of(std::span<const double> samples_ms);
  bool operator==(const RoundTimes&) const = default;
};

struct Phase {
  double median_ms = 0;  ///< of the rounds' medians
  std::vector<RoundTimes> rounds;

  void add(RoundTimes round);
  [[nodiscard]] std::vector<double> round_medians_ms() const;
  bool operator==(const Phase&) const = default;
};

using Phases = std::map<std::string, Phase>;

struct Accuracy {
  std::string comparator;
  double error = 0;  ///< in the comparator's own measure; infinite for NaN
  double tolerance = 0;

  /// Whether this uses more of its tolerance than `other` does of its own.
  [[nodiscard]] bool worse_than(const Accuracy& other) const;
  bool operator==(const Accuracy&) const = default;
};

/// What one call asked of the device.
struct DeviceWork {
  int launches = 0;
  int copies = 0;                               ///< copies and fills within the device
  std::vector<std::string> kernels;             ///< each name once, in order of first launch
  std::map<std::string, std::string> programs;  ///< kernel name -> hash of its program's source
  std::uint64_t hidden_transfer_bytes = 0;

  bool operator==(const DeviceWork&) const = default;
};

/// The roofline of a workload: its minimum bytes and operations, and the time that they take.
struct Limit {
  double bytes = 0;
  double operations = 0;
  double ms = 0;      ///< 0 if the device's ceilings were not measured
  std::string bound;  ///< which sets that time: `memory`, `compute` or `launch`
  bool fits_cache = false;

  bool operator==(const Limit&) const = default;
};

/// Values of a kernel's parameters, by name.
using Tuning = std::map<std::string, int>;
/// `group=64 rows=8`
std::string describe(const Tuning& values);
/// The candidate values of each tunable parameter, its default first.
using Knobs = std::map<std::string, std::vector<int>>;

/// Where a worker was when its row crashed, hung or met an error.
struct Incident {
  std::string signal;  ///< `SIGSEGV`, if it died of one
  std::string phase;
  std::string call;    ///< the OpenCL call that never returned
  std::string kernel;  ///< the last that the row launched
  std::string output;  ///< the end of what the driver printed
  bool operator==(const Incident&) const = default;
};

/// Names of times, and their median in each round.
using RoundMedians = std::map<std::string, std::vector<double>>;

/// One step of a chain, by itself. Only a timed row that is `ok` has the times.
struct StepResult {
  std::string name;
  Status status = Status::ok;  ///< `fallback` if all or a part of it ran on the CPU
  std::optional<double> cpu_ms = {};
  std::optional<double> gpu_ms = {};
  std::optional<double> kernel_ms = {};
  /// What a cut before this step costs, to the device and from it.
  std::optional<double> upload_ms = {};
  std::optional<double> download_ms = {};
  RoundMedians rounds_ms = {};

  /// Adds a round's time under one of the keys cpu, gpu, kernel, upload and download.
  void add(const std::string& key, double ms);
  bool operator==(const StepResult&) const = default;
};

/// The fastest way to deal a chain's steps to the two sides, from host to host.
struct BestPlan {
  std::vector<std::string> sides;  ///< `cpu` or `gpu` for each step
  double total_ms = 0;
  double all_cpu_ms = 0;
  double all_device_ms = 0;
  /// Under `all_cpu`, `all_device`, and the sides that each round chose, between spaces.
  RoundMedians rounds_ms = {};

  /// The plan is the one that the most rounds chose, and of those the fastest.
  void add(const std::string& key, double ms);
  bool operator==(const BestPlan&) const = default;
};

/// The most rows that a plan, and so a run, may hold.
inline constexpr std::size_t max_plan_rows = 100000;

/// The family of a case that names none.
inline constexpr const char* no_family = "other";

/// Axis names and values, in the case's order.
using Params = std::vector<std::pair<std::string, std::string>>;

struct Row {
  std::string id;
  std::string case_name;
  Params params;
  std::string impl;
  bool per_frame = false;   ///< a call is one video frame, so reports give frames a second
  std::string choice_axis;  ///< an axis whose values are rival ways to one result, or empty

  Status status = Status::skipped;
  std::string message;
  bool host_work = false;
  bool known = false;
  int rounds_run = 0;
  int rounds_failed = 0;   ///< rounds with a status other than `ok`
  int rounds_retried = 0;  ///< in which it crashed after other rows, and then not alone
  std::optional<Incident> incident;
  std::string false_timestamps;  ///< why the driver's `kernel` times cannot be true, if so
  std::size_t position = 0;      ///< in a shard: its place in the whole plan, counted from 1
  std::string fingerprint;
  std::optional<Accuracy> accuracy;
  std::optional<DeviceWork> device_work;
  std::optional<double> cpu_cores;  ///< processor time over wall time in the `cpu` phase
  Phases phases;
  Phases kernel_times;  ///< the `kernel` phase, split by kernel name
  std::optional<Limit> limit;
  Tuning tuning;  ///< what --tuned gave it
  Knobs knobs;    ///< only while tuning
  /// Both are set if a manifest loosened the bar: it allows more than the case does, or a bias.
  std::optional<double> manifest_tolerance = {};
  std::optional<double> case_tolerance = {};
  std::optional<std::uint64_t> ignore_rim = {};  ///< the pixels at each side that were not checked
  std::string converted = {};  ///< the images that were converted for it outside the timing
  std::string warning = {};    ///< what is doubtful of a row that may still be `ok`
  /// With --energy, of one call and net of idle: the processor's in the `cpu` phase, the device's
  /// in the `gpu` phase, and the processor's while it drives a GPU.
  std::optional<double> cpu_joules = {};
  std::optional<double> gpu_joules = {};
  std::optional<double> gpu_host_joules = {};
  /// The card, as its timing ended. CardState has the meanings.
  std::optional<double> gpu_clock_mhz = {};
  std::optional<double> gpu_temperature_c = {};
  std::string throttled = {};
  std::string family = {};  ///< of its case; empty in files from before there were any
  std::vector<StepResult> steps = {};
  std::optional<BestPlan> best_plan = {};

  /// The id without its impl.
  [[nodiscard]] std::string workload_id() const;
  /// The value of an axis; empty if the case has no such axis.
  [[nodiscard]] std::string param(std::string_view name) const;
  [[nodiscard]] std::optional<double> median_ms(const std::string& phase_key) const;
  /// CPU time over the time of a device phase. Only an `ok` row has one.
  [[nodiscard]] std::optional<double> speedup(const std::string& phase_key) const;
  [[nodiscard]] std::optional<double> frames_per_second(const std::string& phase_key) const;
  /// The least bytes that the work needs, over the `kernel` time.
  [[nodiscard]] std::optional<double> gigabytes_per_second() const;
  /// The limit's time over the `kernel` time.
  [[nodiscard]] std::optional<double> share_of_limit() const;
  /// Why it is not `ok`, with how many of its rounds failed if not all did.
  [[nodiscard]] std::string failure_message() const;
  /// Whether the device alone did the work and got it right, as a summary requires.
  [[nodiscard]] bool counts_in_summary() const { return status == Status::ok && !host_work; }
  /// Whether this row makes the run exit with 1.
  [[nodiscard]] bool is_finding(bool strict) const;

  /// Folds in the outcome of one more round. A row that is not `ok` keeps no device times.
  void add_round(const Row& round);

  bool operator==(const Row&) const = default;
};

}  // namespace oclperf

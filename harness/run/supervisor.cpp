#include "harness/run/supervisor.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

/// Programs that were built stay in a worker, and so does whatever its driver leaks.
constexpr std::size_t max_rows_per_worker = 200;
constexpr int max_starts = 3;

Row outcome_of(const std::string& id, const WorkerLost& lost) {
  Row outcome;
  outcome.id = id;
  outcome.status = lost.status;
  outcome.message = lost.what();
  outcome.incident = lost.incident;
  return outcome;
}

/// The times of a chain's steps take longer than its row, and gate nothing.
constexpr int rounds_with_steps = 3;

/// The worker needs only the row's name. An older build's ignores the other keys.
Json request_for(const Row& row, bool thorough) {
  Row named;
  named.id = row.id;
  named.case_name = row.case_name;
  named.params = row.params;
  named.impl = row.impl;
  named.tuning = row.tuning;
  return {{"request", "row"}, {"row", named}, {"thorough", thorough}};
}

}  // namespace

Supervisor::Supervisor(Settings settings, DeviceInfo device, WorkerSetup setup)
    : settings_(std::move(settings)), device_(std::move(device)), setup_(std::move(setup)) {
  if (settings_.kernel_clock.empty())
    use_kernel_clock(device_.is_gpu() ? kernel_clocks::busy : kernel_clocks::idle);
}

void Supervisor::use_kernel_clock(std::string name) {
  retire_worker();
  settings_.kernel_clock = std::move(name);
}

WorkerProcess& Supervisor::worker() {
  if (worker_) return *worker_;
  Variables variables = driver_variables(device_.driver_library, device_.plain_driver);
  if (settings_.cold_compile) variables.merge(no_compile_cache_variables());
  // Half of a large image's check goes into page faults. Huge pages would change a timed run.
  if (settings_.verify && std::getenv("GLIBC_TUNABLES") == nullptr)
    variables["GLIBC_TUNABLES"] = "glibc.malloc.hugetlb=1";
  if (settings_.cpu_threads > 0) {
    variables["OPENBLAS_NUM_THREADS"] = std::to_string(settings_.cpu_threads);
  }
  auto fresh = std::make_unique<WorkerProcess>(variables, settings_.timeout_s, setup_);
  const Json clock = fresh->ask(
      {{"request", "open"}, {"device", device_.index_in_driver}, {"settings", settings_}});
  // Under `ab` the worker may be an older build, which has only the one clock.
  if (!clock.is_string()) settings_.kernel_clock = kernel_clocks::idle;
  worker_ = std::move(fresh);
  return *worker_;
}

/// What went wrong, or an empty string.
std::string Supervisor::probe() try {
  return worker().ask({{"request", "probe"}}).get<std::string>();
} catch (const WorkerLost& lost) {
  worker_.reset();
  return lost.what();
}

/// Gets a worker whose device works as well as it did at first; one that is being reset needs a
/// moment. Returns how a worker was lost on the way, if one was.
std::optional<WorkerLost> Supervisor::start_working() {
  std::optional<WorkerLost> first_loss;
  for (int start = 1;; ++start) {
    std::string fault;
    try {
      worker();
      if (needs_probe_ && passed_probe_) fault = probe();
    } catch (const WorkerLost& lost) {
      fault = lost.what();
      if (!first_loss) first_loss = lost;
    } catch (const Failure& failure) {
      if (failure.code() != ExitCode::environment) throw;
      fault = failure.what();
    }
    if (fault.empty()) break;
    worker_.reset();
    if (start == max_starts) {
      throw DeviceError(fmt::format("the device is gone: {} workers in a row could not use it ({})",
                                    max_starts, fault));
    }
    sleep(start);
  }
  if (std::exchange(needs_probe_, false) && settings_.cold_compile)
    retire_worker();  // the probe built
  return first_loss;
}

void Supervisor::inspect(Results& results) {
  Environment& environment = results.environment;
  try {
    worker().ask({{"request", "survey"}}).get_to(environment);
  } catch (const WorkerLost& lost) {
    throw DeviceError(std::string("cannot open the device: ") + lost.what());
  }
  device_.driver_hash = environment.device.driver_hash;
  environment.device = device_;
  results.kernel_clock = settings_.kernel_clock;
  environment.os.variables.insert(setup_.variables.begin(), setup_.variables.end());

  const std::string fault = probe();
  passed_probe_ = fault.empty();
  if (!passed_probe_) {
    results.warnings.push_back("the driver failed the start-up probe: " + fault);
  } else if (!settings_.verify && !settings_.tuning) {
    add_ceilings(results);
  }
  retire_worker();
}

void Supervisor::add_ceilings(Results& results) try {
  results.ceilings = worker().ask({{"request", "ceilings"}}).get<Ceilings>();
} catch (const Interrupted&) {
  throw;
} catch (const std::runtime_error& error) {
  results.warnings.push_back(std::string("the device's ceilings could not be measured: ") +
                             error.what());
  worker_.reset();
}

Row Supervisor::attempt(const Json& request, const std::function<void()>& waiting) {
  const std::string id = request.at("row").at("id");
  Row outcome;
  try {
    worker().ask(request, waiting).get_to(outcome);
    // A pause is in its times. A fresh worker gives it a first call again.
    for (int tries = 1; tries < max_starts && worker_->was_suspended() &&
                        outcome.status == Status::ok && !settings_.verify && !worker_->on_part;
         ++tries) {
      retire_worker();
      outcome = worker().ask(request, waiting).get<Row>();
    }
    if (outcome.status == Status::error) {
      outcome.incident = worker_->incident();
      outcome.message += ";" + describe(*outcome.incident);
    }
  } catch (const WorkerLost& lost) {
    outcome = outcome_of(id, lost);
  }
  if (worker_) last_output_ += worker_->take_output();
  worker_rows_.push_back(id);
  // A wrong kernel may have written anywhere, and after an error the context may be lost. OpenCV
  // also remembers a failed build: the next row to need it would fall back with no call failing.
  if (outcome.status >= Status::inaccurate) {
    needs_probe_ = true;
    worker_.reset();
  }
  if (!worker_ || settings_.cold_compile || worker_rows_.size() == max_rows_per_worker)
    retire_worker();
  return outcome;
}

Row Supervisor::attempt_alone(const Json& request, const std::function<void()>& waiting, Row crash,
                              const std::vector<std::string>& before) {
  try {
    if (start_working()) return crash;
  } catch (const DeviceError&) {
    return crash;  // it must be recorded first; the next row meets the same failure
  }
  Row outcome = attempt(request, waiting);
  if (outcome.status == Status::crashed) return outcome;
  outcome.rounds_retried = 1;
  const auto shown = std::min<std::ptrdiff_t>(std::ssize(before), 3);
  warnings_.push_back(fmt::format(
      "{} crashed after other rows, and not alone ({}). One of the {} before it may have corrupted "
      "the process; "
      "the last were {}. Halve them with -f and the same --seed to find it",
      crash.id, crash.message, before.size(), join({before.end() - shown, before.end()}, ", ")));
  return outcome;
}

Row Supervisor::run_row(const Row& row, const std::function<void()>& waiting) {
  last_output_.clear();
  if (const auto lost = start_working()) return outcome_of(row.id, *lost);
  Json request = request_for(row, row.rounds_run == 0 || row.status != Status::ok);
  request["times_steps"] = row.rounds_run < rounds_with_steps;
  const std::vector<std::string> before = worker_rows_;
  Row outcome = attempt(request, waiting);
  const bool may_be_a_victim =
      outcome.status == Status::crashed && !before.empty() && row.status != Status::crashed;
  return may_be_a_victim ? attempt_alone(request, waiting, std::move(outcome), before) : outcome;
}

Row Supervisor::try_variant(const Row& row, bool thorough, const std::string& evidence_folder,
                            const std::function<void()>& waiting) {
  if (const auto lost = start_working()) return outcome_of(row.id, *lost);
  Json request = request_for(row, thorough);
  request["trial"] = true;
  request["evidence_folder"] = evidence_folder;
  return attempt(request, waiting);
}

void Supervisor::soak_row(const Row& row, Pace pace, SoakedRow& into,
                          const std::function<void()>& after_each_part) {
  into.row = row;
  into.row.status = Status::ok;
  retire_worker();
  if (const auto lost = start_working()) return into.row.add_round(outcome_of(row.id, *lost));
  worker().on_part = [&](const Json& part) {
    into.latencies_ms.insert(into.latencies_ms.end(), part.at(0).begin(), part.at(0).end());
    into.memory_bytes.push_back(part.at(1).at(0));
    into.checked_frames += part.at(2).get<std::size_t>();
    after_each_part();
  };
  Json request = request_for(row, true);
  request.update({{"fps", pace.fps}, {"duration_s", pace.duration_s}});
  into.row.add_round(attempt(request, {}));
  retire_worker();
}

void Supervisor::retire_worker() {
  const std::string trouble = worker_ ? worker_->dismiss() : "";
  if (!trouble.empty() && !std::exchange(warned_of_exit_, true)) {
    warnings_.push_back(
        trouble +
        ". Its rows had been checked and stand, but the driver does not shut down cleanly");
  }
  worker_.reset();
  worker_rows_.clear();
}

}  // namespace oclperf

#include "harness/run/supervisor.hpp"

#include <nlohmann/json.hpp>

#include "harness/support/errors.hpp"

namespace oclperf {

Supervisor::Supervisor(Settings settings, DeviceInfo device, WorkerSetup setup)
    : settings_(std::move(settings)), device_(std::move(device)), setup_(std::move(setup)) {}

WorkerProcess& Supervisor::worker() try {
  if (worker_) return *worker_;
  Variables variables = driver_variables(device_.driver_library);
  if (settings_.cold_compile) variables.merge(no_compile_cache_variables());
  if (settings_.cpu_threads > 0) {
    variables["OPENBLAS_NUM_THREADS"] = std::to_string(settings_.cpu_threads);
  }
  auto fresh = std::make_unique<WorkerProcess>(variables, settings_.timeout_s, setup_);
  fresh->ask({{"request", "open"}, {"device", device_.index_in_driver}, {"settings", settings_}});
  worker_ = std::move(fresh);
  return *worker_;
} catch (const WorkerLost& lost) {
  throw DeviceError(std::string("cannot open the device: ") + lost.what());
}

void Supervisor::inspect(Results& results) {
  Environment& environment = results.environment;
  worker().ask({{"request", "survey"}}).get_to(environment);
  environment.device = device_;
  environment.os.variables.insert(setup_.variables.begin(), setup_.variables.end());
  std::string fault;
  try {
    fault = worker().ask({{"request", "probe"}}).get<std::string>();
  } catch (const WorkerLost& lost) {
    fault = lost.what();
  }
  if (!fault.empty()) {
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
}

Row Supervisor::run_row(const Row& row, const std::function<void()>& waiting) {
  WorkerProcess& process = worker();
  Row named;
  named.id = row.id;
  named.case_name = row.case_name;
  named.params = row.params;
  named.impl = row.impl;
  named.tuning = row.tuning;
  Row outcome;
  try {
    process.ask({{"request", "row"}, {"row", named}}, waiting).get_to(outcome);
  } catch (const WorkerLost& lost) {
    outcome.id = row.id;
    outcome.status = lost.status;
    outcome.message = lost.what();
  }
  last_output_ = process.take_output();
  // A wrong kernel may have written anywhere, and after an error the context may be lost. OpenCV
  // also remembers a failed build: the next row to need it would fall back with no call failing.
  if (outcome.status >= Status::inaccurate || settings_.cold_compile) retire_worker();
  return outcome;
}

void Supervisor::retire_worker() {
  if (worker_) worker_->dismiss();
  worker_.reset();
}

}  // namespace oclperf

#include "harness/measure/row_measurer.hpp"

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include "harness/case/test.hpp"
#include "harness/device/cl_errors.hpp"
#include "harness/device/tuning.hpp"
#include "harness/measure/capacity.hpp"
#include "harness/measure/chain.hpp"
#include "harness/measure/row_failure.hpp"
#include "harness/sensors/energy.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

/// OpenCV leaves to the CPU whatever needs one of these.
std::string missing_features(const Context& context) {
  std::vector<std::string> missing;
  if (!context.device().fp64) missing.emplace_back("doubles");
  if (!context.has_images()) missing.emplace_back("images");
  if (missing.empty()) return {};
  return "; it may need " + join(missing, " or ") + ", which this device lacks";
}

}  // namespace

RowMeasurer::RowMeasurer(const Context& context, Settings settings,
                         std::function<void(const char*)> entering)
    : settings_(std::move(settings)),
      assets_(settings_.image, settings_.workdir),
      setup_{context, settings_, nullptr, std::move(entering)} {
  if (settings_.cold && !settings_.verify) setup_.evictor = &evictor_.emplace(context);
  if (!settings_.verify) setup_.sensors = find_sensors(context.device(), context.pci_bus());
}

Row RowMeasurer::measure(const Workload& workload, const std::string& impl, const Tuning& tuning,
                         const CheckOptions& options) {
  const TuningScope scope(tuning);
  const bool verify = std::exchange(settings_.verify, settings_.verify || options.trial);
  setup_.thorough = options.thorough;
  setup_.trial = options.trial;
  setup_.evidence_folder = options.evidence_folder;
  Row row;
  const auto end_with = [&](Status status, const std::exception& error) {
    row.status = status;
    row.message = describe(error);
  };
  try {
    if (!data_ || data_->id() != workload.id()) load(workload);
    row = cpu_;
    const auto& impls = data_->declaration().impls;
    const auto found = std::ranges::find(impls, impl, &Impl::name);
    if (found == impls.end()) throw Unsupported("this build of oclperf has no impl " + impl);
    run_device_phases(setup_, *data_, *found, row);
    if (after_check_) after_check_(*found);
    row.status = Status::ok;
  } catch (const RowFailure& failure) {
    end_with(failure.status, failure);
    if (failure.status == Status::fallback) row.message += missing_features(setup_.context);
  } catch (const Unsupported& reason) {
    end_with(Status::skipped, reason);
  } catch (const std::exception& error) {
    end_with(Status::error, error);
  }
  const bool is_chain =
      data_ && impl == "opencv" && !data_->declaration().steps.empty() && !workload.in_place();
  if (is_chain && row.status != Status::skipped && !options.trial && !settings_.tuning)
    measure_chain(setup_, *data_, *std::ranges::find(data_->declaration().impls, impl, &Impl::name),
                  options.times_steps, row);
  if (options.trial) data_.reset();  // it has no `cpu` phase to share
  settings_.verify = verify;
  if (settings_.tuning) row.knobs = scope.knobs();
  row.id = workload.id() + "/" + impl;
  return row;
}

Row RowMeasurer::soak(const Workload& workload, const std::string& impl, const Tuning& tuning,
                      Pace pace, const SoakReport& report) {
  after_check_ = [&](const Impl& checked) {
    if (data_->declaration().before || data_->declaration().of_driver)
      throw Unsupported(
          "its calls need untimed work between them, so they are no stream of frames");
    setup_.entering("soak");
    run_paced_frames(setup_.context, *data_, checked, pace, report);
  };
  Row row = measure(workload, impl, tuning, {.trial = true});
  after_check_ = nullptr;
  return row;
}

void RowMeasurer::load(const Workload& workload) try {
  setup_.entering("inputs");
  data_.reset();
  malloc_trim(0);  // glibc would keep the last workload's images, and fit few of the next into them
  Declaration declaration = Test::declare(workload);
  if (!declaration.unsupported.empty()) throw Unsupported(declaration.unsupported);
  require_capacity(declaration, setup_.context.device(), settings_.streamed);
  data_ = std::make_unique<WorkloadData>(workload, std::move(declaration), assets_, settings_.seed);

  cpu_ = Row();
  setup_.entering(phase::cpu);
  data_->require_cpu_in_place();
  const bool has_baseline = data_->declaration().cpu_side == Declaration::CpuSide::code &&
                            !data_->declaration().of_driver;
  if (!settings_.verify && !settings_.tuning && has_baseline) time_cpu();
  // Only the catalogue's cases are known to be safe in several threads.
  const bool uses_few_cores = cpu_.cpu_cores.value_or(HUGE_VAL) < 2.5;
  if (setup_.thorough && uses_few_cores && data_->declaration().built_in)
    data_->expect_side_by_side();
  data_->expected(Contents::checked);
  cpu_.fingerprint = data_->fingerprint();
} catch (...) {
  data_.reset();
  throw;
}

void RowMeasurer::time_cpu() {
  const WithoutOpenCl on_the_cpu;
  BoundSide<cv::Mat> bound = data_->warm_cpu_side();
  double busy_ms = 0;
  double wall_ms = 0;
  const auto prepared = [&]() -> HostSide& {
    HostSide& side = bound.prepare();
    if (const auto alias = data_->declaration().in_place) {
      const cv::Rect region = data_->layout().region(alias->input);
      data_->inputs(Contents::timed)[alias->input](region).copyTo(side.images[alias->input]);
    }
    if (data_->declaration().before) data_->declaration().before->on_host(side);
    return side;
  };
  const auto samples_ms = setup_.brief_rule().collect([&] {
    HostSide& side = prepared();
    if (setup_.evictor != nullptr) setup_.evictor->evict_host();
    const std::clock_t start = std::clock();
    const Stopwatch watch;
    data_->declaration().cpu(side);
    const double ms = watch.elapsed_ms();
    busy_ms += 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    wall_ms += watch.elapsed_ms();
    return ms;
  });
  cpu_.phases[phase::cpu].add(RoundTimes::of(samples_ms));
  cpu_.cpu_cores = std::round(10 * busy_ms / wall_ms) / 10;
  if (!settings_.energy || !setup_.thorough || data_->declaration().before) return;
  const auto call = [&] { data_->declaration().cpu(prepared()); };
  cpu_.cpu_joules = measure_energy({setup_.sensors.processor}, call).front();
}

}  // namespace oclperf

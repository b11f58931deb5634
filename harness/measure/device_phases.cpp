#include "harness/measure/device_phases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/device/busy_kernel.hpp"
#include "harness/device/memory.hpp"
#include "harness/device/timestamps.hpp"
#include "harness/measure/proof.hpp"
#include "harness/measure/row_check.hpp"
#include "harness/measure/row_failure.hpp"
#include "harness/measure/stream.hpp"
#include "harness/measure/thread_pin.hpp"
#include "harness/measure/verify.hpp"
#include "harness/results/phases.hpp"
#include "harness/sensors/energy.hpp"

namespace oclperf {
namespace {

constexpr int max_warmup_calls_that_build = 10;

class DevicePhases {
 public:
  DevicePhases(const TimingSetup& setup, WorkloadData& data, const Impl& impl, Row& row)
      : setup_(setup),
        data_(data),
        impl_(impl),
        row_(row),
        on_device_(setup.context, data, impl),
        host_(data.layout().allocate(Role::output, data.inputs(Contents::timed))),
        check_(setup, data, impl, on_device_, host_, row) {}

  void run() {
    on_device_.upload(Role::input, host_);
    check_.prepare();
    const bool timed =
        shows_work(warm_up(), data_.declaration().of_driver) && !setup_.settings.verify;
    // The function that measures each phase of the table, after `cpu` and `warmup`.
    const std::map<std::string_view, std::function<void()>> timers{
        {phase::gpu, [&] { time_calls(setup_.stopping_rule()); }},
        {phase::kernel, [&] { time_kernels(); }},
        {phase::gpu_total, [&] { time_transfers(phase::gpu_total, host_); }},
        {phase::gpu_total_pinned, [&] { time_pinned(); }},
        {phase::gpu_total_mapped, [&] { time_mapped(); }},
        {phase::streamed, [&] { time_stream(); }},
    };
    for (const PhaseInfo& info : phase_table()) {
      const auto timer = timers.find(info.key);
      if (!timed || timer == timers.end() || !is_wanted(info)) continue;
      setup_.entering(info.key);
      // A CPU device needs every core for its own threads.
      const ThreadPin pin(setup_.context.device().is_gpu());
      timer->second();
      if (info.host_bound && info.key != std::string_view(phase::gpu)) time_more_calls();
    }
    if (!calls_ms_.empty()) store(phase::gpu, calls_ms_);
    if (timed) read_sensors();
    check_.run(timed);
  }

 private:
  [[nodiscard]] bool is_wanted(const PhaseInfo& info) const {
    if (setup_.settings.tuning) return info.key == std::string_view(phase::kernel);
    // Conversions cannot be left out of a pipeline's time, and they are copies.
    const std::string_view key = info.key;
    if (data_.declaration().of_driver) return key == phase::gpu;
    if (key == phase::streamed && data_.declaration().before) return false;
    if ((key == phase::streamed || key == phase::gpu_total_mapped) && on_device_.converts())
      return false;
    return info.measured_with(setup_.settings, setup_.context.device());
  }

  /// The first call also leaves a result behind, which the check must not find again.
  Activity warm_up() {
    setup_.entering(phase::warmup);
    Call call = on_device_.call(Detail::counts);
    if (setup_.settings.verify) return call.activity;
    store(phase::warmup, {call.time_ms});
    for (int calls = 1; calls < setup_.settings.warmup ||
                        (call.activity.builds > 0 && calls < max_warmup_calls_that_build);
         ++calls) {
      call = on_device_.call(Detail::counts);
    }
    return call.activity;
  }

  void time_calls(const StoppingRule& rule) {
    const auto more_ms = sample(rule, [&] { return on_device_.call(Detail::counts); });
    calls_ms_.insert(calls_ms_.end(), more_ms.begin(), more_ms.end());
  }

  /// A shared host's speed wanders within tens of milliseconds, and a short call's time with it.
  /// Samples that are spread among the other phases average that out.
  void time_more_calls() {
    if (setup_.settings.iters > 0 || calls_ms_.size() < 50) return;
    setup_.entering(phase::gpu);
    time_calls(setup_.brief_rule());
  }

  void time_kernels() {
    if (!setup_.context.has_profiling())
      return lose_kernel_phase("the driver has no profiling queue");
    const bool on_busy_device = setup_.settings.kernel_clock == kernel_clocks::busy;
    const KeepDeviceBusy busy(on_busy_device);
    StoppingRule rule = setup_.stopping_rule();
    // That clock's samples often tie, which makes a few of them look more certain than they are.
    if (on_busy_device) rule.least_to_converge = 40;
    std::map<std::string, std::vector<double>> by_name;
    std::vector<TwoClocks> clocks;
    store(phase::kernel, sample(rule, [&] {
            Call call = on_device_.call(Detail::times);
            const double wall_ms = call.time_ms;
            std::map<std::string, double> sums_ms;
            call.time_ms = 0;
            for (const Command& command : call.activity.commands) {
              sums_ms[command.name] += command.device_ms;
              call.time_ms += command.device_ms;
            }
            for (const auto& [name, ms] : sums_ms) by_name[name].push_back(ms);
            clocks.push_back({call.time_ms, wall_ms});
            return call;
          }));
    const std::string fault =
        why_false(clocks, static_cast<double>(setup_.context.device().timer_resolution_ns) / 1e6);
    if (!fault.empty()) return lose_kernel_phase(fault);
    for (const auto& [name, samples_ms] : by_name) {
      row_.kernel_times[name].add(RoundTimes::of(samples_ms));
    }
  }

  void lose_kernel_phase(const std::string& reason) {
    row_.false_timestamps = reason;
    if (setup_.settings.tuning) throw RowFailure(Status::error, "it cannot be timed: " + reason);
    row_.phases.erase(phase::kernel);
  }

  void time_transfers(const char* key, HostBuffers& host) {
    const Verdict verdict = verify_outputs(data_, on_device_, Contents::timed, host, [&] {
      if (row_.phases.contains(key)) {
        on_device_.call_with_transfers(host);
        return;
      }
      store(key, sample(transfer_rule(), [&] {
              if (setup_.evictor != nullptr) setup_.evictor->evict_host();
              return on_device_.call_with_transfers(host);
            }));
    });
    check_.note(verdict, fmt::format("in what {} downloaded, ", key));
  }

  void time_pinned() {
    const Declaration& declaration = data_.declaration();
    std::vector<PinnedImage> pinned;
    HostBuffers host(host_.size());
    for (std::size_t i = 0; i < host.size(); ++i) {
      if (host_[i].empty()) continue;
      host[i] = pinned.emplace_back(host_[i].size(), host_[i].type()).mat();
      if (declaration.images[i].role == Role::input) host_[i].copyTo(host[i]);
    }
    time_transfers(phase::gpu_total_pinned, host);
  }

  void time_mapped() {
    store(phase::gpu_total_mapped,
          sample(setup_.stopping_rule(), [&] { return on_device_.call_mapped(nullptr); }));
    check_.note(verify_outputs(data_, on_device_, Contents::timed, host_,
                               [&] { on_device_.call_mapped(&host_); }),
                "in what gpu_total_mapped mapped, ");
  }

  void time_stream() {
    Stream stream(setup_.context, data_, impl_);
    stream.run(Stream::period);
    // Enough frames to hide the filling of the pipeline, if the budget has room for them.
    const double frame_ms = row_.phases.at(phase::gpu_total_pinned).median_ms;
    const double periods =
        std::clamp(setup_.settings.budget_ms / frame_ms / Stream::period, 1.0, 16.0);
    const int frames = Stream::period * static_cast<int>(periods);
    const Verdict verdict = stream.checked([&] {
      store(phase::streamed, setup_.stopping_rule().collect([&] {
        const Call call = stream.run(frames);
        require_device(call.activity);
        return call.time_ms / frames;
      }));
    });
    check_.note(verdict, "in a streamed frame, ");
  }

  void read_sensors() {
    const Sensors& sensors = setup_.sensors;
    if (sensors.device.state) {
      const CardState state = sensors.device.state();
      row_.gpu_clock_mhz = state.clock_mhz;
      row_.gpu_temperature_c = state.temperature_c;
      row_.throttled = state.throttled;
    }
    if (!setup_.settings.energy || !setup_.thorough || setup_.settings.tuning) return;
    setup_.entering("energy");
    const bool is_host = setup_.context.device().type == "cpu";
    const auto joules =
        measure_energy({sensors.device.energy, is_host ? EnergyCounter() : sensors.processor},
                       [&] { require_device(on_device_.call(Detail::counts).activity); });
    row_.gpu_joules = joules[0];
    row_.gpu_host_joules = joules[1];
  }

  /// On a CPU device the call is most of such a phase, and its samples are noisy.
  [[nodiscard]] StoppingRule transfer_rule() const {
    return setup_.context.device().is_gpu() ? setup_.brief_rule() : setup_.stopping_rule();
  }

  /// Samples a call. Every one of them must have given the device work.
  template <class MakeCall>
  std::vector<double> sample(const StoppingRule& rule, MakeCall make_call) {
    return rule.collect([&] {
      on_device_.prepare();
      if (setup_.evictor != nullptr) setup_.evictor->evict_device();
      const Call call = make_call();
      require_device(call.activity);
      return call.time_ms;
    });
  }

  void require_device(const Activity& activity) const {
    if (!shows_work(activity, data_.declaration().of_driver))
      throw RowFailure(Status::fallback, fallback_message(activity));
  }

  void store(const char* key, const std::vector<double>& samples_ms) {
    row_.phases[key].add(RoundTimes::of(samples_ms));
  }

  const TimingSetup& setup_;
  WorkloadData& data_;
  const Impl& impl_;
  Row& row_;
  DeviceBuffers on_device_;
  HostBuffers host_;              ///< the timed inputs, and room for the outputs
  std::vector<double> calls_ms_;  ///< the samples of the `gpu` phase
  RowCheck check_;
};

}  // namespace

void run_device_phases(const TimingSetup& setup, WorkloadData& data, const Impl& impl, Row& row) {
  setup.entering("allocation");
  data.judge_within(impl.tolerance);
  data.ignore_rim(impl.ignore_rim);
  if (impl.ignore_rim > 0) row.ignore_rim = impl.ignore_rim;
  DevicePhases(setup, data, impl, row).run();
}

}  // namespace oclperf

// The keys of each stored type, listed once for writing and for reading. A missing key keeps its
// default and an unknown one is ignored, so adding a key needs no new format version.
//
// `io(key, value)` is a key that is always written; `io.sparse` one that is left out while empty.
#pragma once

#include <concepts>

#include "harness/results/columns.hpp"
#include "harness/results/results.hpp"
#include "harness/results/setting_table.hpp"
#include "harness/results/tuning_file.hpp"

namespace oclperf::stored {

/// T or const T: what `fields` is given when reading and when writing.
template <class Given, class T>
concept Either = std::same_as<std::remove_const_t<Given>, T>;

void fields(auto io, Either<RoundTimes> auto& round) {
  io("median_ms", round.median_ms);
  io("count", round.count);
  io("min_ms", round.min_ms);
  io("max_ms", round.max_ms);
  io("stddev_ms", round.stddev_ms);
  io("samples_ms", round.samples_ms);
}

void fields(auto io, Either<Phase> auto& times) {
  io("median_ms", times.median_ms);
  io("rounds", times.rounds);
}

void fields(auto io, Either<Accuracy> auto& accuracy) {
  io("comparator", accuracy.comparator);
  io("error", accuracy.error);
  io("tolerance", accuracy.tolerance);
}

void fields(auto io, Either<DeviceWork> auto& work) {
  io("launches", work.launches);
  io("copies", work.copies);
  io("kernels", work.kernels);
  io("programs", work.programs);
  io("hidden_transfer_bytes", work.hidden_transfer_bytes);
}

void fields(auto io, Either<Limit> auto& limit) {
  io("bytes", limit.bytes);
  io("operations", limit.operations);
  io.sparse("ms", limit.ms);
  io.sparse("bound", limit.bound);
  io("fits_cache", limit.fits_cache);
}

void fields(auto io, Either<StepResult> auto& step) {
  io("name", step.name);
  io("status", step.status);
  io.sparse("cpu_ms", step.cpu_ms);
  io.sparse("gpu_ms", step.gpu_ms);
  io.sparse("kernel_ms", step.kernel_ms);
  io.sparse("upload_ms", step.upload_ms);
  io.sparse("download_ms", step.download_ms);
  io.sparse("rounds_ms", step.rounds_ms);
}

void fields(auto io, Either<BestPlan> auto& plan) {
  io("sides", plan.sides);
  io("total_ms", plan.total_ms);
  io("all_cpu_ms", plan.all_cpu_ms);
  io("all_device_ms", plan.all_device_ms);
  io.sparse("rounds_ms", plan.rounds_ms);
}

void fields(auto io, Either<Incident> auto& incident) {
  io("signal", incident.signal);
  io("phase", incident.phase);
  io("call", incident.call);
  io("kernel", incident.kernel);
  io("output", incident.output);
}

void fields(auto io, Either<Ceilings> auto& ceilings) {
  io("copy_gb_per_s", ceilings.copy_gb_per_s);
  io("cache_bytes", ceilings.cache_bytes);
  io("fp32_gflops", ceilings.fp32_gflops);
  io("launch_kernel_ms", ceilings.launch_kernel_ms);
  io("launch_wall_ms", ceilings.launch_wall_ms);
  io("upload_gb_per_s", ceilings.upload_gb_per_s);
  io("download_gb_per_s", ceilings.download_gb_per_s);
  io("pinned_upload_gb_per_s", ceilings.pinned_upload_gb_per_s);
  io("pinned_download_gb_per_s", ceilings.pinned_download_gb_per_s);
}

void fields(auto io, Either<TunedRow> auto& row) {
  io("device", row.device);
  io("driver", row.driver);
  io("id", row.id);
  io("values", row.values);
  io("default_ms", row.default_ms);
  io("tuned_ms", row.tuned_ms);
}

void fields(auto io, Either<TuningFile> auto& file) { io("rows", file.rows); }

void fields(auto io, Either<Row> auto& row) {
  io("id", row.id);
  io("case", row.case_name);
  io("params", row.params);
  io("impl", row.impl);
  io("status", row.status);
  io("message", row.message);
  io.sparse("host_work", row.host_work);
  io.sparse("known", row.known);
  io.sparse("per_frame", row.per_frame);
  io.sparse("choice_axis", row.choice_axis);
  io("rounds_run", row.rounds_run);
  io("rounds_failed", row.rounds_failed);
  io.sparse("rounds_retried", row.rounds_retried);
  io.sparse("incident", row.incident);
  io.sparse("false_timestamps", row.false_timestamps);
  io.sparse("position", row.position);
  io.sparse("fingerprint", row.fingerprint);
  io.sparse("accuracy", row.accuracy);
  io.sparse("device_work", row.device_work);
  for (const Column* column : stored_columns()) {
    std::visit([&](auto member) { io.sparse(column->name.c_str(), row.*member); }, *column->stored);
  }
  io("phases", row.phases);
  io.sparse("kernel_times", row.kernel_times);
  io.sparse("steps", row.steps);
  io.sparse("best_plan", row.best_plan);
  io.sparse("limit", row.limit);
  io.sparse("tuning", row.tuning);
  io.sparse("knobs", row.knobs);
}

void fields(auto io, Either<Settings> auto& settings) {
  for_each_setting(settings, [&](auto& value, const SettingInfo& info) {
    if (*info.key != 0) info.sparse ? io.sparse(info.key, value) : io(info.key, value);
  });
}

void fields(auto io, Either<DeviceInfo> auto& device) {
  io("name", device.name);
  io("type", device.type);
  io("vendor", device.vendor);
  io("version", device.version);
  io("platform", device.platform);
  io("platform_version", device.platform_version);
  io("driver_version", device.driver_version);
  io("driver_library", device.driver_library);
  io.sparse("driver_hash", device.driver_hash);
  io("index_in_driver", device.index_in_driver);
  io("compute_units", device.compute_units);
  io("clock_mhz", device.clock_mhz);
  io("memory_bytes", device.memory_bytes);
  io("max_allocation_bytes", device.max_allocation_bytes);
  io("local_memory_bytes", device.local_memory_bytes);
  io("cache_bytes", device.cache_bytes);
  io("timer_resolution_ns", device.timer_resolution_ns);
  io("unified_memory", device.unified_memory);
  io("fp64", device.fp64);
  io.sparse("card_id", device.card_id);
  io.sparse("plain_driver", device.plain_driver);
}

void fields(auto io, Either<CpuInfo> auto& cpu) {
  io("name", cpu.name);
  io("cores", cpu.cores);
  io("threads", cpu.threads);
  io("memory_bytes", cpu.memory_bytes);
  io("features", cpu.features);
}

void fields(auto io, Either<OpenCvInfo> auto& opencv) {
  io("version", opencv.version);
  io("build_type", opencv.build_type);
  io("parallel_framework", opencv.parallel_framework);
  io("blas", opencv.blas);
  io("libraries", opencv.libraries);
}

void fields(auto io, Either<OsInfo> auto& os) {
  io("name", os.name);
  io("kernel", os.kernel);
  io("architecture", os.architecture);
  io("opencl_loader", os.opencl_loader);
  io("variables", os.variables);
  io.sparse("host_id", os.host_id);
}

void fields(auto io, Either<ProgramInfo> auto& program) {
  io("version", program.version);
  io("compiler", program.compiler);
  io("build_type", program.build_type);
  io("executable_hash", program.executable_hash);
  io.sparse("kernels_hash", program.kernels_hash);
}

void fields(auto io, Either<Environment> auto& environment) {
  io("device", environment.device);
  io("cpu", environment.cpu);
  io("opencv", environment.opencv);
  io("os", environment.os);
  io("oclperf", environment.oclperf);
}

void fields(auto io, Either<Results> auto& results) {
  io("complete", results.complete);
  io("label", results.label);
  io.sparse("program", results.program);
  io("date", results.date);
  io.sparse("imported_from", results.imported_from);
  io("environment", results.environment);
  io.sparse("ceilings", results.ceilings);
  io("kernel_clock", results.kernel_clock);
  io.sparse("controls", results.controls);
  io("settings", results.settings);
  io.sparse("whole_plan", results.whole_plan);
  io("warnings", results.warnings);
  io("rows", results.rows);
}

struct NoVisitor {
  void operator()(const char* /*key*/, auto& /*value*/) {}
  void sparse(const char* /*key*/, auto& /*value*/) {}
};

template <class T>
concept Keyed = requires(NoVisitor visitor, T value) {
  fields(visitor, value);
};
template <class T>
concept Optional = requires(T value) {
  value.has_value();
};
template <class T>
concept Dictionary = requires(T value) {
  value.begin()->first;
};
template <class T>
concept List = std::same_as<T, std::vector<typename T::value_type>>;

}  // namespace oclperf::stored

#include "harness/results/json.hpp"

#include <fmt/core.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "harness/support/errors.hpp"

// Each type lists its keys once, in `fields`, for writing and for reading. A missing key keeps its
// default and an unknown one is ignored, so adding a key needs no new format version.

namespace oclperf {
namespace {

template <class T>
Json encode(const T& value);
template <class T>
void decode(const Json& json, T& value);

struct Writer {
  Json& json;

  template <class T>
  void operator()(const char* key, const T& value) {
    json[key] = encode(value);
  }
  /// For a key that is left out while it is empty or false.
  template <class T>
  void sparse(const char* key, const T& value) {
    if (value != T{}) (*this)(key, value);
  }
};

struct Reader {
  const Json& json;

  template <class T>
  void operator()(const char* key, T& value) {
    if (const auto found = json.find(key); found != json.end()) decode(*found, value);
  }
  template <class T>
  void sparse(const char* key, T& value) {
    (*this)(key, value);
  }
};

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
  io.sparse("fingerprint", row.fingerprint);
  io.sparse("accuracy", row.accuracy);
  io.sparse("device_work", row.device_work);
  io.sparse("cpu_cores", row.cpu_cores);
  io("phases", row.phases);
  io.sparse("kernel_times", row.kernel_times);
}

void fields(auto io, Either<Settings> auto& settings) {
  io("suite", settings.selection.suite);
  io("filter", settings.selection.filters);
  io("exclude", settings.selection.excludes);
  io("set", settings.selection.overrides);
  io("device", settings.target.device);
  io("cpu_ocl", settings.target.cpu_ocl);
  io("driver", settings.target.driver);
  io("image", settings.image);
  io("workdir", settings.workdir);
  io("seed", settings.seed);
  io("rounds", settings.rounds);
  io("iters", settings.iters);
  io("budget_ms", settings.budget_ms);
  io("warmup", settings.warmup);
  io("cold", settings.cold);
  io("cold_compile", settings.cold_compile);
  io("cpu_threads", settings.cpu_threads);
  io("verify", settings.verify);
  io("timeout_s", settings.timeout_s);
  io("strict", settings.strict);
  io("known", settings.known);
  io("xtop", settings.xtop);
  io("xbottom", settings.xbottom);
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
}

void fields(auto io, Either<ProgramInfo> auto& program) {
  io("version", program.version);
  io("compiler", program.compiler);
  io("build_type", program.build_type);
  io("executable_hash", program.executable_hash);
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
  io("date", results.date);
  io("environment", results.environment);
  io("settings", results.settings);
  io("warnings", results.warnings);
  io("rows", results.rows);
}

template <class T>
concept Record = requires(Reader reader, T value) {
  fields(reader, value);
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

/// Figures that follow from the others, written for readers of the file and never read back.
void add_derived(Json& json, const Row& row) {
  if (const auto speedup = row.speedup(phase::gpu)) json["speedup"] = *speedup;
  if (const auto speedup = row.speedup(phase::gpu_total)) json["total_speedup"] = *speedup;
  const auto warmup = row.phases.find(phase::warmup);
  if (warmup != row.phases.end() && !warmup->second.rounds.empty()) {
    json["phases"][phase::warmup]["first_ms"] = warmup->second.rounds.front().median_ms;
  }
}

template <class T>
Json encode(const T& value) {
  Json json = List<T> && !Dictionary<T> ? Json::array() : Json::object();
  if constexpr (Record<T>) {
    fields(Writer{json}, value);
    if constexpr (std::same_as<T, Row>) add_derived(json, value);
  } else if constexpr (Optional<T>) {
    json = encode(*value);
  } else if constexpr (Dictionary<T>) {
    for (const auto& [key, item] : value) json[key] = encode(item);
  } else if constexpr (List<T>) {
    for (const auto& item : value) json.push_back(encode(item));
  } else if constexpr (std::same_as<T, Status>) {
    json = to_string(value);
  } else {
    json = value;
  }
  return json;
}

template <class T>
void decode(const Json& json, T& value) {
  if constexpr (Record<T>) {
    if (!json.is_object()) throw UsageError(fmt::format("a {} for an object", json.type_name()));
    fields(Reader{json}, value);
  } else if constexpr (Optional<T>) {
    decode(json, value.emplace());
  } else if constexpr (Dictionary<T>) {
    for (const auto& [key, item] : json.get_ref<const Json::object_t&>()) {
      decode(item, value.insert(value.end(), {key, {}})->second);
    }
  } else if constexpr (List<T>) {
    for (const Json& item : json.get_ref<const Json::array_t&>())
      decode(item, value.emplace_back());
  } else if constexpr (std::same_as<T, Status>) {
    const auto status = parse_status(json.get<std::string>());
    if (!status) throw UsageError("unknown status " + dump(json));
    value = *status;
  } else if constexpr (std::same_as<T, double>) {
    // JSON has no infinity: it was written as null.
    value = json.is_null() ? std::numeric_limits<double>::infinity() : json.get<double>();
  } else {
    json.get_to(value);
  }
}

}  // namespace

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void to_json(Json& json, const Row& row) { json = encode(row); }
void from_json(const Json& json, Row& row) { decode(json, row); }
void to_json(Json& json, const Settings& settings) { json = encode(settings); }
void from_json(const Json& json, Settings& settings) { decode(json, settings); }
void to_json(Json& json, const DeviceInfo& device) { json = encode(device); }
void from_json(const Json& json, DeviceInfo& device) { decode(json, device); }
void to_json(Json& json, const Environment& environment) { json = encode(environment); }
void from_json(const Json& json, Environment& environment) { decode(json, environment); }
void to_json(Json& json, const Results& results) { json = encode(results); }
void from_json(const Json& json, Results& results) { decode(json, results); }

Json format_header(std::string_view format, int version) {
  return {{"format", format}, {"version", version}};
}

void require_format(const Json& json, std::string_view format, int version) {
  if (!json.is_object() || json.value("format", "") != format) {
    throw UsageError(fmt::format("not an {} file", format));
  }
  if (const int found = json.at("version"); found > version) {
    throw UsageError(
        fmt::format("format version {} is newer than this oclperf reads ({})", found, version));
  }
}

}  // namespace oclperf

#include "harness/run/worker.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <opencv2/core/utility.hpp>
#include <thread>

#include "harness/device/busy_kernel.hpp"
#include "harness/device/ceilings.hpp"
#include "harness/device/cl_errors.hpp"
#include "harness/device/trail.hpp"
#include "harness/manifest/attach.hpp"
#include "harness/measure/row_measurer.hpp"
#include "harness/run/channel.hpp"
#include "harness/run/cpu_reference.hpp"
#include "harness/run/survey.hpp"
#include "harness/support/errors.hpp"

namespace oclperf {
namespace {

class Worker {
 public:
  Worker(const Registry& registry, Channel& channel) : registry_(registry), channel_(channel) {}

  Json answer(const Json& request) {
    const std::string kind = request.at("request");
    trail() = {};
    if (kind == "devices") return visible_devices();
    if (kind == "open") return open(request);
    if (kind == "survey") return survey(context_->device());
    if (kind == "probe") return probe();
    if (kind == "ceilings") {
      if (!context_->has_profiling()) throw std::runtime_error("the driver has no profiling queue");
      const KeepDeviceBusy busy(kernel_clock_ == kernel_clocks::busy);
      return measure_ceilings(*context_);
    }
    if (kind == "row") return measure(request);
    if (kind == "reference")
      return serve_reference(workload_of(request.at("row").get<Row>()).value(), request);
    throw UsageError("the other build of oclperf does not know the request " + kind);
  }

 private:
  /// Rows arrive by name, since under `ab` the supervisor may be another build.
  std::optional<Workload> workload_of(const Row& row) const {
    Workload workload{registry_.find(row.case_name), {}};
    if (workload.of == nullptr) return std::nullopt;
    for (const Axis& axis : workload.of->axes) {
      const std::string value = row.param(axis.name());
      workload.values.push_back(value.empty() ? axis.values(Suite::full).front() : value);
    }
    return workload.id() == row.workload_id() ? std::optional(workload) : std::nullopt;
  }

  Row measure(const Json& request) {
    Row row = request.at("row").get<Row>();
    if (const auto workload = workload_of(row)) {
      if (request.contains("fps")) {
        return measurer_->soak(
            *workload, row.impl, row.tuning, {request["fps"], request["duration_s"]},
            [&](const SoakedRow& part) {
              channel_.send(
                  {{"part", {part.latencies_ms, part.memory_bytes, part.checked_frames}}});
            });
      }
      return measurer_->measure(
          *workload, row.impl, row.tuning,
          {request.value("thorough", true), request.value("trial", false),
           request.value("evidence_folder", ""), request.value("times_steps", true)});
    }
    row.message = "this build of oclperf has no such workload";
    return row;
  }

  Json open(const Json& request) {
    const auto settings = request.at("settings").get<Settings>();
    if (settings.cpu_threads > 0) cv::setNumThreads(settings.cpu_threads);
    registry_ = with_manifests(registry_, settings.kernels);
    context_.emplace(request.at("device").get<int>());
    if (context_->device().type != "cpu") registry_ = with_references_on_cpu(registry_, settings);
    measurer_.emplace(*context_, settings, [this](const char* phase) {
      channel_.send({{"phase", phase}});
    });
    return kernel_clock_ = settings.kernel_clock;
  }

  /// What went wrong, or an empty string.
  std::string probe() try {
    context_->probe();
    return {};
  } catch (const DeviceError&) {
    throw;
  } catch (const std::exception& error) {
    return describe(error);
  }

  Registry registry_;
  Channel& channel_;
  std::string kernel_clock_;
  std::optional<Context> context_;
  std::optional<RowMeasurer> measurer_;
};

/// Unlike a parent-death signal, this also ends what the driver has started, such as a linker.
void die_with_supervisor() {
  pollfd socket{worker_descriptor, POLLRDHUP, 0};
  while (poll(&socket, 1, -1) <= 0) continue;
  kill(0, SIGKILL);
}

}  // namespace

void serve_as_worker(const Registry& registry) {
  struct stat socket {};
  if (fstat(worker_descriptor, &socket) != 0 || !S_ISSOCK(socket.st_mode)) {
    throw UsageError("`worker` is started by `oclperf run`, not by hand");
  }
  std::thread(die_with_supervisor).detach();
  share_trail(trail_descriptor);
  close(trail_descriptor);
  prctl(PR_SET_NAME, "oclperf-worker");
  fcntl(worker_descriptor, F_SETFD, FD_CLOEXEC);  // a driver may start a linker

  // The channel holds a copy, so that the socket closes only when this process is really gone.
  Channel channel(Descriptor(fcntl(worker_descriptor, F_DUPFD_CLOEXEC, 0)));
  Worker worker(registry, channel);
  while (!channel.closed()) {
    const auto request = channel.receive(-1);
    if (!request) continue;
    if (request->at("request") == "exit") {
      trail() = {};
      return;
    }
    try {
      channel.send({{"answer", worker.answer(*request)}});
    } catch (const Failure& failure) {
      channel.send({{"failure", failure.what()}, {"code", failure.code()}});
    } catch (const std::exception& error) {
      channel.send({{"failure", describe(error)}, {"code", ExitCode::environment}});
    }
  }
}

}  // namespace oclperf

#include "harness/run/cpu_reference.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "harness/case/test.hpp"
#include "harness/device/cl_errors.hpp"
#include "harness/measure/layout.hpp"
#include "harness/run/discovery.hpp"
#include "harness/support/errors.hpp"

namespace oclperf {
namespace {

/// The images of one role, one after the other. Those of a manifest's operation are continuous.
void store_images(const std::string& file, const std::vector<cv::Mat>& images,
                  const std::vector<std::size_t>& positions) {
  std::ofstream stream(file, std::ios::binary);
  for (const std::size_t i : positions)
    stream.write(images[i].ptr<char>(), images[i].dataend - images[i].data);
  if (!stream.flush())
    throw std::runtime_error("no memory is left for the reference kernel's images");
}

void fetch_images(const std::string& file, std::vector<cv::Mat>& images,
                  const std::vector<std::size_t>& positions) {
  std::ifstream stream(file, std::ios::binary);
  for (const std::size_t i : positions)
    stream.read(images[i].ptr<char>(), images[i].dataend - images[i].data);
  if (!stream) throw std::runtime_error("the reference kernel's images did not arrive");
}

class CpuWorker {
 public:
  explicit CpuWorker(Settings settings) : settings_(std::move(settings)) {}

  void run(const Row& row, const std::vector<std::size_t>& inputs,
           const std::vector<std::size_t>& outputs, HostSide& side) {
    const Descriptor memory(memfd_create("reference images", MFD_CLOEXEC));
    const std::string file = fmt::format("/proc/{}/fd/{}", getpid(), memory.get());
    store_images(file, side.images, inputs);
    std::string failure;
    try {
      failure = worker().ask({{"request", "reference"}, {"row", row}, {"file", file}});
    } catch (const WorkerLost& lost) {
      worker_.reset();
      failure = std::string("the reference kernel: ") + lost.what();
    }
    if (!failure.empty()) throw std::runtime_error(failure);
    fetch_images(file, side.images, outputs);
  }

 private:
  [[nodiscard]] std::optional<DeviceInfo> cpu_device() const try {
    for (const DeviceInfo& device :
         discover_devices(system_driver_folder, settings_.timeout_s).devices) {
      if (device.type == "cpu") return device;
    }
    return std::nullopt;
  } catch (const Failure&) {
    return std::nullopt;
  }

  WorkerProcess& worker() {
    if (worker_) return *worker_;
    const auto device = cpu_device();
    if (!device) {
      throw std::runtime_error(fmt::format(
          "the reference kernel needs an OpenCL driver for the CPU in {}, such as pocl-opencl-icd",
          system_driver_folder));
    }
    worker_.emplace(driver_variables(device->driver_library, device->plain_driver),
                    settings_.timeout_s);
    worker_->ask(
        {{"request", "open"}, {"device", device->index_in_driver}, {"settings", settings_}});
    return *worker_;
  }

  Settings settings_;
  std::optional<WorkerProcess> worker_;
};

}  // namespace

Registry with_references_on_cpu(const Registry& registry, const Settings& settings) {
  Registry result;
  const auto worker = std::make_shared<CpuWorker>(settings);
  for (Case each : registry.cases()) {
    each.amend = [worker, earlier = each.amend](const Workload& workload,
                                                Declaration& declaration) {
      if (earlier) earlier(workload, declaration);
      if (declaration.cpu_side != Declaration::CpuSide::reference_kernel) return;
      Row row;
      row.id = workload.id() + "/reference";
      row.case_name = workload.of->name;
      row.params = workload.params();
      declaration.cpu = [=, inputs = declaration.with_role(Role::input),
                         outputs = declaration.with_role(Role::output)](HostSide& side) {
        worker->run(row, inputs, outputs, side);
      };
    };
    result.add(std::move(each));
  }
  return result;
}

std::string serve_reference(const Workload& workload, const Json& request) try {
  const Declaration declaration = Test::declare(workload);
  const Layout layout(declaration);
  const std::string file = request.at("file");
  HostSide side{layout.allocate(Role::output, layout.allocate(Role::input)), {}, {}};
  fetch_images(file, side.images, declaration.with_role(Role::input));
  declaration.cpu(side);
  store_images(file, side.images, declaration.with_role(Role::output));
  return {};
} catch (const std::exception& error) {
  return describe(error);
}

}  // namespace oclperf

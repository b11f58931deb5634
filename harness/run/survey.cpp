#include "harness/run/survey.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <opencv2/core/utility.hpp>
#include <sstream>

#include "harness/device/drivers.hpp"
#include "harness/measure/capacity.hpp"
#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/system.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

/// What follows `separator` on the first line that starts with `key`, without quotes.
std::string value_in(std::istream&& lines, std::string_view key, char separator) {
  for (std::string line; std::getline(lines, line);) {
    if (!trim(line).starts_with(key)) continue;
    std::erase(line, '"');
    return trim(line.substr(line.find(separator) + 1));
  }
  return {};
}

std::string hash_file(const std::string& path) { return to_hex(hash_text(read_file(path))); }

std::map<std::string, std::string> opencv_libraries() {
  std::vector<std::string> loaded;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* list) {
        static_cast<decltype(loaded)*>(list)->emplace_back(library->dlpi_name);
        return 0;
      },
      &loaded);
  std::map<std::string, std::string> hashes;
  for (const std::filesystem::path path : loaded) {
    if (path.filename().string().starts_with("libopencv_")) {
      hashes[std::filesystem::canonical(path).string()] = hash_file(path.string());
    }
  }
  return hashes;
}

/// Of the one library that the loader was told to load.
std::string driver_hash() {
  const char* name = std::getenv("OCL_ICD_VENDORS");
  void* library = name == nullptr ? nullptr : dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
  const link_map* map = nullptr;
  if (library == nullptr || dlinfo(library, RTLD_DI_LINKMAP, &map) != 0) return {};
  return hash_file(map->l_name);
}

/// machine-id(5) asks that the id be stored only as a hash with a key of the program's own. A
/// container often has none, and a host name that changes with every start.
std::string host_id() {
  std::string id;
  std::ifstream("/etc/machine-id") >> id;
  return id.empty() ? id : "host:" + to_hex(hash_text(id, hash_text("oclperf")));
}

std::string blas_library() {
  Dl_info info{};
  if (dladdr(dlsym(RTLD_DEFAULT, "cblas_sgemm"), &info) == 0) return "none";
  return std::filesystem::canonical(info.dli_fname).string();
}

std::map<std::string, std::string> steering_variables() {
  constexpr std::array prefixes{"OPENCV_",    "OCL_ICD_", "OPENCL_",         "POCL_",
                                "OPENBLAS_",  "OMP_",     "CUDA_CACHE_",     "CUDA_VISIBLE_",
                                "CL_CONFIG_", "RUSTICL_", "LD_LIBRARY_PATH", "LD_PRELOAD"};
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (std::ranges::none_of(prefixes, [&](const char* each) { return text.starts_with(each); })) {
      continue;
    }
    const auto equals = text.find('=');
    variables[text.substr(0, equals)] = text.substr(equals + 1);
  }
  return variables;
}

}  // namespace

const char* version() { return OCLPERF_VERSION; }

Environment survey(DeviceInfo device) {
  device.driver_hash = driver_hash();
  const auto built_with = [](std::string_view key) {
    return value_in(std::istringstream(cv::getBuildInformation()), key, ':');
  };
  utsname system{};
  uname(&system);
  return {
      .device = device,
      .cpu = {.name = processor_name(),
              .cores = cv::getNumberOfCPUs(),
              .threads = cv::getNumThreads(),
              .memory_bytes = host_memory_bytes(),
              .features = cv::getCPUFeaturesLine()},
      .opencv = {.version = cv::getVersionString(),
                 .build_type = built_with("Configuration:"),
                 .parallel_framework = built_with("Parallel framework:"),
                 .blas = blas_library(),
                 .libraries = opencv_libraries()},
      .os = {.name = value_in(std::ifstream("/etc/os-release"), "PRETTY_NAME=", '='),
             .kernel = system.release,
             .architecture = system.machine,
             .opencl_loader = loader_path(),
             .variables = steering_variables(),
             .host_id = host_id()},
      .oclperf = {.version = version(),
                  .compiler = OCLPERF_COMPILER,
                  .build_type = OCLPERF_BUILD_TYPE,
                  .executable_hash = hash_file("/proc/self/exe")},
  };
}

}  // namespace oclperf

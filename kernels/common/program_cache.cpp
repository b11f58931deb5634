#include "kernels/common/program_cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <oclperf/kernels.hpp>
#include <random>

namespace oclperf::kernels {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_entry_bytes = 256U << 20;

fs::path default_cache_folder() {
  if (const char* named = std::getenv("OCLPERF_CACHE_DIR")) return named;
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache != '\0') return fs::path(cache) / "oclperf/kernels";
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != '\0' ? fs::path(home) / ".cache/oclperf/kernels" : fs::path();
}

struct CacheSetting {
  std::mutex mutex;
  fs::path folder = default_cache_folder();
};

CacheSetting& cache_setting() {
  static CacheSetting setting;
  return setting;
}

std::string checksum(std::string_view bytes) {
  return cv::format("%016llx",
                    static_cast<unsigned long long>(std::hash<std::string_view>()(bytes)));
}

/// A file holds the whole request, the binary's checksum, and the binary. Drivers may crash on a
/// binary that is damaged or is another's.
class CacheEntry {
 public:
  explicit CacheEntry(const ProgramRequest& request)
      : key_(request.driver + '\n' + request.options + '\n' + std::string(request.source) + '\0') {
    const std::lock_guard lock(cache_setting().mutex);
    if (!cache_setting().folder.empty()) path_ = cache_setting().folder / (checksum(key_) + ".bin");
  }

  [[nodiscard]] bool is_kept() const { return !path_.empty(); }

  /// Empty if there is no sound one.
  [[nodiscard]] std::string read() const {
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(path_, missing);
    const std::size_t start = key_.size() + 16;
    if (missing || size <= start || size > largest_entry_bytes) return {};
    std::string file(size, '\0');
    std::ifstream(path_, std::ios::binary).read(file.data(), std::ssize(file));
    std::string binary = file.substr(start);
    return file.starts_with(key_ + checksum(binary)) ? binary : std::string();
  }

  /// It appears whole or not at all, also beside another process that writes it.
  void write(const std::string& binary) const {
    std::error_code failed;
    fs::create_directories(path_.parent_path(), failed);
    const fs::path draft = path_.string() + "." + std::to_string(std::random_device()());
    std::ofstream file(draft, std::ios::binary);
    file << key_ << checksum(binary) << binary;
    file.close();
    if (file) fs::rename(draft, path_, failed);
    fs::remove(draft, failed);
  }

 private:
  std::string key_;
  fs::path path_;
};

cl_int build(const Owned<cl_program>& program, const ProgramRequest& request) {
  return clBuildProgram(program.get(), 1, &request.device, request.options.c_str(), nullptr,
                        nullptr);
}

Owned<cl_program> from_binary(const std::string& binary, const ProgramRequest& request) {
  const std::size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  cl_int status = CL_SUCCESS;
  cl_program made = clCreateProgramWithBinary(request.context, 1, &request.device, &size, &bytes,
                                              nullptr, &status);
  if (status != CL_SUCCESS) return {};
  const Owned<cl_program> program(made, clReleaseProgram);
  return build(program, request) == CL_SUCCESS ? program : nullptr;
}

Owned<cl_program> from_source(const ProgramRequest& request) {
  const std::size_t size = request.source.size();
  const char* text = size > 0 ? request.source.data() : "";
  cl_int status = CL_SUCCESS;
  cl_program made = clCreateProgramWithSource(request.context, 1, &text, &size, &status);
  check_status(status, "clCreateProgramWithSource");
  Owned<cl_program> program(made, clReleaseProgram);
  status = build(program, request);
  if (status == CL_SUCCESS) return program;
  std::size_t length = 0;
  clGetProgramBuildInfo(made, request.device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &length);
  std::string log(length, '\0');
  clGetProgramBuildInfo(made, request.device, CL_PROGRAM_BUILD_LOG, length, log.data(), nullptr);
  throw DriverError(cv::format("clBuildProgram failed (%d): %s", status, log.c_str()));
}

/// A program has a binary, or an empty one, for each device of its context.
std::string binary_of(cl_program program) {
  cl_uint devices = 0;
  clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof devices, &devices, nullptr);
  std::vector<std::size_t> sizes(devices);
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, devices * sizeof(std::size_t), sizes.data(),
                   nullptr);
  if (std::ranges::count(sizes, 0) + 1 != devices) return {};
  std::string binary(std::ranges::max(sizes), '\0');
  std::vector<char*> places(devices);
  places[std::ranges::max_element(sizes) - sizes.begin()] = binary.data();
  const cl_int status = clGetProgramInfo(program, CL_PROGRAM_BINARIES, devices * sizeof(char*),
                                         places.data(), nullptr);
  return status == CL_SUCCESS ? binary : std::string();
}

}  // namespace

void set_cache_folder(const std::string& path) {
  const std::lock_guard lock(cache_setting().mutex);
  cache_setting().folder = path;
}

Owned<cl_program> build_program(const ProgramRequest& request) {
  const CacheEntry entry(request);
  if (!entry.is_kept()) return from_source(request);
  if (const std::string binary = entry.read(); !binary.empty()) {
    if (Owned<cl_program> program = from_binary(binary, request)) return program;
  }
  Owned<cl_program> program = from_source(request);
  if (const std::string binary = binary_of(program.get()); !binary.empty()) entry.write(binary);
  return program;
}

}  // namespace oclperf::kernels

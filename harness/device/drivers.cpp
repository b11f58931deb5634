#include "harness/device/drivers.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

namespace fs = std::filesystem;

bool is_icd(const fs::path& path) { return lower(path.extension().string()) == ".icd"; }

/// The library on the first line of an .icd file; none if the file is blank.
std::vector<std::string> libraries_in_file(const fs::path& path) {
  const std::string text = trim(read_text(path, 1U << 20));
  if (text.empty()) return {};
  return {split(text, '\n').front()};
}

std::vector<std::string> libraries_in_folder(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(folder, missing)) {
    if (is_icd(entry.path()) && entry.is_regular_file()) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  std::vector<std::string> libraries;
  for (const fs::path& file : files) {
    std::ranges::copy(libraries_in_file(file), std::back_inserter(libraries));
  }
  return libraries;
}

/// Reads `name` as the ocl-icd loader reads OCL_ICD_VENDORS.
std::vector<std::string> libraries_named(const std::string& name) {
  fs::path path = name;
  if (fs::is_directory(path)) return libraries_in_folder(path);
  if (is_icd(path)) {
    if (!fs::exists(path) && !path.has_parent_path()) path = system_driver_folder / path;
    return fs::exists(path) ? libraries_in_file(path) : std::vector<std::string>{};
  }
  if (fs::exists(path)) return {fs::absolute(path).string()};
  const bool on_search_path = !path.has_parent_path() && name.find(".so") != std::string::npos;
  return on_search_path ? std::vector{name} : std::vector<std::string>{};
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// `libmali` for /usr/lib/libMali.so.1
std::string library_stem(const fs::path& path) {
  const std::string name = lower(path.filename().string());
  return name.substr(0, name.find(".so"));
}

/// Every ICD loader reads a variable of this family.
bool is_driver_library(const fs::path& path) {
  const std::string stem = library_stem(path);
  if (path.filename().string().find(".so") == std::string::npos) return false;
  const bool by_name = stem.starts_with("libmali") || stem == "libpvrocl" ||
                       stem == "libopencl_adreno" || stem == "libnvidia-opencl";
  if ((!by_name && stem != "libopencl") || !std::ifstream(path)) return false;
  return by_name || read_file(path).find("OCL_ICD_") == std::string::npos;
}

}  // namespace

std::vector<std::string> unregistered_drivers(const std::vector<std::string>& registered) {
  if (!variable("OCL_ICD_VENDORS").empty() || !variable("OPENCL_VENDOR_PATH").empty()) return {};
  std::vector<std::string> folders = split(variable("LD_LIBRARY_PATH"), ':');
  const fs::path own = fs::path(loader_path()).parent_path();
  folders.insert(folders.end(),
                 {own, own / "mali", "/usr/local/lib", "/usr/lib", "/usr/lib64", "/vendor/lib64"});
  std::set<std::string> stems;
  for (const std::string& library : registered) stems.insert(library_stem(library));
  std::vector<std::string> found;
  for (const std::string& folder : folders) {
    std::error_code missing;
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder, missing), {})) {
      if (!is_driver_library(file)) continue;
      const std::string target = library_stem(fs::canonical(file));
      if (!stems.contains(library_stem(file)) && !stems.contains(target))
        found.push_back(fs::absolute(file));
      stems.insert({library_stem(file), target});
    }
  }
  return found;
}

std::vector<std::string> find_drivers(const std::string& request) {
  if (!request.empty()) {
    auto libraries = libraries_named(request);
    if (libraries.empty()) {
      throw UsageError(fmt::format(
          "--driver {} names no driver: give an .icd file, a folder of them, or a library",
          request));
    }
    return libraries;
  }
  if (const std::string vendors = variable("OCL_ICD_VENDORS"); !vendors.empty()) {
    return libraries_named(vendors);
  }
  const std::string folder = variable("OPENCL_VENDOR_PATH");
  auto libraries = libraries_in_folder(folder.empty() ? system_driver_folder : folder);
  for (const std::string& library : split(variable("OCL_ICD_FILENAMES"), ':')) {
    if (!library.empty() && std::ranges::count(libraries, library) == 0)
      libraries.push_back(library);
  }
  return libraries;
}

Variables driver_variables(const std::string& library) {
  return {
      // The ocl-icd loader reads only the first, the Khronos and CUDA loaders only the second.
      {"OCL_ICD_VENDORS", library},
      {"OCL_ICD_FILENAMES", library},
      // Left alone, OpenCV opens libOpenCL.so, which may be another loader with other platforms.
      {"OPENCV_OPENCL_RUNTIME", loader_path()},
      // With OpenCV's own cache, HOG hangs PoCL 3.1 and drivers delete each other's entries.
      {"OPENCV_OPENCL_CACHE_ENABLE", "0"},
  };
}

Variables driver_variables(const std::string& library, bool plain) {
  Variables variables = driver_variables(library);
  if (!plain) return variables;
  variables["LD_PRELOAD"] = trim(variable("LD_PRELOAD") + " " + library);
  variables["OPENCV_OPENCL_RUNTIME"] = library;
  return variables;
}

Variables no_compile_cache_variables() {
  return {{"POCL_KERNEL_CACHE", "0"},
          {"CUDA_CACHE_DISABLE", "1"},
          {"NEO_CACHE_PERSISTENT", "0"},
          {"AMD_COMGR_CACHE", "0"},
          {"MESA_SHADER_CACHE_DISABLE", "true"}};
}

std::string loader_path() {
  Dl_info info{};
  dladdr(dlsym(RTLD_DEFAULT, "clGetPlatformIDs"), &info);
  return info.dli_fname == nullptr ? "" : info.dli_fname;
}

}  // namespace oclperf

// Finds OpenCL drivers without loading them, and makes a process see exactly one.
//
// Two drivers in one process can corrupt each other (two versions of PoCL do), so each is loaded
// in a process of its own.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace oclperf {

inline constexpr const char* system_driver_folder = "/etc/OpenCL/vendors";

using Variables = std::map<std::string, std::string>;

/// The driver libraries that `request` names: an .icd file, a folder of them, or a library. Throws
/// UsageError if it names none. An empty request gives those of OCL_ICD_VENDORS if that is set,
/// else those of OPENCL_VENDOR_PATH or /etc/OpenCL/vendors, and of OCL_ICD_FILENAMES.
std::vector<std::string> find_drivers(const std::string& request);

/// Drivers that lie in the folders of libraries and are none of `registered`, as on many boards.
std::vector<std::string> unregistered_drivers(const std::vector<std::string>& registered);

/// The environment in which OpenCV and this program use one loader, which loads only `library`.
Variables driver_variables(const std::string& library);

/// The same for a `plain` library, which offers OpenCL's functions itself, in the loader's place.
Variables driver_variables(const std::string& library, bool plain);

/// The environment that turns off the compile caches of the drivers we know.
Variables no_compile_cache_variables();

/// The path of the OpenCL loader that this program is linked with.
std::string loader_path();

}  // namespace oclperf

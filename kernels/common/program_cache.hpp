// Builds OpenCL programs, and keeps their binaries on disk.
#pragma once

#include "kernels/common/device.hpp"

namespace oclperf::kernels {

struct ProgramRequest {
  cl_context context;
  cl_device_id device;
  std::string driver;  ///< the device's name and versions, for which alone a binary is good
  std::string_view source;
  std::string options;
};

/// An entry that is missing, damaged or refused by the driver is built again, and a folder that
/// cannot be written is left alone. Throws DriverError, with the compiler's log.
Owned<cl_program> build_program(const ProgramRequest& request);

}  // namespace oclperf::kernels

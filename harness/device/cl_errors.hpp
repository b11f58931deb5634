// OpenCL's error codes in words.
#pragma once

#include <exception>
#include <string>

namespace oclperf {

/// `CL_OUT_OF_RESOURCES (-5)`
std::string describe_cl_status(int status);

/// The cause of an exception from OpenCV, the OpenCL bindings or anything else, on one line.
std::string describe(const std::exception& error);

}  // namespace oclperf

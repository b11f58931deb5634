// The OpenCL C++ bindings, and the queue that they share with OpenCV. Heavy: keep it out of
// headers.
#pragma once

#include <CL/opencl.hpp>

namespace oclperf {

/// The queue of the Context that is open on this thread.
cl::CommandQueue shared_queue();

}  // namespace oclperf

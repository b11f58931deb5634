// The entry points that only the tracer follows, beside TRACED_CALLS.
#pragma once

// clang-format off
#define FURTHER_CALLS(X) \
  X(clCreateCommandQueue) X(clCreateCommandQueueWithProperties) X(clCreateImage) \
  X(clEnqueueCopyImage) X(clEnqueueCopyImageToBuffer) X(clEnqueueMapImage) \
  X(clEnqueueReadImage) X(clEnqueueTask) X(clEnqueueWriteImage) X(clCompileProgram) \
  X(clReleaseMemObject) X(clWaitForEvents)
// clang-format on

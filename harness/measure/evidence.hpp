// The files that show a wrong result: the inputs, both results, and where they differ.
#pragma once

#include <filesystem>

#include "harness/measure/workload_data.hpp"

namespace oclperf {

/// Writes each input and output as a picture, and exactly as a .npy file. `host` has the outputs.
void write_evidence(const std::filesystem::path& folder, WorkloadData& data, Contents contents,
                    const HostBuffers& host);

}  // namespace oclperf

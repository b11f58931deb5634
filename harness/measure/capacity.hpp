// Tells, before anything is allocated, whether a workload fits the device and the host.
#pragma once

#include <cstdint>

#include "harness/case/declaration.hpp"
#include "harness/results/environment.hpp"

namespace oclperf {

/// The host's memory, or the limit of this process's control group if that is less.
std::uint64_t host_memory_bytes();

/// Throws Unsupported, with what is needed and what there is.
void require_capacity(const Declaration& declaration, const DeviceInfo& device,
                      bool streamed = false);

/// Whether the host can hold the inputs and the references of all the check's patterns at once.
bool has_room_for_probes(const Declaration& declaration);

/// Whether it can also hold the scratch memory of all those references while they are made at once.
bool has_room_side_by_side(const Declaration& declaration);

}  // namespace oclperf
